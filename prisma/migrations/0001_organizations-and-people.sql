-- Every transaction runs as the built-in pg_database_owner, which is never a superuser and owns no table.
-- Row-level security therefore applies whoever the app connects as, and no role has to be created.
ALTER SCHEMA public OWNER TO CURRENT_USER;
GRANT USAGE ON SCHEMA public TO pg_database_owner;
GRANT SELECT ON migrations TO pg_database_owner;
ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT SELECT, INSERT, UPDATE, DELETE ON TABLES TO pg_database_owner;
ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT USAGE ON SEQUENCES TO pg_database_owner;

CREATE FUNCTION current_organization() RETURNS uuid LANGUAGE sql STABLE PARALLEL SAFE
AS $$ SELECT nullif(current_setting('app.org', true), '')::uuid $$;

-- The subquery hides the organization from the planner, and n_distinct has it plan as if that one had every row.
-- It would otherwise expect one row of an organization that is newer than its statistics, and join row against row.
CREATE PROCEDURE isolate_by_organization(VARIADIC tables regclass[]) LANGUAGE plpgsql AS $$
DECLARE
  tenant_table regclass;
BEGIN
  FOREACH tenant_table IN ARRAY tables LOOP
    EXECUTE format('ALTER TABLE %s ALTER organization_id SET DEFAULT current_organization(),
      ALTER organization_id SET (n_distinct = 1), ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY', tenant_table);
    EXECUTE format('CREATE POLICY own_organization ON %s
      USING (organization_id = (SELECT current_organization()))', tenant_table);
  END LOOP;
END $$;

CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION '% is refused: rows of % are permanent', TG_OP, TG_TABLE_NAME USING ERRCODE = 'restrict_violation';
END $$;

CREATE TABLE organizations (
  id uuid PRIMARY KEY,
  name text NOT NULL,
  name_key text NOT NULL UNIQUE,
  active boolean NOT NULL DEFAULT true,
  time_zone text NOT NULL,
  fiscal_year_end text NOT NULL DEFAULT '12-31',
  academic_year_end text NOT NULL DEFAULT '06-30',
  calendar_version integer NOT NULL DEFAULT 1,
  trash_days integer NOT NULL DEFAULT 7 CHECK (trash_days >= 0),
  review_required boolean NOT NULL DEFAULT false,
  created_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE users (
  id uuid PRIMARY KEY,
  name text NOT NULL,
  -- Lower case. Null once the account's personal details are erased.
  email text UNIQUE,
  password_hash text,
  delete_after timestamptz,
  erased_at timestamptz,
  created_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE memberships (
  organization_id uuid NOT NULL REFERENCES organizations,
  user_id uuid NOT NULL REFERENCES users,
  status text NOT NULL CHECK (status IN ('invited', 'active', 'deactivated')),
  status_since timestamptz NOT NULL DEFAULT now(),
  accepted_at timestamptz,
  PRIMARY KEY (organization_id, user_id)
);
CREATE INDEX ON memberships (user_id);
-- Signing in comes before any organization is chosen.
CREATE POLICY own_memberships ON memberships FOR SELECT USING (user_id = nullif(current_setting('app.user', true), '')::uuid);

CREATE TABLE departments (
  organization_id uuid NOT NULL REFERENCES organizations,
  id uuid NOT NULL,
  name text NOT NULL,
  name_key text NOT NULL,
  PRIMARY KEY (organization_id, id),
  UNIQUE (organization_id, name_key)
);

CREATE TABLE department_members (
  organization_id uuid NOT NULL,
  department_id uuid NOT NULL,
  user_id uuid NOT NULL,
  PRIMARY KEY (organization_id, user_id, department_id),
  FOREIGN KEY (organization_id, department_id) REFERENCES departments ON DELETE CASCADE,
  FOREIGN KEY (organization_id, user_id) REFERENCES memberships
);

CREATE TABLE positions (
  organization_id uuid NOT NULL REFERENCES organizations,
  id uuid NOT NULL,
  name text NOT NULL,
  name_key text NOT NULL,
  PRIMARY KEY (organization_id, id),
  UNIQUE (organization_id, name_key)
);

CREATE TABLE position_holders (
  organization_id uuid NOT NULL,
  position_id uuid NOT NULL,
  user_id uuid NOT NULL,
  PRIMARY KEY (organization_id, position_id, user_id),
  FOREIGN KEY (organization_id, position_id) REFERENCES positions ON DELETE CASCADE,
  FOREIGN KEY (organization_id, user_id) REFERENCES memberships
);

CREATE TABLE role_grants (
  organization_id uuid NOT NULL,
  id uuid NOT NULL,
  role text NOT NULL CHECK (role IN ('administrator', 'records_manager', 'legal', 'auditor', 'member')),
  user_id uuid,
  position_id uuid,
  PRIMARY KEY (organization_id, id),
  CHECK (num_nonnulls(user_id, position_id) = 1),
  UNIQUE NULLS NOT DISTINCT (organization_id, user_id, position_id, role),
  FOREIGN KEY (organization_id, user_id) REFERENCES memberships,
  FOREIGN KEY (organization_id, position_id) REFERENCES positions ON DELETE CASCADE
);

-- The one answer to "who holds which role": active members, directly or through a position.
CREATE VIEW active_roles WITH (security_invoker = true) AS
SELECT DISTINCT m.user_id, g.role
FROM role_grants g
LEFT JOIN position_holders h ON h.organization_id = g.organization_id AND h.position_id = g.position_id
JOIN memberships m ON m.organization_id = g.organization_id AND m.user_id = coalesce(g.user_id, h.user_id)
WHERE m.status = 'active';

CREATE TABLE api_tokens (
  organization_id uuid NOT NULL,
  id uuid NOT NULL,
  user_id uuid NOT NULL,
  name text NOT NULL,
  secret_hash text NOT NULL,
  expires_at timestamptz,
  revoked_at timestamptz,
  last_used_at timestamptz,
  created_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (organization_id, id),
  UNIQUE (organization_id, secret_hash),
  FOREIGN KEY (organization_id, user_id) REFERENCES memberships
);

CREATE TABLE invitations (
  organization_id uuid NOT NULL,
  id uuid NOT NULL,
  user_id uuid NOT NULL,
  -- Granted when the invitation is accepted.
  roles text[] NOT NULL,
  department_ids uuid[] NOT NULL,
  secret_hash text NOT NULL,
  invited_by text NOT NULL,
  expires_at timestamptz NOT NULL,
  accepted_at timestamptz,
  revoked_at timestamptz,
  created_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (organization_id, id),
  UNIQUE (organization_id, secret_hash),
  FOREIGN KEY (organization_id, user_id) REFERENCES memberships ON DELETE CASCADE
);

CREATE TABLE sign_ins (
  organization_id uuid NOT NULL,
  id uuid NOT NULL,
  user_id uuid NOT NULL,
  outcome text NOT NULL CHECK (outcome IN ('succeeded', 'wrong_password', 'locked_out')),
  user_agent text,
  at timestamptz NOT NULL,
  PRIMARY KEY (organization_id, id),
  FOREIGN KEY (organization_id, user_id) REFERENCES memberships
);
CREATE INDEX ON sign_ins (organization_id, at);

CALL isolate_by_organization('memberships', 'departments', 'department_members', 'positions', 'position_holders',
  'role_grants', 'api_tokens', 'invitations', 'sign_ins');

-- The tables below belong to accounts, which can span organizations.

CREATE TABLE sessions (
  id uuid PRIMARY KEY,
  user_id uuid NOT NULL REFERENCES users ON DELETE CASCADE,
  current_organization_id uuid NOT NULL REFERENCES organizations,
  user_agent text,
  last_seen_at timestamptz NOT NULL,
  expires_at timestamptz NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON sessions (user_id);

CREATE TABLE password_resets (
  secret_hash text PRIMARY KEY,
  user_id uuid NOT NULL REFERENCES users ON DELETE CASCADE,
  expires_at timestamptz NOT NULL
);

-- Keyed by a hash of what was typed, so that an unknown address is treated like a known one.
CREATE TABLE lockouts (
  email_hash text PRIMARY KEY,
  failures integer NOT NULL,
  expires_at timestamptz NOT NULL
);

CREATE TABLE setup_links (
  secret_hash text PRIMARY KEY,
  expires_at timestamptz NOT NULL
);
