-- An organization signs with its newest key. The others stay, to check what they signed.
CREATE TABLE signing_keys (
  organization_id uuid NOT NULL REFERENCES organizations,
  id text NOT NULL,
  -- The audit entry that announced the key.
  sequence integer NOT NULL,
  public_key text NOT NULL,
  -- PKCS #8, encrypted under the installation's secret.
  private_key text NOT NULL,
  created_at timestamptz NOT NULL,
  PRIMARY KEY (organization_id, id)
);
CREATE TRIGGER permanent BEFORE UPDATE OF organization_id, id, sequence, public_key, created_at OR DELETE OR TRUNCATE
  ON signing_keys EXECUTE FUNCTION refuse_change();

CALL isolate_by_organization('signing_keys');

-- For reading one entry's records in chunks, and for filtering the log.
DROP INDEX audit_records_organization_id_sequence_idx;
CREATE INDEX ON audit_records (organization_id, sequence, record_id);
CREATE INDEX ON audit_entries (organization_id, actor_id, sequence);
CREATE INDEX ON audit_entries (organization_id, kind, sequence);
CREATE INDEX ON audit_entries (organization_id, at);
