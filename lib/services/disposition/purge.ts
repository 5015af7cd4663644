import type { Eligibility } from "@/lib/contract/disposition";
import type { Selection } from "@/lib/contract/selection";
import { type Destruction, isPhysical, purgeBlocker, shreddingBlocker } from "@/lib/domain/eligibility";
import { invalidField, Refusal } from "@/lib/domain/errors";
import { counted, formatCount } from "@/lib/domain/text";
import { idArray, idsOf } from "@/lib/platform/database/rows";
import { Prisma } from "@/lib/platform/generated/client";
import type { Actor } from "@/lib/services/actor";
import { appendEntry, eraseDetails, withoutChanges } from "@/lib/services/audit/append-entry";
import { advanceMembers } from "@/lib/services/batches/drop-outs";
import { type Certified, issueCertificate } from "@/lib/services/certificates/issue-certificate";
import { oweCertificate, takeUpAbandoned } from "@/lib/services/certificates/owed-certificates";
import { destroyFiles } from "@/lib/services/files/discard-files";
import { eraseStagedRows } from "@/lib/services/imports/erase-staged-rows";
import { reduceToStubs } from "@/lib/services/records/stubs";
import type { RunContext, RunKind } from "@/lib/services/runs/run-kind";
import type { Scope } from "@/lib/services/scope";
import { currentSigner } from "@/lib/services/signing/signing-keys";
import { type BulkStep, orderStep, previewStep, runKindOf } from "./bulk-step";

type Purge = Destruction & { reason?: string | null };

const purge: BulkStep<Purge> = {
  name: "purge",
  title: "Purge",
  outcome: "destroyed",
  report: (records) => `Destroyed ${records}`,
  participle: "purged",
  within: { status: "trashed" },
  blocker: ({ today }, record, order) =>
    purgeBlocker(record, today) ?? (isPhysical(record) ? shreddingBlocker(record.trashedOn, order) : null),
  async apply(scope, ids, order, runId) {
    if (!runId) throw new Error("A purge needs a run, to see its files and its certificate through.");
    const { method, reason = null, vendor = null, witness = null } = order;
    const particulars = { of: "destruction", carriedOutBy: scope.actor.name, method, reason, vendor, witness } as const;
    // The certificate takes the run's id, so a purge can only ever have one.
    await oweCertificate(scope, { id: runId, runId, particulars }, ids);
    await scope.tx.$executeRaw`
      UPDATE retention_states s SET destroyed_on = CASE WHEN r.medium = 'physical' OR r.box IS NOT NULL THEN ${order.destroyedOn ?? null}::date ELSE ${scope.today}::date END
      FROM records r WHERE r.id = s.record_id AND s.record_id = ANY(${ids}::uuid[])`;
    await eraseStagedRows(scope, ids);
    await reduceToStubs(scope, ids);
    await scope.tx.$executeRaw`
      UPDATE retention_states SET status = 'destroyed' WHERE record_id = ANY(${ids}::uuid[])`;
    await destroyFiles(scope, ids, runId);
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

const destroying = runKindOf(purge);

export const purgeRun: RunKind<never, Record<string, number>> = {
  ...destroying,
  async perform(run) {
    await destroying.perform(run);
    await issueCertificate(run as RunContext<unknown, Certified>, run.id);
  },
  onCancel: takeUpAbandoned,
};

export function previewPurge(actor: Actor, selection: Selection): Promise<Eligibility> {
  return previewStep(
    actor,
    { within: purge.within, blocker: ({ today }, record) => purgeBlocker(record, today) },
    selection,
    {},
  );
}

/** A hold released since the review would otherwise add records that nobody agreed to destroy. Answers those left out. */
async function requireEligible({ tx, today }: Scope, ids: string[], expected: number | undefined): Promise<string[]> {
  if (expected === undefined) return [];
  const leftOut = await idsOf(
    tx,
    Prisma.sql`SELECT unnest(${idArray(ids)}) AS id EXCEPT SELECT record_id FROM purgeable_records(${today}::date)`,
  );
  const count = ids.length - leftOut.length;
  if (count === expected) return leftOut;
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
  return orderStep(actor, purge, input, { method, reason, destroyedOn, vendor, witness }, async (scope, ids) => {
    checkShredding(scope, input);
    // Nothing is destroyed that could not then be certified.
    await currentSigner(scope);
    return requireEligible(scope, ids, expectedEligible);
  });
}
