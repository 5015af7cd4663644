-- Small state that needs no table of its own. A key that names a day or a request belongs under a prefix
-- that is registered as history, so that housekeeping removes it.
CREATE TABLE key_values (
  organization_id uuid NOT NULL REFERENCES organizations,
  key text NOT NULL,
  value jsonb NOT NULL,
  written_at timestamptz NOT NULL,
  PRIMARY KEY (organization_id, key)
);

-- No row means the defaults.
CREATE TABLE housekeeping_settings (
  organization_id uuid PRIMARY KEY REFERENCES organizations,
  automatic boolean NOT NULL,
  schedule text NOT NULL,
  max_deletes_per_run integer NOT NULL CHECK (max_deletes_per_run >= 1),
  -- The organization's own window and row budget, by class.
  overrides jsonb NOT NULL
);

CALL isolate_by_organization('key_values', 'housekeeping_settings');

-- When any process last ticked.
CREATE TABLE heartbeats (
  name text PRIMARY KEY,
  at timestamptz NOT NULL
);
