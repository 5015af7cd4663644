import type { Eligibility } from "@/lib/contract/disposition";
import type { Selection } from "@/lib/contract/selection";
import { purgeBlocker } from "@/lib/domain/eligibility";
import { Refusal } from "@/lib/domain/errors";
import { counted, formatCount } from "@/lib/domain/text";
import { countOf } from "@/lib/platform/database/rows";
import { Prisma } from "@/lib/platform/generated/client";
import type { Actor } from "@/lib/services/actor";
import { appendEntry, eraseDetails, withoutChanges } from "@/lib/services/audit/append-entry";
import { eraseStagedRows } from "@/lib/services/imports/erase-staged-rows";
import { reduceToStubs } from "@/lib/services/records/stubs";
import type { Scope } from "@/lib/services/scope";
import { type BulkStep, orderStep, previewStep } from "./bulk-step";

type Purge = { method: string; reason?: string | null };

export const purge: BulkStep<Purge> = {
  name: "purge",
  title: "Purge",
  outcome: "destroyed",
  report: (records) => `Destroyed ${records}`,
  participle: "purged",
  within: { status: "trashed" },
  blocker: ({ today }, record) => purgeBlocker(record, today),
  async apply(scope, ids, { method, reason }, runId) {
    await eraseStagedRows(scope, ids);
    await reduceToStubs(scope, ids);
    await scope.tx.$executeRaw`
      UPDATE retention_states SET status = 'destroyed', destroyed_on = ${scope.today}::date WHERE record_id = ANY(${ids}::uuid[])`;
    await appendEntry(scope, {
      kind: "record.destroyed",
      subjectId: runId,
      data: { method, reason, erasesDetails: true },
      records: withoutChanges(ids),
    });
    await eraseDetails(scope, ids);
  },
};

export function previewPurge(actor: Actor, selection: Selection): Promise<Eligibility> {
  return previewStep(actor, purge, selection, { method: "" });
}

/** A hold released since the review would otherwise add records that nobody agreed to destroy. */
async function requireEligible({ tx, today }: Scope, ids: string[], expected: number | undefined): Promise<void> {
  if (expected === undefined) return;
  const count = await countOf(
    tx,
    Prisma.sql`SELECT FROM purgeable_records(${today}::date) WHERE record_id = ANY(${ids}::uuid[])`,
  );
  if (count === expected) return;
  throw new Refusal(
    "count_mismatch",
    `${counted(count, "record")} would now be destroyed, not ${formatCount(expected)}. Nothing was changed. Look at the selection again.`,
  );
}

export function purgeRecords(
  actor: Actor,
  { method, reason, expectedEligible, ...selection }: Selection & Purge & { expectedEligible?: number },
): Promise<{ runId: string }> {
  return orderStep(actor, purge, selection, { method, reason }, (scope, ids) =>
    requireEligible(scope, ids, expectedEligible),
  );
}
