export const housekeepingContract = {};
