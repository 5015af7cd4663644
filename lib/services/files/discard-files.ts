// No transaction spans storage: a change commits a queue of keys, and their bytes go afterwards.
import { setTimeout } from "node:timers/promises";
import { counted } from "@/lib/domain/text";
import { Prisma } from "@/lib/platform/generated/client";
import { openStore } from "@/lib/platform/storage/open-store";
import { isBackupUnderWay } from "@/lib/services/backup/backup-under-way";
import { queueRun } from "@/lib/services/runs/queue-run";
import type { RunContext, RunKind } from "@/lib/services/runs/run-kind";
import type { WriteScope } from "@/lib/services/scope";

const BATCH = 32;
const BACKUP_POLL_MS = 500;

/** Removes the bytes that a certificate waits for, or with null, those that none does. Answers how many files went. */
export async function removeDiscarded(
  run: Pick<RunContext<unknown, unknown>, "actor" | "step">,
  certificateId: string | null,
): Promise<number> {
  const where = { certificateId, discardedAt: { not: null } };
  for (let removed = 0; ; ) {
    const keys = (await run.step(({ tx }) => tx.looseFile.findMany({ where, take: BATCH }))).map(({ key }) => key);
    if (keys.length === 0) return removed;
    // Asked after the keys were read: a backup that begins later does not name them.
    while (await run.step(({ tx }) => isBackupUnderWay(tx))) await setTimeout(BACKUP_POLL_MS);
    const store = await openStore();
    if (certificateId) await store.requirePresent(run.actor.organizationId);
    const outcomes = await Promise.allSettled(keys.map((key) => store.remove(key)));
    const gone = keys.filter((_, index) => outcomes[index]?.status === "fulfilled");
    await run.step(({ tx }) => tx.looseFile.deleteMany({ where: { key: { in: gone } } }));
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
    removed += gone.length;
  }
}

export const fileRemoval: RunKind<never, { removed: number }> = {
  name: "file-removal",
  title: "Remove discarded files",
  cancelable: false,
  async perform(run) {
    const removed = await removeDiscarded(run, null);
    await run.step(async (_, { result }) => Object.assign(result, { removed }));
  },
  summarize: ({ removed = 0 }) => `Removed ${counted(removed, "file")} from storage.`,
};

export async function queueFileRemoval(scope: WriteScope): Promise<void> {
  const waiting = await scope.tx.run.count({ where: { kind: fileRemoval.name, status: "queued" } });
  if (waiting === 0) await queueRun(scope, { kind: fileRemoval.name });
}

/** Deletes a draft's file versions, and sees to their bytes. */
export async function deleteVersions(scope: WriteScope, where: Prisma.Sql): Promise<void> {
  const count = await scope.tx.$executeRaw`
    WITH deleted AS (DELETE FROM file_versions WHERE ${where} RETURNING key)
    INSERT INTO loose_files (key, discarded_at, touched_at) SELECT key, ${scope.now}, ${scope.now} FROM deleted`;
  if (count > 0) await queueFileRemoval(scope);
}

export function deleteFilesOfDraft(scope: WriteScope, recordId: string): Promise<void> {
  return deleteVersions(scope, Prisma.sql`record_id = ${recordId}::uuid`);
}

/** For records that are now destroyed: erases their files' names, and queues the bytes for `removeDiscarded`. */
export async function destroyFiles({ tx, now }: WriteScope, recordIds: string[], certificateId: string): Promise<void> {
  const stored = Prisma.sql`record_id = ANY(${recordIds}::uuid[]) AND key IS NOT NULL`;
  await tx.$executeRaw`
    INSERT INTO loose_files (key, certificate_id, discarded_at, touched_at)
    SELECT key, ${certificateId}::uuid, ${now}, ${now} FROM file_versions WHERE ${stored}`;
  await tx.$executeRaw`UPDATE file_versions SET name = NULL, key = NULL, fault = NULL WHERE ${stored}`;
}
