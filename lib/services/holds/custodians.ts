import type { Custodian, Hold, HoldNotice } from "@/lib/contract/holds";
import { addDays } from "@/lib/domain/calendar";
import { invalidField, notFound } from "@/lib/domain/errors";
import { can, SEE_HOLDS } from "@/lib/domain/permissions";
import { fromDateColumn, toDateColumn } from "@/lib/platform/database/dates";
import type { Hold as HoldRow } from "@/lib/platform/generated/client";
import { type Actor, requireUserId } from "@/lib/services/actor";
import { appendEntry } from "@/lib/services/audit/append-entry";
import { notify } from "@/lib/services/notifications/notify";
import { requireMembers } from "@/lib/services/people/require-members";
import { change, read, type Scope, type WriteScope } from "@/lib/services/scope";
import { loadActiveHold, loadHold } from "./read-holds";

const DAYS_TO_ACKNOWLEDGE = 7;
const STANDARD_NOTICE =
  "Do not destroy, alter or discard any record that may bear on this matter, in any form, until you are told that you may.";

type Told = Pick<HoldRow, "id" | "name" | "confidential" | "notice">;

function titleOf({ name, confidential }: Told): string {
  return confidential ? "Preserve restricted records" : `Preserve records for “${name}”`;
}

function sendNotice(scope: WriteScope, hold: Told, userIds: string[], prefix = ""): Promise<void> {
  return notify(scope, userIds, {
    kind: "hold_notice",
    title: prefix + titleOf(hold),
    body: hold.notice ?? STANDARD_NOTICE,
    link: "/reviews",
  });
}

export function releaseCustodians(scope: WriteScope, hold: Told, userIds: string[]): Promise<void> {
  const body = "This notice no longer binds you. The retention schedule and any other notice still do.";
  return notify(scope, userIds, { kind: "hold_notice", title: `Ended: ${titleOf(hold)}`, body });
}

/** Sends the notice to those who are new, or with `again` to all, who then acknowledge it afresh. */
export async function setCustodians(scope: WriteScope, hold: Hold, userIds: string[], again = false): Promise<void> {
  const { tx, now, today } = scope;
  const wanted = [...new Set(userIds.map((id) => id.toLowerCase()))];
  const added = wanted.filter((id) => !hold.custodianIds.includes(id));
  const removed = hold.custodianIds.filter((id) => !wanted.includes(id));
  await requireMembers(scope, added);
  if ((await tx.membership.count({ where: { userId: { in: added }, status: "active" } })) < added.length) {
    throw invalidField("custodianIds", "A custodian must be an active member of this organization.");
  }
  const told = again ? wanted : added;
  if (told.length + removed.length === 0) return;

  await tx.holdCustodian.deleteMany({ where: { holdId: hold.id, userId: { in: [...removed, ...told] } } });
  const dueOn = toDateColumn(addDays(today, DAYS_TO_ACKNOWLEDGE));
  await tx.holdCustodian.createMany({
    data: told.map((userId) => ({ holdId: hold.id, userId, notifiedAt: now, dueOn })),
  });
  await appendEntry(scope, {
    kind: "hold.custodians_changed",
    subjectId: hold.id,
    data: { name: hold.name, told, removed },
  });
  await sendNotice(scope, hold, told);
  await releaseCustodians(scope, hold, removed);
}

export async function loadCustodians({ tx }: Scope, holdId: string): Promise<Custodian[]> {
  const rows = await tx.holdCustodian.findMany({ where: { holdId } });
  const people = await tx.user.findMany({ where: { id: { in: rows.map(({ userId }) => userId) } } });
  return rows
    .map(({ userId, notifiedAt, dueOn, remindedAt, acknowledgedAt }) => ({
      id: userId,
      name: people.find(({ id }) => id === userId)?.name ?? "",
      notifiedAt: notifiedAt.toISOString(),
      dueOn: fromDateColumn(dueOn),
      remindedAt: remindedAt?.toISOString() ?? null,
      acknowledgedAt: acknowledgedAt?.toISOString() ?? null,
    }))
    .sort(
      (a, b) => Number(Boolean(a.acknowledgedAt)) - Number(Boolean(b.acknowledgedAt)) || a.name.localeCompare(b.name),
    );
}

export function listCustodians(actor: Actor, { id }: { id: string }): Promise<{ items: Custodian[] }> {
  return read(actor, SEE_HOLDS, async (scope) => ({
    items: await loadCustodians(scope, (await loadHold(scope, id)).id),
  }));
}

/** Reminds the custodians who have not acknowledged: all of them, or those among `userIds`. Answers how many. */
export async function remindOfNotice(scope: WriteScope, id: string, userIds?: string[]): Promise<number> {
  const hold = await loadActiveHold(scope, id);
  const rows = await scope.tx.holdCustodian.updateManyAndReturn({
    where: { holdId: id, acknowledgedAt: null, userId: userIds && { in: userIds } },
    data: { remindedAt: scope.now },
  });
  const reminded = rows.map(({ userId }) => userId);
  if (reminded.length > 0)
    await appendEntry(scope, {
      kind: "hold.custodians_reminded",
      subjectId: hold.id,
      data: { name: hold.name, reminded },
    });
  await sendNotice(scope, hold, reminded, "Reminder: ");
  return reminded.length;
}

export function remindCustodians(actor: Actor, { id }: { id: string }): Promise<{ reminded: number }> {
  return change(actor, "holds.manage", async (scope) => ({ reminded: await remindOfNotice(scope, id) }));
}

async function loadMyNotices({ tx, actor }: Scope): Promise<HoldNotice[]> {
  const rows = await tx.holdCustodian.findMany({
    where: { userId: requireUserId(actor) },
    orderBy: { notifiedAt: "desc" },
  });
  const holds = await tx.hold.findMany({ where: { id: { in: rows.map(({ holdId }) => holdId) }, releasedAt: null } });
  return rows.flatMap(({ holdId, dueOn, acknowledgedAt }) => {
    const hold = holds.find(({ id }) => id === holdId);
    if (!hold) return [];
    const title = titleOf({ ...hold, confidential: hold.confidential && !can(actor, SEE_HOLDS) });
    return {
      id: holdId,
      title,
      notice: hold.notice ?? STANDARD_NOTICE,
      dueOn: fromDateColumn(dueOn),
      acknowledgedAt: acknowledgedAt?.toISOString() ?? null,
    };
  });
}

export function listMyNotices(actor: Actor): Promise<{ items: HoldNotice[] }> {
  return read(actor, "membership", async (scope) => ({ items: await loadMyNotices(scope) }));
}

export function acknowledgeNotice(actor: Actor, input: { id: string }): Promise<HoldNotice> {
  return change(actor, "membership", async (scope) => {
    const notice = (await loadMyNotices(scope)).find(({ id }) => id === input.id.toLowerCase());
    if (!notice) throw notFound("notice");
    if (notice.acknowledgedAt) return notice;
    await scope.tx.holdCustodian.updateMany({
      where: { holdId: notice.id, userId: requireUserId(actor) },
      data: { acknowledgedAt: scope.now },
    });
    const { name } = await loadHold(scope, notice.id);
    await appendEntry(scope, { kind: "hold.acknowledged", subjectId: notice.id, data: { name } });
    return { ...notice, acknowledgedAt: scope.now.toISOString() };
  });
}
