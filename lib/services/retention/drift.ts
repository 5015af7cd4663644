import { changesBetween } from "@/lib/domain/changes";
import { type Retention, weakens } from "@/lib/domain/retention";
import { counted } from "@/lib/domain/text";
import { Prisma } from "@/lib/platform/generated/client";
import type { Actor } from "@/lib/services/actor";
import { appendEntry } from "@/lib/services/audit/append-entry";
import { STALE } from "@/lib/services/records/record-sql";
import { queueRun } from "@/lib/services/runs/queue-run";
import type { RunKind } from "@/lib/services/runs/run-kind";
import { change, type Scope, type WriteScope } from "@/lib/services/scope";
import { loadBasis, retentionOf } from "./basis";
import { hasChanges, storeFreshStates } from "./recalculate";
import { recalculation } from "./recalculation-run";
import { CHUNK, type StoredState, statesAfter } from "./stored-states";

export type Drift = {
  checked: number;
  /** Stored with less protection than their sources give. */
  tooEarly: StoredState[];
  /** Putting these right would end their retention sooner, which only a person orders. */
  tooLate: StoredState[];
  /** Pass it as `after` for the next chunk. Null at the end. */
  next: string | null;
};

function differs(stored: StoredState, fresh: Retention): boolean {
  const { retentionUntil, undatedBecause, action, permanent, manualShort, checkInOn } = fresh;
  const changes = changesBetween(stored, { retentionUntil, undatedBecause, action, permanent, manualShort, checkInOn });
  return Object.keys(changes).length > 0;
}

/** Compares one chunk of stored states with a fresh calculation. Those that a recalculation will reach are left to it. */
export async function findDrift(scope: Scope, after?: string): Promise<Drift> {
  const pending = await scope.tx.run.count({ where: { kind: recalculation.name, finishedAt: null } });
  const records = await statesAfter(scope, pending ? Prisma.sql`NOT ${STALE}` : Prisma.sql`true`, after);
  const basis = await loadBasis(scope, records);
  const drift: Drift = { checked: records.length, tooEarly: [], tooLate: [], next: null };
  for (const record of records) {
    const fresh = retentionOf(basis, record);
    if (!differs(record, fresh)) continue;
    const protectsLess = weakens(fresh, record) || (fresh.manualShort && !record.manualShort);
    (protectsLess || !weakens(record, fresh) ? drift.tooEarly : drift.tooLate).push(record);
  }
  return { ...drift, next: records.length === CHUNK ? (records.at(-1)?.id ?? null) : null };
}

export async function repairStates(scope: WriteScope, records: StoredState[], reason: string): Promise<void> {
  if (records.length === 0) return;
  const repaired = await storeFreshStates(scope, records);
  await appendEntry(scope, { kind: "record.recalculated", data: { reason }, records: repaired });
}

/** Checks one chunk under the write lock, and repairs the dates that are too early. */
export async function repairEarlyDates(scope: WriteScope, after?: string): Promise<Drift> {
  const drift = await findDrift(scope, after);
  await repairStates(scope, drift.tooEarly, "The stored retention disagreed with its sources.");
  return drift;
}

export const retentionRebuild: RunKind<{ reason: string }, { checked: number; corrected: number; after: string }> = {
  name: "retention-rebuild",
  title: "Rebuild retention dates",
  cancelable: true,
  async perform({ input: { reason }, step }) {
    const chunk = (): Promise<boolean> =>
      step(async (scope, progress) => {
        const { corrected = 0, after } = progress.result;
        const states = await statesAfter(scope, Prisma.sql`true`, after);
        const records = (await storeFreshStates(scope, states)).filter(hasChanges);
        if (records.length > 0) await appendEntry(scope, { kind: "record.recalculated", data: { reason }, records });
        progress.done += states.length;
        progress.result = {
          checked: progress.done,
          corrected: corrected + records.length,
          after: states.at(-1)?.id ?? after,
        };
        return states.length === CHUNK;
      });
    while (await chunk());
  },
  summarize: ({ checked = 0, corrected = 0 }) =>
    `Checked ${counted(checked, "record")}, and corrected ${counted(corrected, "date")}.`,
};

/** Derives every date again, which can make some earlier. */
export function orderRebuild(actor: Actor, { reason }: { reason: string }): Promise<{ runId: string }> {
  return change(actor, "records.admin", async (scope) => {
    const total = await scope.tx.retentionState.count({ where: { status: { in: ["draft", "published", "trashed"] } } });
    return queueRun(scope, { kind: retentionRebuild.name, input: { reason }, total });
  });
}
