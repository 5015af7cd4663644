import type { Batch } from "@/lib/contract/batches";
import { BATCH_STATUS_NAMES, type BatchStatus } from "@/lib/domain/batches";
import { Refusal } from "@/lib/domain/errors";
import { REVIEW } from "@/lib/domain/permissions";
import { counted } from "@/lib/domain/text";
import type { Actor } from "@/lib/services/actor";
import { appendEntry, withoutChanges } from "@/lib/services/audit/append-entry";
import { change, checkVersion, type Scope, type WriteScope } from "@/lib/services/scope";
import { askReviewers, tellAuthor } from "./batch-notices";
import { membersIn } from "./batch-records";
import { recheckBatches, settleBatches } from "./drop-outs";
import { loadBatch, loadBatchRow } from "./read-batches";

type Decision = { id: string; version?: number };

export async function loadBatchIn(scope: Scope, id: string, ...statuses: BatchStatus[]): Promise<Batch> {
  const batch = await loadBatch(scope, id);
  if (statuses.includes(batch.status)) return batch;
  throw new Refusal(
    "wrong_status",
    `This cannot be done now: the batch’s status is “${BATCH_STATUS_NAMES[batch.status]}”.`,
  );
}

export async function loadBatchToReview(scope: Scope, { id, version }: Decision): Promise<Batch> {
  const batch = await loadBatchIn(scope, id, "in_review");
  if (!batch.waitsForMe) {
    const isAuthor = (await loadBatchRow(scope, id)).authorId === scope.actor.userId;
    throw new Refusal(
      "not_reviewer",
      isAuthor ? "The author of a batch cannot review it." : "This batch waits for another reviewer.",
    );
  }
  checkVersion("batch", batch.version, version);
  return batch;
}

/** Answers the stage's name. */
async function decideStage(
  { tx, actor, now }: WriteScope,
  batch: Batch,
  decision: "approved" | "sent_back",
  comment?: string | null,
): Promise<string> {
  const where = { batchId_number: { batchId: batch.id, number: batch.stage } };
  const { name } = await tx.batchStage.update({
    where,
    data: { decision, decidedBy: actor.name, decidedAt: now, comment },
  });
  const goesOn = decision === "approved" && batch.stage < batch.stages.length;
  await tx.batch.update({
    where: { id: batch.id },
    data: { ...(goesOn ? { stage: batch.stage + 1 } : { status: decision }), version: { increment: 1 } },
  });
  return name;
}

/** Covers only what is still included, so it can never override an exception. */
export function approveBatch(actor: Actor, input: Decision & { comment?: string | null }): Promise<Batch> {
  return change(actor, REVIEW, async (scope) => {
    const before = await loadBatchToReview(scope, input);
    const { id, name } = before;
    const stage = await decideStage(scope, before, "approved", input.comment);
    await recheckBatches(scope, { batchId: id });
    const ids = await membersIn(scope, id, "included");
    await appendEntry(scope, {
      kind: "batch.approved",
      subjectId: id,
      data: { name, stage, reason: input.comment },
      records: withoutChanges(ids),
    });
    await settleBatches(scope, [id]);

    const batch = await loadBatch(scope, id);
    if (batch.status === "in_review") await askReviewers(scope, batch);
    else {
      const body =
        ids.length > 0
          ? `${counted(ids.length, "record")} can now move to Trash.`
          : "No record is left in it to destroy.";
      await tellAuthor(scope, id, {
        kind: "batch_approved",
        title: `The batch “${name}” is approved`,
        body,
        count: ids.length,
      });
    }
    return batch;
  });
}

export function sendBatchBack(actor: Actor, input: Decision & { reason: string }): Promise<Batch> {
  return change(actor, REVIEW, async (scope) => {
    const batch = await loadBatchToReview(scope, input);
    const { id, name } = batch;
    const stage = await decideStage(scope, batch, "sent_back", input.reason);
    await appendEntry(scope, { kind: "batch.sent_back", subjectId: id, data: { name, stage, reason: input.reason } });
    await tellAuthor(scope, id, {
      kind: "batch_sent_back",
      title: `${actor.name} sent back the batch “${name}”`,
      body: "Read why, then send it for review again or cancel it.",
    });
    return loadBatch(scope, id);
  });
}
