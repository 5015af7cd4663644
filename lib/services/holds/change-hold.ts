import type { Hold, HoldEdit } from "@/lib/contract/holds";
import type { Selection } from "@/lib/contract/selection";
import { changesBetween } from "@/lib/domain/changes";
import { Refusal } from "@/lib/domain/errors";
import type { Actor } from "@/lib/services/actor";
import { appendEntry, withoutChanges } from "@/lib/services/audit/append-entry";
import { selectRecords } from "@/lib/services/records/select-records";
import { change, checkVersion, type Scope } from "@/lib/services/scope";
import { addMembers, membersOf, newcomers } from "./membership";
import { loadHold } from "./read-holds";

type MembershipChange = Selection & { id: string; reason?: string | null };

export async function loadActiveHold(scope: Scope, id: string): Promise<Hold> {
  const hold = await loadHold(scope, id);
  if (hold.status === "active") return hold;
  throw new Refusal(
    "wrong_status",
    `The hold “${hold.name}” has been released. Place a new one if it is needed again.`,
  );
}

export function editHold(actor: Actor, { id, version, ...fields }: HoldEdit): Promise<Hold> {
  return change(actor, "holds.manage", async (scope) => {
    const hold = await loadActiveHold(scope, id);
    checkVersion("hold", hold.version, version);
    const changes = changesBetween(hold, fields);
    if (Object.keys(changes).length === 0) return hold;
    const { name } = await scope.tx.hold.update({ where: { id }, data: { ...fields, version: { increment: 1 } } });
    await appendEntry(scope, { kind: "hold.edited", subjectId: hold.id, data: { name, changes } });
    return loadHold(scope, id);
  });
}

export function addToHold(actor: Actor, input: MembershipChange): Promise<Hold & { added: number }> {
  return change(actor, "holds.manage", async (scope) => {
    const { id, name } = await loadActiveHold(scope, input.id);
    const ids = await newcomers(scope, id, await selectRecords(scope, input));
    if (ids.length > 0) {
      const entry = { subjectId: id, data: { name, reason: input.reason }, records: withoutChanges(ids) };
      await addMembers(scope, id, ids, await appendEntry(scope, { kind: "hold.records_added", ...entry }));
    }
    return { ...(await loadHold(scope, id)), added: ids.length };
  });
}

export function removeFromHold(actor: Actor, input: MembershipChange): Promise<Hold & { removed: number }> {
  return change(actor, "holds.manage", async (scope) => {
    const { id, name } = await loadActiveHold(scope, input.id);
    const members = new Set(await membersOf(scope, id));
    const ids = (await selectRecords(scope, input, { holdId: id })).filter((recordId) => members.has(recordId));
    if (ids.length > 0) {
      const entry = { subjectId: id, data: { name, reason: input.reason }, records: withoutChanges(ids) };
      const sequence = await appendEntry(scope, { kind: "hold.records_removed", ...entry });
      await scope.tx.$executeRaw`
        UPDATE hold_members SET removed_in = ${sequence}::int
        WHERE hold_id = ${id}::uuid AND removed_in IS NULL AND record_id = ANY(${ids}::uuid[])`;
    }
    return { ...(await loadHold(scope, id)), removed: ids.length };
  });
}
