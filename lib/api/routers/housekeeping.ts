export const housekeepingRouter = {};
