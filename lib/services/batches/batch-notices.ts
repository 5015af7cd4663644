import type { Batch } from "@/lib/contract/batches";
import { formatDate } from "@/lib/domain/calendar";
import { counted } from "@/lib/domain/text";
import { idsOf } from "@/lib/platform/database/rows";
import { Prisma } from "@/lib/platform/generated/client";
import { type Notice, notify } from "@/lib/services/notifications/notify";
import { usersWhoCan } from "@/lib/services/people/role-holders";
import type { WriteScope } from "@/lib/services/scope";
import { loadBatch } from "./read-batches";

/** Tells the reviewers of the stage that now has the batch, but for those who already know. */
export async function askReviewers(
  scope: WriteScope,
  { id, name, author, counts, stages, stage }: Batch,
  known: string[] = [],
): Promise<void> {
  const current = stages[stage - 1];
  if (!current) return;
  await notify(
    scope,
    current.reviewers.map((reviewer) => reviewer.id).filter((userId) => !known.includes(userId)),
    {
      kind: "review_requested",
      title: `Review the batch “${name}” by ${formatDate(current.dueOn)}`,
      body: `${author} proposes to destroy ${counted(counts.included, "record")}. Approve them, make exceptions, or send the batch back.`,
      link: `/batches/${id}`,
      count: counts.included,
    },
  );
}

/** Tells the author, or every records manager once the author no longer is one. */
export async function tellAuthor(scope: WriteScope, batchId: string, notice: Omit<Notice, "link">): Promise<void> {
  const { authorId } = await scope.tx.batch.findUniqueOrThrow({ where: { id: batchId } });
  const managers = await usersWhoCan(scope.tx, "records.admin");
  await notify(scope, authorId && managers.includes(authorId) ? [authorId] : managers, {
    ...notice,
    link: `/batches/${batchId}`,
  });
}

/** Once for each batch, when all of it has waited out Trash. */
export async function announcePurgeableBatches(scope: WriteScope): Promise<void> {
  const waiting = await idsOf(
    scope.tx,
    Prisma.sql`SELECT id FROM batches WHERE status = 'in_trash' AND NOT purge_announced`,
  );
  for (const id of waiting) {
    const { name, counts, purgeableOn } = await loadBatch(scope, id);
    if (!purgeableOn || purgeableOn > scope.today) continue;
    await scope.tx.batch.update({ where: { id }, data: { purgeAnnounced: true } });
    await tellAuthor(scope, id, {
      kind: "batch_purgeable",
      title: `The batch “${name}” is ready to purge`,
      body: `The waiting period in Trash has ended for ${counted(counts.trashed, "record")}.`,
      count: counts.trashed,
    });
  }
}
