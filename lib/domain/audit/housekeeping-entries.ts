export const HOUSEKEEPING_ENTRIES = {};
