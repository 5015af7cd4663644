CREATE TABLE file_versions (
  organization_id uuid NOT NULL,
  id uuid NOT NULL,
  record_id uuid NOT NULL,
  -- Shared by the versions of one file.
  file_id uuid NOT NULL,
  version integer NOT NULL,
  -- The name and the key are erased when the record is destroyed.
  name text,
  key text UNIQUE CHECK (key = organization_id || '/' || id),
  size bigint NOT NULL,
  sha256 text NOT NULL,
  added_by text NOT NULL,
  added_at timestamptz NOT NULL,
  checked_at timestamptz NOT NULL,
  fault text CHECK (fault IN ('missing', 'altered')),
  PRIMARY KEY (organization_id, id),
  UNIQUE (organization_id, record_id, file_id, version),
  FOREIGN KEY (organization_id, record_id) REFERENCES records ON DELETE CASCADE
);
CREATE INDEX ON file_versions (organization_id, checked_at) WHERE key IS NOT NULL;
CREATE INDEX ON file_versions (organization_id) WHERE fault IS NOT NULL;

-- Every key that may have bytes in storage and that no file version names: an upload, or bytes waiting to go.
CREATE TABLE loose_files (
  organization_id uuid NOT NULL REFERENCES organizations,
  key text NOT NULL CHECK (starts_with(key, organization_id || '/')),
  discarded_at timestamptz,
  -- The certificate that cannot be issued until these bytes are gone.
  certificate_id uuid,
  touched_at timestamptz NOT NULL,
  PRIMARY KEY (organization_id, key)
);

CREATE FUNCTION guard_file_change() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  state text := (SELECT status FROM retention_states WHERE organization_id = OLD.organization_id AND record_id = OLD.record_id);
  allowed boolean;
BEGIN
  IF TG_OP = 'UPDATE' THEN
    allowed := state = 'destroyed' AND NEW.name IS NULL AND NEW.key IS NULL;
  ELSE
    -- A record that has gone has passed the guard on its own deletion.
    allowed := NOT EXISTS (SELECT FROM records WHERE organization_id = OLD.organization_id AND id = OLD.record_id)
      OR (state = 'draft'
        AND NOT EXISTS (SELECT FROM held_records WHERE organization_id = OLD.organization_id AND record_id = OLD.record_id));
  END IF;
  IF allowed IS NOT TRUE THEN
    RAISE EXCEPTION 'File % is protected: it cannot be changed or removed', OLD.id USING ERRCODE = 'restrict_violation';
  END IF;
  RETURN coalesce(NEW, OLD);
END $$;
CREATE TRIGGER guard_change BEFORE UPDATE OF name, key OR DELETE ON file_versions FOR EACH ROW EXECUTE FUNCTION guard_file_change();
CREATE TRIGGER immutable BEFORE UPDATE OF organization_id, id, record_id, file_id, version, size, sha256, added_by, added_at OR TRUNCATE
  ON file_versions EXECUTE FUNCTION refuse_change();

-- What a destroyed record keeps of its description.
ALTER TABLE policies ADD stub_fields text[] NOT NULL DEFAULT '{title}';

-- A certificate is owed from the commit that destroys or transfers its first record, whatever becomes of that run.
CREATE TABLE owed_certificates (
  organization_id uuid NOT NULL REFERENCES organizations,
  id uuid NOT NULL,
  particulars jsonb NOT NULL,
  -- The run that is seeing to it now.
  run_id uuid NOT NULL,
  created_at timestamptz NOT NULL,
  PRIMARY KEY (organization_id, id)
);

CREATE TABLE certificate_records (
  organization_id uuid NOT NULL,
  record_id uuid NOT NULL,
  certificate_id uuid NOT NULL,
  policy_version integer,
  PRIMARY KEY (organization_id, record_id),
  FOREIGN KEY (organization_id, record_id) REFERENCES records
);
CREATE INDEX ON certificate_records (organization_id, certificate_id, record_id);

CREATE TABLE certificates (
  organization_id uuid NOT NULL REFERENCES organizations,
  id uuid NOT NULL,
  number integer NOT NULL,
  statement jsonb NOT NULL,
  bundle_sha256 text NOT NULL,
  PRIMARY KEY (organization_id, id),
  UNIQUE (organization_id, number)
);

-- The PDF and the signed zip exactly as they were issued, cut into pieces.
CREATE TABLE certificate_pieces (
  organization_id uuid NOT NULL,
  certificate_id uuid NOT NULL,
  document text NOT NULL CHECK (document IN ('pdf', 'bundle')),
  number integer NOT NULL,
  bytes bytea NOT NULL,
  PRIMARY KEY (organization_id, certificate_id, document, number),
  FOREIGN KEY (organization_id, certificate_id) REFERENCES certificates
);

CREATE TRIGGER permanent BEFORE UPDATE OR DELETE OR TRUNCATE ON certificate_records EXECUTE FUNCTION refuse_change();
CREATE TRIGGER permanent BEFORE UPDATE OR DELETE OR TRUNCATE ON certificates EXECUTE FUNCTION refuse_change();
CREATE TRIGGER permanent BEFORE UPDATE OR DELETE OR TRUNCATE ON certificate_pieces EXECUTE FUNCTION refuse_change();

CREATE TABLE transfers (
  organization_id uuid NOT NULL REFERENCES organizations,
  id uuid NOT NULL,
  number integer NOT NULL,
  archive text NOT NULL,
  status text NOT NULL CHECK (status IN ('prepared', 'received', 'canceled')),
  prepared_by text NOT NULL,
  prepared_at timestamptz NOT NULL,
  downloaded_at timestamptz,
  receipt jsonb,
  PRIMARY KEY (organization_id, id),
  UNIQUE (organization_id, number)
);
CREATE TRIGGER permanent BEFORE DELETE OR TRUNCATE ON transfers EXECUTE FUNCTION refuse_change();

CREATE TABLE transfer_members (
  organization_id uuid NOT NULL,
  record_id uuid NOT NULL,
  transfer_id uuid NOT NULL,
  -- What the bag holds. A record that has changed since cannot be marked as received.
  record_version integer NOT NULL,
  PRIMARY KEY (organization_id, record_id),
  FOREIGN KEY (organization_id, record_id) REFERENCES records,
  FOREIGN KEY (organization_id, transfer_id) REFERENCES transfers
);
CREATE INDEX ON transfer_members (organization_id, transfer_id);

CALL isolate_by_organization('file_versions', 'loose_files', 'owed_certificates', 'certificate_records', 'certificates',
  'certificate_pieces', 'transfers', 'transfer_members');
