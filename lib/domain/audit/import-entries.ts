export const IMPORT_ENTRIES = {};
