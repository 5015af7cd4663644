CREATE TABLE audit_entries (
  organization_id uuid NOT NULL REFERENCES organizations,
  sequence integer NOT NULL,
  format integer NOT NULL,
  at timestamptz NOT NULL,
  kind text NOT NULL,
  -- No foreign keys: an entry outlives what it names.
  actor_id uuid,
  actor_name text NOT NULL,
  subject_id uuid,
  data jsonb NOT NULL,
  record_count integer NOT NULL,
  records_hash text,
  previous_hash text,
  hash text NOT NULL,
  PRIMARY KEY (organization_id, sequence)
);
CREATE INDEX ON audit_entries (organization_id, subject_id, sequence) WHERE subject_id IS NOT NULL;

-- The records that an entry covers. Their descriptive values enter the chain only as a salted hash.
CREATE TABLE audit_records (
  organization_id uuid NOT NULL,
  record_id uuid NOT NULL,
  sequence integer NOT NULL,
  details_hash text,
  salt text,
  details jsonb,
  PRIMARY KEY (organization_id, record_id, sequence)
);
CREATE INDEX ON audit_records (organization_id, sequence);

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON audit_entries EXECUTE FUNCTION refuse_change();
CREATE TRIGGER append_only BEFORE UPDATE OF organization_id, record_id, sequence, details_hash OR DELETE OR TRUNCATE
  ON audit_records EXECUTE FUNCTION refuse_change();

CREATE TABLE runs (
  organization_id uuid NOT NULL REFERENCES organizations,
  id uuid NOT NULL,
  kind text NOT NULL,
  -- The occurrence of a schedule that this run answers. Null for a run that was asked for.
  slot text,
  status text NOT NULL DEFAULT 'queued' CHECK (status IN ('queued', 'running', 'succeeded', 'failed', 'canceled')),
  input jsonb NOT NULL,
  done integer NOT NULL DEFAULT 0,
  total integer,
  result jsonb,
  error text,
  attempts integer NOT NULL DEFAULT 0,
  run_after timestamptz NOT NULL,
  lease uuid,
  lease_expires_at timestamptz,
  ordered_by_id uuid,
  ordered_by text NOT NULL,
  created_at timestamptz NOT NULL,
  started_at timestamptz,
  finished_at timestamptz,
  PRIMARY KEY (organization_id, id),
  UNIQUE (organization_id, kind, slot)
);
CREATE UNIQUE INDEX one_lease_per_kind ON runs (organization_id, kind) WHERE status = 'running';
CREATE INDEX ON runs (organization_id, run_after) WHERE status = 'queued';
CREATE INDEX ON runs (organization_id, kind, created_at);

-- A run's frozen selection. A row goes once it is done; a skipped one stays, with its cause.
CREATE TABLE run_records (
  organization_id uuid NOT NULL,
  run_id uuid NOT NULL,
  record_id uuid NOT NULL,
  skipped_for text,
  PRIMARY KEY (organization_id, run_id, record_id),
  FOREIGN KEY (organization_id, run_id) REFERENCES runs ON DELETE CASCADE
);

CREATE TABLE notifications (
  organization_id uuid NOT NULL,
  id uuid NOT NULL,
  user_id uuid NOT NULL,
  kind text NOT NULL,
  title text NOT NULL,
  body text NOT NULL,
  link text,
  count integer,
  read_at timestamptz,
  archived_at timestamptz,
  created_at timestamptz NOT NULL,
  PRIMARY KEY (organization_id, id),
  FOREIGN KEY (organization_id, user_id) REFERENCES memberships
);
CREATE INDEX ON notifications (organization_id, user_id, created_at);

CALL isolate_by_organization('audit_entries', 'audit_records', 'runs', 'run_records', 'notifications');
