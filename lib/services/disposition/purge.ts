import type { Eligibility } from "@/lib/contract/disposition";
import type { Selection } from "@/lib/contract/selection";
import { type Destruction, isPhysical, purgeBlocker, shreddingBlocker } from "@/lib/domain/eligibility";
import { invalidField, Refusal } from "@/lib/domain/errors";
import { counted, formatCount } from "@/lib/domain/text";
import { countOf } from "@/lib/platform/database/rows";
import { Prisma } from "@/lib/platform/generated/client";
import type { Actor } from "@/lib/services/actor";
import { appendEntry, eraseDetails, withoutChanges } from "@/lib/services/audit/append-entry";
import { advanceMembers } from "@/lib/services/batches/drop-outs";
import { eraseStagedRows } from "@/lib/services/imports/erase-staged-rows";
import { reduceToStubs } from "@/lib/services/records/stubs";
import type { Scope } from "@/lib/services/scope";
import { type BulkStep, orderStep, previewStep } from "./bulk-step";

type Purge = Destruction & { reason?: string | null };

export const purge: BulkStep<Purge> = {
  name: "purge",
  title: "Purge",
  outcome: "destroyed",
  report: (records) => `Destroyed ${records}`,
  participle: "purged",
  within: { status: "trashed" },
  blocker: ({ today }, record, order) =>
    purgeBlocker(record, today) ?? (isPhysical(record) ? shreddingBlocker(record.trashedOn, order) : null),
  async apply(scope, ids, order, runId) {
    await scope.tx.$executeRaw`
      UPDATE retention_states s SET destroyed_on = CASE WHEN r.medium = 'physical' OR r.box IS NOT NULL THEN ${order.destroyedOn ?? null}::date ELSE ${scope.today}::date END
      FROM records r WHERE r.id = s.record_id AND s.record_id = ANY(${ids}::uuid[])`;
    await eraseStagedRows(scope, ids);
    await reduceToStubs(scope, ids);
    await scope.tx.$executeRaw`
      UPDATE retention_states SET status = 'destroyed' WHERE record_id = ANY(${ids}::uuid[])`;
    await appendEntry(scope, {
      kind: "record.destroyed",
      subjectId: runId,
      data: { ...order, erasesDetails: true },
      records: withoutChanges(ids),
    });
    await eraseDetails(scope, ids);
    await advanceMembers(scope, ids, "destroyed");
  },
};

export function previewPurge(actor: Actor, selection: Selection): Promise<Eligibility> {
  return previewStep(
    actor,
    { within: purge.within, blocker: ({ today }, record) => purgeBlocker(record, today) },
    selection,
    {},
  );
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

function checkShredding({ today }: Scope, { destroyedOn, vendor, witness }: Destruction): void {
  if (destroyedOn && destroyedOn > today)
    throw invalidField("destroyedOn", "Confirm the shredding once it has happened.");
  if (destroyedOn && !vendor && !witness) throw invalidField("vendor", "Name the vendor, or a witness.");
  if (!destroyedOn && (vendor || witness))
    throw invalidField("destroyedOn", "Give the date on which they were destroyed.");
}

export function purgeRecords(
  actor: Actor,
  input: Selection & Purge & { expectedEligible?: number },
): Promise<{ runId: string }> {
  const { method, reason, destroyedOn, vendor, witness, expectedEligible } = input;
  return orderStep(actor, purge, input, { method, reason, destroyedOn, vendor, witness }, (scope, ids) => {
    checkShredding(scope, input);
    return requireEligible(scope, ids, expectedEligible);
  });
}
