ALTER TABLE holds
  ADD matter_number text,
  ADD owner_id uuid,
  ADD review_on date,
  -- The review date that the owner has been reminded of. A new date brings a new reminder.
  ADD reminded_of date,
  ADD confidential boolean NOT NULL DEFAULT false,
  -- What custodians are told. They see nothing else of a confidential hold.
  ADD notice text,
  ADD FOREIGN KEY (organization_id, owner_id) REFERENCES memberships;

CREATE TABLE hold_custodians (
  organization_id uuid NOT NULL,
  hold_id uuid NOT NULL,
  user_id uuid NOT NULL,
  notified_at timestamptz NOT NULL,
  due_on date NOT NULL,
  reminded_at timestamptz,
  acknowledged_at timestamptz,
  PRIMARY KEY (organization_id, hold_id, user_id),
  FOREIGN KEY (organization_id, hold_id) REFERENCES holds,
  FOREIGN KEY (organization_id, user_id) REFERENCES memberships
);

CREATE TABLE review_defaults (
  organization_id uuid PRIMARY KEY REFERENCES organizations,
  stages jsonb NOT NULL
);

CREATE TABLE department_reviewers (
  organization_id uuid NOT NULL,
  department_id uuid NOT NULL,
  user_id uuid NOT NULL,
  PRIMARY KEY (organization_id, department_id),
  FOREIGN KEY (organization_id, department_id) REFERENCES departments ON DELETE CASCADE,
  FOREIGN KEY (organization_id, user_id) REFERENCES memberships
);

CREATE TABLE batches (
  organization_id uuid NOT NULL REFERENCES organizations,
  id uuid NOT NULL,
  name text NOT NULL,
  -- Set where all its records had one department. No foreign key: a batch outlives what it names.
  department_id uuid,
  status text NOT NULL CHECK (status IN ('in_review', 'sent_back', 'approved', 'in_trash', 'completed', 'canceled')),
  -- The stage that has the batch, or had it last.
  stage integer NOT NULL DEFAULT 1,
  author_id uuid,
  author text NOT NULL,
  purge_announced boolean NOT NULL DEFAULT false,
  version integer NOT NULL DEFAULT 1,
  created_at timestamptz NOT NULL,
  PRIMARY KEY (organization_id, id)
);

CREATE TABLE batch_stages (
  organization_id uuid NOT NULL,
  batch_id uuid NOT NULL,
  number integer NOT NULL CHECK (number BETWEEN 1 AND 5),
  name text NOT NULL,
  assignee text NOT NULL CHECK (assignee IN ('users', 'position', 'department_reviewer')),
  user_ids uuid[] NOT NULL DEFAULT '{}',
  position_id uuid,
  due_on date NOT NULL,
  decision text CHECK (decision IN ('approved', 'sent_back')),
  decided_by text,
  decided_at timestamptz,
  comment text,
  PRIMARY KEY (organization_id, batch_id, number),
  FOREIGN KEY (organization_id, batch_id) REFERENCES batches
);

CREATE TABLE batch_members (
  organization_id uuid NOT NULL,
  batch_id uuid NOT NULL,
  record_id uuid NOT NULL,
  state text NOT NULL DEFAULT 'included'
    CHECK (state IN ('included', 'trashed', 'destroyed', 'kept', 'reclassified', 'hold_requested', 'dropped')),
  -- What the reviewers are approving. A record that comes to differ drops out.
  retention_until date NOT NULL,
  policy_id uuid,
  policy_version integer,
  dropped_for text,
  excepted_by text,
  reason text,
  PRIMARY KEY (organization_id, batch_id, record_id),
  FOREIGN KEY (organization_id, batch_id) REFERENCES batches,
  FOREIGN KEY (organization_id, record_id) REFERENCES records
);
CREATE INDEX ON batch_members (organization_id, record_id);
CREATE UNIQUE INDEX one_open_batch ON batch_members (organization_id, record_id)
  WHERE state IN ('included', 'trashed', 'hold_requested');

CREATE VIEW batched_records WITH (security_invoker = true) AS
SELECT * FROM batch_members WHERE state IN ('included', 'trashed', 'hold_requested');

-- Who may decide each stage today. The author never may.
CREATE VIEW stage_assignees WITH (security_invoker = true) AS
SELECT t.batch_id, t.number, a.user_id
FROM batch_stages t
JOIN batches b ON b.organization_id = t.organization_id AND b.id = t.batch_id,
LATERAL (
  SELECT unnest(t.user_ids) AS user_id WHERE t.assignee = 'users'
  UNION SELECT user_id FROM position_holders WHERE t.assignee = 'position' AND position_id = t.position_id
  UNION SELECT user_id FROM department_reviewers WHERE t.assignee = 'department_reviewer' AND department_id = b.department_id
) a
WHERE a.user_id IS DISTINCT FROM b.author_id;

CREATE TRIGGER permanent BEFORE DELETE OR TRUNCATE ON batches EXECUTE FUNCTION refuse_change();
CREATE TRIGGER permanent BEFORE DELETE OR TRUNCATE ON batch_stages EXECUTE FUNCTION refuse_change();
CREATE TRIGGER permanent BEFORE DELETE OR TRUNCATE ON batch_members EXECUTE FUNCTION refuse_change();

CREATE FUNCTION guard_review() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF (SELECT review_required FROM organizations WHERE id = OLD.organization_id) AND NOT EXISTS (
    SELECT FROM batched_records m JOIN batches b ON b.organization_id = m.organization_id AND b.id = m.batch_id
    WHERE m.organization_id = OLD.organization_id AND m.record_id = OLD.record_id AND m.state = 'included' AND b.status = 'approved'
  ) THEN
    RAISE EXCEPTION 'Record % is protected: it needs an approved review', OLD.record_id USING ERRCODE = 'restrict_violation';
  END IF;
  RETURN NEW;
END $$;
CREATE TRIGGER guard_review BEFORE UPDATE ON retention_states FOR EACH ROW
  WHEN (OLD.status = 'published' AND NEW.status = 'trashed') EXECUTE FUNCTION guard_review();

CREATE TABLE boxes (
  organization_id uuid NOT NULL REFERENCES organizations,
  id uuid NOT NULL,
  number text NOT NULL,
  number_key text NOT NULL,
  -- Null where the number serves.
  barcode text,
  location text,
  PRIMARY KEY (organization_id, id),
  UNIQUE (organization_id, number_key),
  UNIQUE (organization_id, barcode)
);

ALTER TABLE records ADD box_key text;
CREATE INDEX ON records (organization_id, box_key) WHERE box_key IS NOT NULL;

CALL isolate_by_organization('hold_custodians', 'review_defaults', 'department_reviewers', 'batches', 'batch_stages',
  'batch_members', 'boxes');
