import type { Person, PersonEdit } from "@/lib/contract/people";
import { Refusal } from "@/lib/domain/errors";
import type { Actor } from "@/lib/services/actor";
import { appendEntry } from "@/lib/services/audit/append-entry";
import type { WriteScope } from "@/lib/services/scope";
import { changeAccess } from "./last-administrator";
import { loadMember, loadPerson } from "./read-people";
import { setRoles } from "./role-grants";
import { setGroupsOf } from "./seat-people";

type Reasoned = { id: string; reason?: string | null };

export function editPerson(actor: Actor, { id, roles, positionIds, departmentIds }: PersonEdit): Promise<Person> {
  return changeAccess(actor, async (scope) => {
    const { user } = await loadMember(scope, id);
    if (roles) await setRoles(scope, { userId: id }, user.name, roles);
    if (positionIds) await setGroupsOf(scope, "position", user, positionIds);
    if (departmentIds) await setGroupsOf(scope, "department", user, departmentIds);
    return loadPerson(scope, id);
  });
}

async function endSessionsHere({ tx, organization }: WriteScope, userId: string): Promise<void> {
  await tx.session.deleteMany({ where: { userId, currentOrganizationId: organization.id } });
}

/** Roles and positions stay, without effect. Sessions and tokens end, so that reactivating revives none of them. */
export function deactivatePerson(actor: Actor, { id: userId, reason }: Reasoned): Promise<Person> {
  return changeAccess(actor, async (scope) => {
    const { tx, now } = scope;
    const { status, user } = await loadMember(scope, userId);
    if (status !== "active") throw new Refusal("wrong_status", `${user.name} is already deactivated.`);
    await tx.membership.updateMany({ where: { userId }, data: { status: "deactivated", statusSince: now } });
    await tx.apiToken.updateMany({ where: { userId, revokedAt: null }, data: { revokedAt: now } });
    await endSessionsHere(scope, userId);
    await appendEntry(scope, { kind: "person.deactivated", subjectId: userId, data: { name: user.name, reason } });
    return loadPerson(scope, userId);
  });
}

export function reactivatePerson(actor: Actor, { id: userId, reason }: Reasoned): Promise<Person> {
  return changeAccess(actor, async (scope) => {
    const { status, user } = await loadMember(scope, userId);
    if (user.erasedAt) throw new Refusal("wrong_status", "This account has been deleted. Invite the person afresh.");
    if (status === "active") throw new Refusal("wrong_status", `${user.name} is already active.`);
    await scope.tx.membership.updateMany({ where: { userId }, data: { status: "active", statusSince: scope.now } });
    await appendEntry(scope, { kind: "person.reactivated", subjectId: userId, data: { name: user.name, reason } });
    return loadPerson(scope, userId);
  });
}

export function signPersonOut(actor: Actor, { id }: { id: string }): Promise<{ ok: true }> {
  return changeAccess(actor, async (scope) => {
    const { user } = await loadMember(scope, id);
    await endSessionsHere(scope, id);
    await appendEntry(scope, { kind: "person.signed_out", subjectId: id, data: { name: user.name } });
    return { ok: true };
  });
}
