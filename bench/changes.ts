import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { againstFloor, type Bench, floor, milliseconds, p95, report, settle } from "./measure";
import { finish } from "./product";
import { CHANGING_POLICY, HELD_WORD, referenceOf, ruleOf } from "./register";

const PRUNED_ROWS = 100_000;

export async function sweep({ call }: Bench, expected: number): Promise<void> {
  const { result } = await finish(call, call("POST /jobs/disposition-sweep/runs"));
  assert.equal(result?.announced, expected);
}

export async function measureHold(bench: Bench): Promise<void> {
  const floorMs = await floor(
    bench,
    `INSERT INTO holds SELECT id, id, 'Floor', 'Floor', NULL, 'Floor', now() FROM organizations;
    WITH members AS (INSERT INTO hold_members SELECT organization_id, organization_id, record_id, 1000000
      FROM record_words WHERE words @@ '${HELD_WORD}:*' RETURNING organization_id, record_id, added_in)
    INSERT INTO audit_records SELECT * FROM members`,
  );
  const ms = await milliseconds(async () => {
    const order = { name: "Harbour inquiry", reason: "Benchmark", filter: { q: HELD_WORD } };
    assert.equal((await bench.call<{ recordCount: number }>("POST /holds", order)).recordCount, bench.records / 10);
  });
  report("Hold on a tenth, by search", ms, againstFloor(ms, floorMs));
}

export async function measureSweep(bench: Bench): Promise<void> {
  const floorMs = await floor(
    bench,
    `UPDATE retention_states s SET digest_id = organization_id
    WHERE organization_id = (SELECT id FROM organizations) AND status = 'published' AND retention_until < current_date
      AND digest_id IS NULL AND NOT EXISTS (SELECT FROM hold_members m WHERE m.record_id = s.record_id)`,
  );
  const ms = await milliseconds(() => sweep(bench, bench.records / 10));
  report("Sweep, a tenth newly due", ms, againstFloor(ms, floorMs));
  await settle(bench);
  report("Sweep, nothing new", await milliseconds(() => sweep(bench, 0)));
}

/** Shortens the policy, so that its records fall due. */
export async function measurePolicyChange(bench: Bench): Promise<void> {
  const { call } = bench;
  const { items } = await call<{ items: { id: string }[] }>(`GET /policies?q=${CHANGING_POLICY}`);
  const id = items[0]?.id;
  const revision = { rule: ruleOf("record_date", 1), reason: "Benchmark", confirmShortening: true };
  const preview = await milliseconds(async () => {
    assert.equal(
      (await call<{ earlier: number }>(`POST /policies/${id}/preview`, revision)).earlier,
      bench.records / 10,
    );
  });
  report("Policy change over a tenth, preview", preview);
  const floorMs = await floor(
    bench,
    `WITH moved AS (
      UPDATE retention_states SET retention_until = retention_until - interval '6 years', policy_version = 2
      WHERE organization_id = (SELECT id FROM organizations) AND policy_id = '${id}'
      RETURNING organization_id, record_id, gen_random_uuid()::text AS salt, jsonb_build_object('retentionUntil',
        jsonb_build_object('before', (retention_until + interval '6 years')::date, 'after', retention_until)) AS details)
    INSERT INTO audit_records
    SELECT organization_id, record_id, 1000000, encode(sha256((salt || details::text)::bytea), 'hex'), salt, details FROM moved`,
  );
  const ms = await milliseconds(() => finish(call, call(`PATCH /policies/${id}`, revision)));
  report("Policy change over a tenth, applied", ms, againstFloor(ms, floorMs));
}

export async function measurePurge(bench: Bench): Promise<void> {
  const { call, records } = bench;
  await call("PATCH /settings", { trashDays: 0, reason: "Benchmark" });
  await settle(bench);
  const filter = { policyCode: CHANGING_POLICY };
  const hold = { name: "Meanwhile", reason: "Benchmark", filter: { reference: referenceOf(3) } };
  const holds: number[] = [];
  let purging = true;
  const purged = milliseconds(async () => {
    await finish(call, call("POST /disposition/dispose", { filter, reason: "Benchmark" }));
    const { result } = await finish(call, call("POST /trash/purge", { filter, method: "Deleted" }));
    assert.equal(result?.destroyed, records / 10);
    assert.ok(result?.certificateId);
  }).finally(() => {
    purging = false;
  });
  for (; purging; await setTimeout(1000)) holds.push(await milliseconds(() => call("POST /holds", hold)));
  report("Dispose of and purge a tenth, certified", await purged);
  report("A hold meanwhile, longest", Math.max(...holds), `p95 ${p95(holds).toFixed(0)} ms of ${holds.length}`);
}

export async function measurePruning(bench: Bench): Promise<void> {
  const { call, database } = bench;
  if (!database) return;
  const fill = async (): Promise<void> => {
    await database.query(`INSERT INTO notifications (organization_id, id, user_id, kind, title, body, read_at, created_at)
      SELECT organization_id, gen_random_uuid(), user_id, 'records_disposition', 'Old', 'Old', '2020-01-01', '2020-01-01'
      FROM (SELECT * FROM memberships LIMIT 1) m, generate_series(1, ${PRUNED_ROWS})`);
    await settle(bench);
  };
  await fill();
  const floorMs = await milliseconds(async () => {
    const batch = `DELETE FROM notifications
      WHERE ctid = ANY(ARRAY(SELECT ctid FROM notifications WHERE read_at < now() - interval '90 days' LIMIT 1000))`;
    while ((await database.query(batch)).rowCount);
  });
  await fill();
  // A pass checks every date before it prunes.
  const began = performance.now();
  let checked = began;
  const { result } = await finish(call, call("POST /jobs/housekeeping/runs"), (run) => {
    if (run.result?.datesAfter !== null) checked = performance.now();
  });
  const ms = performance.now() - checked;
  assert.equal(result?.removed, PRUNED_ROWS);
  report("Housekeeping: checking every date", checked - began);
  report("Housekeeping: pruning 100,000 rows", ms, againstFloor(ms, floorMs));
}
