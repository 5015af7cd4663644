/** Tables that housekeeping never prunes, each with the reason. Every other table needs a class. */
export const PERMANENT_TABLES: Record<string, string> = {
  organizations: "Configuration",
  departments: "Configuration",
  department_members: "Configuration",
  positions: "Configuration",
  position_holders: "Grants",
  role_grants: "Grants",
  housekeeping_settings: "Configuration",
  audit_entries: "The audit chain",
  audit_records: "The audit chain",
  signing_keys: "They check what was signed",
  policies: "The retention schedule",
  policy_versions: "The retention schedule",
  records: "Records and their stubs",
  retention_states: "One row for each record",
  record_words: "One row for each record",
  file_versions: "Records’ files, and the checksums of destroyed ones",
  event_types: "Configuration",
  events: "Dates are derived from them",
  holds: "Proof of what was held",
  hold_members: "Proof of what was held",
  hold_custodians: "Proof of who was told",
  review_defaults: "Configuration",
  department_reviewers: "Configuration",
  batches: "Proof of who approved what",
  batch_stages: "Proof of who approved what",
  batch_members: "Proof of who approved what",
  boxes: "Where records are",
  migrations: "The schema's history",
};

/** Tables that change, but cannot grow. */
export const BOUNDED_TABLES: Record<string, string> = {
  heartbeats: "One row, which the scheduler rewrites",
};
