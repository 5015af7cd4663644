CREATE TABLE imports (
  organization_id uuid NOT NULL REFERENCES organizations,
  id uuid NOT NULL,
  kind text NOT NULL CHECK (kind IN ('policies', 'records', 'events')),
  status text NOT NULL CHECK (status IN
    ('uploading', 'reading', 'mapping', 'checking', 'checked', 'importing', 'imported', 'undoing', 'undone')),
  file_name text NOT NULL,
  sheets text[] NOT NULL,
  sheet text,
  columns jsonb NOT NULL DEFAULT '[]',
  row_count integer NOT NULL DEFAULT 0,
  mapping jsonb,
  preview jsonb,
  result jsonb,
  reason text,
  -- The last row that the present run has dealt with.
  last_row integer NOT NULL DEFAULT 0,
  -- No foreign key: housekeeping prunes runs on its own schedule.
  run_id uuid,
  version integer NOT NULL DEFAULT 1,
  uploaded_by text NOT NULL,
  created_at timestamptz NOT NULL,
  updated_at timestamptz NOT NULL,
  confirmed_at timestamptz,
  PRIMARY KEY (organization_id, id)
);

-- The uploaded file, in pieces, so that any process can read it. It goes once no other sheet can be chosen.
CREATE TABLE import_pieces (
  organization_id uuid NOT NULL,
  import_id uuid NOT NULL,
  position integer NOT NULL,
  bytes bytea NOT NULL,
  PRIMARY KEY (organization_id, import_id, position),
  FOREIGN KEY (organization_id, import_id) REFERENCES imports ON DELETE CASCADE
);

-- A row goes as it is imported. Refused and skipped rows stay, to be downloaded, until housekeeping prunes them.
CREATE TABLE import_rows (
  organization_id uuid NOT NULL,
  import_id uuid NOT NULL,
  number integer NOT NULL,
  cells jsonb NOT NULL,
  -- Why the reader could not trust the cells to be in their columns.
  fault text,
  outcome text CHECK (outcome IN ('create', 'update', 'unchanged', 'refused', 'skipped')),
  -- Set on the first row with each code or reference, for later rows to be compared with.
  key text,
  digest text,
  contradicted_by integer,
  value jsonb,
  messages jsonb,
  review boolean NOT NULL DEFAULT false,
  changes jsonb,
  impact jsonb,
  -- The policy, department and event names in the row, which a person can map to others.
  names jsonb,
  PRIMARY KEY (organization_id, import_id, number),
  FOREIGN KEY (organization_id, import_id) REFERENCES imports ON DELETE CASCADE
);
CREATE INDEX ON import_rows (organization_id, import_id, key) WHERE key IS NOT NULL;

-- The events that came from closing dates, which an undo withdraws with their records.
CREATE TABLE import_events (
  organization_id uuid NOT NULL,
  import_id uuid NOT NULL,
  event_id uuid NOT NULL,
  PRIMARY KEY (organization_id, import_id, event_id),
  FOREIGN KEY (organization_id, import_id) REFERENCES imports ON DELETE CASCADE
);

CREATE INDEX ON records (organization_id, import_id, id) WHERE import_id IS NOT NULL;

CALL isolate_by_organization('imports', 'import_pieces', 'import_rows', 'import_events');
