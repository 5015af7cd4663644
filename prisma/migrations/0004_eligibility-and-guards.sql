-- Held, expired, due and purgeable are defined here and nowhere else. The planner inlines these functions.

CREATE VIEW held_records WITH (security_invoker = true) AS
SELECT m.organization_id, m.record_id, m.hold_id
FROM hold_members m
JOIN holds h ON h.organization_id = m.organization_id AND h.id = m.hold_id
WHERE m.removed_in IS NULL AND h.released_at IS NULL;

-- States whose date came from the policy and calendar in force.
CREATE VIEW current_states WITH (security_invoker = true) AS
SELECT s.*
FROM retention_states s
JOIN organizations o ON o.id = s.organization_id
LEFT JOIN policies p ON p.organization_id = s.organization_id AND p.id = s.policy_id
WHERE coalesce(s.policy_version, 1) >= coalesce(p.terms_version, 1)
  -- Not written as an equality, which the planner would expect to hold for almost no row.
  AND (s.calendar_version <> o.calendar_version) IS DISTINCT FROM true;

CREATE FUNCTION expired_records(today date) RETURNS SETOF current_states LANGUAGE sql STABLE AS $$
  SELECT * FROM current_states s
  WHERE s.retention_until < today
    AND NOT EXISTS (SELECT FROM held_records h WHERE h.organization_id = s.organization_id AND h.record_id = s.record_id)
$$;

CREATE FUNCTION due_records(today date) RETURNS SETOF current_states LANGUAGE sql STABLE AS $$
  SELECT * FROM expired_records(today) WHERE status = 'published'
$$;

-- Expired, and of a kind that may be destroyed.
CREATE FUNCTION destroyable_records(today date) RETURNS SETOF current_states LANGUAGE sql STABLE AS $$
  SELECT * FROM expired_records(today) WHERE NOT permanent AND action <> 'transfer' AND NOT manual_short
$$;

CREATE FUNCTION purgeable_records(today date) RETURNS SETOF current_states LANGUAGE sql STABLE AS $$
  SELECT s.* FROM destroyable_records(today) s
  JOIN organizations o ON o.id = s.organization_id
  WHERE s.status = 'trashed' AND s.trashed_on + o.trash_days <= today
$$;

CREATE FUNCTION check_in_records(today date) RETURNS SETOF current_states LANGUAGE sql STABLE AS $$
  SELECT * FROM current_states s
  WHERE s.status = 'published' AND s.check_in_on <= today
    AND NOT EXISTS (SELECT FROM held_records h WHERE h.organization_id = s.organization_id AND h.record_id = s.record_id)
$$;

-- Until autovacuum came round, the planner would take a large new hold for one row, and scan it for every record.
CREATE FUNCTION note_growth(grown regclass, added integer) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp AS $$
BEGIN
  IF added > (SELECT 100 + reltuples / 10 FROM pg_class WHERE oid = grown) THEN
    EXECUTE format('ANALYZE (SKIP_LOCKED) %s', grown);
  END IF;
END $$;

-- The guards below refuse again what the services refuse, by the database's own clock.

CREATE FUNCTION today_in(organization uuid) RETURNS date LANGUAGE sql STABLE
AS $$ SELECT (clock_timestamp() AT TIME ZONE time_zone)::date FROM organizations WHERE id = organization $$;

CREATE FUNCTION guard_status() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  today date := today_in(OLD.organization_id);
  allowed boolean;
BEGIN
  CASE OLD.status || ' to ' || NEW.status
    WHEN 'draft to published', 'trashed to published' THEN
      allowed := true;
    WHEN 'published to trashed' THEN
      allowed := EXISTS (SELECT FROM destroyable_records(today) s
        WHERE s.organization_id = OLD.organization_id AND s.record_id = OLD.record_id);
    WHEN 'trashed to destroyed' THEN
      allowed := EXISTS (SELECT FROM purgeable_records(today) s
        WHERE s.organization_id = OLD.organization_id AND s.record_id = OLD.record_id);
    WHEN 'published to transferred' THEN
      allowed := OLD.action = 'transfer' AND EXISTS (SELECT FROM due_records(today) s
        WHERE s.organization_id = OLD.organization_id AND s.record_id = OLD.record_id);
    ELSE
      allowed := false;
  END CASE;
  IF allowed IS NOT TRUE THEN
    RAISE EXCEPTION 'Record % is protected: it cannot go from % to %', OLD.record_id, OLD.status, NEW.status
      USING ERRCODE = 'restrict_violation';
  END IF;
  RETURN NEW;
END $$;
CREATE TRIGGER guard_status BEFORE UPDATE ON retention_states FOR EACH ROW
  WHEN (OLD.status <> NEW.status OR OLD.status IN ('destroyed', 'transferred')) EXECUTE FUNCTION guard_status();

-- Only two kinds of record can be deleted, and never while held: a draft, and an untouched row of a recent import.
CREATE FUNCTION guard_record_deletion() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  state text := (SELECT status FROM retention_states WHERE organization_id = OLD.organization_id AND record_id = OLD.id);
  deletable_draft boolean := state = 'draft' AND (OLD.manual_until IS NULL OR OLD.manual_until < today_in(OLD.organization_id));
  undoable boolean := state IN ('draft', 'published') AND OLD.import_id IS NOT NULL AND OLD.created_at > now() - interval '8 days';
BEGIN
  IF (deletable_draft OR undoable) IS NOT TRUE
    OR EXISTS (SELECT FROM held_records WHERE organization_id = OLD.organization_id AND record_id = OLD.id) THEN
    RAISE EXCEPTION 'Record % is protected: it cannot be deleted', OLD.id USING ERRCODE = 'restrict_violation';
  END IF;
  RETURN OLD;
END $$;
CREATE TRIGGER guard_deletion BEFORE DELETE ON records FOR EACH ROW EXECUTE FUNCTION guard_record_deletion();
CREATE TRIGGER permanent BEFORE TRUNCATE ON records EXECUTE FUNCTION refuse_change();

-- A state goes only with its record, and a version only with its policy.
CREATE TRIGGER permanent BEFORE DELETE ON retention_states FOR EACH ROW
  WHEN (pg_trigger_depth() = 0) EXECUTE FUNCTION refuse_change();
CREATE TRIGGER permanent BEFORE DELETE ON policy_versions FOR EACH ROW
  WHEN (pg_trigger_depth() = 0) EXECUTE FUNCTION refuse_change();
CREATE TRIGGER never_emptied BEFORE TRUNCATE ON retention_states EXECUTE FUNCTION refuse_change();

CREATE FUNCTION guard_audit_erasure() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF NEW.salt IS NOT NULL OR NEW.details IS NOT NULL OR EXISTS (SELECT FROM retention_states
    WHERE organization_id = OLD.organization_id AND record_id = OLD.record_id AND status <> 'destroyed') THEN
    RAISE EXCEPTION 'Audit details are permanent: they can only be erased, once their record is gone'
      USING ERRCODE = 'restrict_violation';
  END IF;
  RETURN NEW;
END $$;
CREATE TRIGGER guard_erasure BEFORE UPDATE ON audit_records FOR EACH ROW EXECUTE FUNCTION guard_audit_erasure();
