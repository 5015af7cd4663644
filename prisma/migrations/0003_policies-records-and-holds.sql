CREATE TABLE policies (
  organization_id uuid NOT NULL REFERENCES organizations,
  id uuid NOT NULL,
  code text NOT NULL,
  code_key text NOT NULL,
  title text NOT NULL,
  description text,
  notes text,
  authority text,
  citation text,
  wording text,
  wording_problem text,
  custom_fields jsonb NOT NULL DEFAULT '{}',
  status text NOT NULL CHECK (status IN ('draft', 'active', 'retired')),
  action text NOT NULL CHECK (action IN ('review', 'destroy', 'transfer')),
  permanent boolean NOT NULL,
  rule jsonb,
  check_in_interval text,
  version integer NOT NULL,
  -- The last version that changed what happens to records. A new title leaves their dates current.
  terms_version integer NOT NULL,
  updated_at timestamptz NOT NULL,
  PRIMARY KEY (organization_id, id),
  UNIQUE (organization_id, code_key),
  CHECK (NOT permanent OR action = 'transfer'),
  CHECK (permanent OR rule IS NOT NULL OR status <> 'active')
);

CREATE TABLE policy_versions (
  organization_id uuid NOT NULL,
  policy_id uuid NOT NULL,
  version integer NOT NULL,
  content jsonb NOT NULL,
  author text NOT NULL,
  reason text,
  created_at timestamptz NOT NULL,
  PRIMARY KEY (organization_id, policy_id, version),
  FOREIGN KEY (organization_id, policy_id) REFERENCES policies ON DELETE CASCADE
);
CREATE TRIGGER immutable BEFORE UPDATE OR TRUNCATE ON policy_versions EXECUTE FUNCTION refuse_change();

CREATE TABLE records (
  organization_id uuid NOT NULL REFERENCES organizations,
  id uuid NOT NULL,
  reference text NOT NULL,
  reference_key text NOT NULL,
  title text NOT NULL,
  description text,
  medium text NOT NULL CHECK (medium IN ('electronic', 'physical')),
  box text,
  location text,
  volume text,
  custom_fields jsonb NOT NULL DEFAULT '{}',
  department_id uuid,
  policy_id uuid,
  start_date date,
  record_date date,
  -- Null where the reference serves. Events compare subject_match, which is always filled.
  subject_key text,
  subject_match text NOT NULL,
  manual_until date,
  -- The policy's date when a records manager accepted a shorter manual one.
  manual_accepted_against date,
  extended_until date,
  published_on date,
  checked_in_on date,
  -- How each clause worked out, kept when the record is destroyed and its subject key erased.
  final_clauses jsonb,
  -- The import that created the record. Cleared by the first change, which ends the chance to undo it.
  import_id uuid,
  version integer NOT NULL DEFAULT 1,
  created_at timestamptz NOT NULL,
  PRIMARY KEY (organization_id, id),
  UNIQUE (organization_id, reference_key),
  FOREIGN KEY (organization_id, department_id) REFERENCES departments,
  FOREIGN KEY (organization_id, policy_id) REFERENCES policies
);
CREATE INDEX ON records (organization_id, policy_id, id);
CREATE INDEX ON records (organization_id, department_id, id);
CREATE INDEX ON records (organization_id, subject_match);
-- These two, and the last of the next table's, repeat the sort keys of the list of records.
CREATE INDEX ON records (organization_id, lower(left(title, 200)));
CREATE INDEX ON records (organization_id, coalesce(record_date, '9999-12-31'), id);

-- A record's status and what is derived from its policy. Narrow, because sweeps and recalculations rewrite it in bulk.
CREATE TABLE retention_states (
  organization_id uuid NOT NULL,
  record_id uuid NOT NULL,
  status text NOT NULL CHECK (status IN ('draft', 'published', 'trashed', 'destroyed', 'transferred')),
  retention_until date,
  undated_because text,
  action text,
  permanent boolean NOT NULL DEFAULT false,
  manual_short boolean NOT NULL DEFAULT false,
  check_in_on date,
  -- What the date came from. A version of 0 awaits recalculation; a null calendar version did not need one.
  policy_id uuid,
  policy_version integer,
  calendar_version integer,
  trashed_on date,
  destroyed_on date,
  -- The digests that announced the record as due, and as up for a check-in.
  digest_id uuid,
  check_in_digest_id uuid,
  -- The record's, which a trigger keeps it equal to. Counts by department then need no join.
  department_id uuid,
  PRIMARY KEY (organization_id, record_id),
  FOREIGN KEY (organization_id, record_id) REFERENCES records ON DELETE CASCADE
) WITH (fillfactor = 70);
-- Covers what decides whether a record is due, so that the console and the forecast can count from it alone.
CREATE INDEX ON retention_states (organization_id, retention_until, record_id)
  INCLUDE (policy_id, policy_version, calendar_version, action, department_id) WHERE status = 'published';
-- Ends in the id, so that finding one record by it is quick even when the planner believes that Trash is empty.
CREATE INDEX ON retention_states (organization_id, status, record_id) WHERE status <> 'published';
CREATE INDEX ON retention_states (organization_id, policy_id, policy_version, record_id);
CREATE INDEX ON retention_states (organization_id, check_in_on) WHERE check_in_on IS NOT NULL;
CREATE INDEX ON retention_states (organization_id, coalesce(retention_until, '9999-12-31'), record_id);

CREATE FUNCTION copy_department() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE retention_states SET department_id = NEW.department_id
  WHERE organization_id = NEW.organization_id AND record_id = NEW.id;
  RETURN NULL;
END $$;
CREATE TRIGGER copy_department AFTER UPDATE OF department_id ON records FOR EACH ROW
  WHEN (OLD.department_id IS DISTINCT FROM NEW.department_id) EXECUTE FUNCTION copy_department();

-- Row-level security would keep the planner from the text index. So it is enabled but not forced here,
-- and search_records() reads as the owner and filters by organization itself.
CREATE TABLE record_words (
  organization_id uuid NOT NULL,
  record_id uuid NOT NULL,
  words tsvector NOT NULL,
  PRIMARY KEY (organization_id, record_id),
  FOREIGN KEY (organization_id, record_id) REFERENCES records ON DELETE CASCADE
);
CREATE INDEX ON record_words USING gin (words);

CREATE FUNCTION search_records(query tsquery) RETURNS SETOF uuid
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = public, pg_temp
AS $$ SELECT record_id FROM record_words WHERE words @@ query AND organization_id = (SELECT current_organization()) $$;

CREATE TABLE event_types (
  organization_id uuid NOT NULL REFERENCES organizations,
  key text NOT NULL,
  name text NOT NULL,
  PRIMARY KEY (organization_id, key)
);

CREATE TABLE events (
  organization_id uuid NOT NULL,
  id uuid NOT NULL,
  type text NOT NULL,
  subject_key text NOT NULL,
  subject_match text NOT NULL CHECK (subject_match <> ''),
  date date NOT NULL,
  -- Empty where the event reaches every policy.
  policy_ids uuid[] NOT NULL DEFAULT '{}',
  -- "This replaces that" reaches the replaced record alone, since its successor often has the same subject key.
  only_record_id uuid,
  replaced_by_id uuid,
  reason text,
  recorded_by text NOT NULL,
  withdrawn_at timestamptz,
  version integer NOT NULL DEFAULT 1,
  created_at timestamptz NOT NULL,
  PRIMARY KEY (organization_id, id),
  FOREIGN KEY (organization_id, type) REFERENCES event_types
);
CREATE INDEX ON events (organization_id, subject_match, type);
CREATE INDEX ON events (organization_id, only_record_id) WHERE only_record_id IS NOT NULL;
CREATE TRIGGER permanent BEFORE DELETE OR TRUNCATE ON events EXECUTE FUNCTION refuse_change();

CREATE TABLE holds (
  organization_id uuid NOT NULL REFERENCES organizations,
  id uuid NOT NULL,
  name text NOT NULL,
  reason text NOT NULL,
  -- A standing hold's filter, which later records are checked against.
  criteria jsonb,
  placed_by text NOT NULL,
  placed_at timestamptz NOT NULL,
  released_by text,
  released_at timestamptz,
  release_reason text,
  version integer NOT NULL DEFAULT 1,
  PRIMARY KEY (organization_id, id)
);
CREATE TRIGGER permanent BEFORE DELETE OR TRUNCATE ON holds EXECUTE FUNCTION refuse_change();

-- Who added or removed a record, when and why, is the audit entry with that sequence number.
CREATE TABLE hold_members (
  organization_id uuid NOT NULL,
  hold_id uuid NOT NULL,
  record_id uuid NOT NULL,
  added_in integer NOT NULL,
  removed_in integer,
  PRIMARY KEY (organization_id, record_id, hold_id, added_in),
  FOREIGN KEY (organization_id, hold_id) REFERENCES holds
);
CREATE UNIQUE INDEX ON hold_members (organization_id, hold_id, record_id) WHERE removed_in IS NULL;
CREATE TRIGGER permanent BEFORE DELETE OR TRUNCATE ON hold_members EXECUTE FUNCTION refuse_change();

CALL isolate_by_organization('policies', 'policy_versions', 'records', 'retention_states', 'record_words',
  'event_types', 'events', 'holds', 'hold_members');
ALTER TABLE record_words NO FORCE ROW LEVEL SECURITY;
