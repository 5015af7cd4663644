import type { Eligibility } from "@/lib/contract/disposition";
import type { Selection } from "@/lib/contract/selection";
import { purgeBlocker } from "@/lib/domain/eligibility";
import type { Actor } from "@/lib/services/actor";
import { appendEntry, eraseDetails, withoutChanges } from "@/lib/services/audit/append-entry";
import { eraseStagedRows } from "@/lib/services/imports/erase-staged-rows";
import { reduceToStubs } from "@/lib/services/records/stubs";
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

export function purgeRecords(
  actor: Actor,
  { method, reason, ...selection }: Selection & Purge,
): Promise<{ runId: string }> {
  return orderStep(actor, purge, selection, { method, reason });
}
