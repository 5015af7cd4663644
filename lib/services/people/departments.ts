import type { Department, DepartmentInput, Named } from "@/lib/contract/people";
import { Refusal } from "@/lib/domain/errors";
import { counted } from "@/lib/domain/text";
import type { Actor } from "@/lib/services/actor";
import { appendEntry } from "@/lib/services/audit/append-entry";
import { change, read, type Scope, type WriteScope } from "@/lib/services/scope";
import { ensureDepartment } from "./ensure-department";
import { listGroups, listSeats, loadGroup, renameGroup, requireFreeGroupName } from "./groups";
import { setPeopleIn } from "./seat-people";

async function describer(scope: Scope): Promise<(department: Named) => Department> {
  const counts = await scope.tx.$queryRaw<{ id: string; count: number }[]>`
    SELECT department_id AS id, count(*)::int FROM records GROUP BY department_id`;
  const seats = await listSeats(scope, "department");
  return ({ id, name }) => ({
    id,
    name,
    members: seats.filter(({ group }) => group.id === id).map(({ person }) => person),
    recordCount: counts.find((row) => row.id === id)?.count ?? 0,
  });
}

async function fill(scope: WriteScope, department: Named, memberIds?: string[]): Promise<Department> {
  if (memberIds) await setPeopleIn(scope, "department", department, memberIds);
  return (await describer(scope))(department);
}

export function listDepartments(actor: Actor): Promise<{ items: Named[] }> {
  return read(actor, "membership", async (scope) => ({ items: await listGroups(scope, "department") }));
}

export function listRosters(actor: Actor): Promise<{ items: Department[] }> {
  return read(actor, "admin.read", async (scope) => ({
    items: (await listGroups(scope, "department")).map(await describer(scope)),
  }));
}

export function createDepartment(actor: Actor, { name, memberIds }: DepartmentInput): Promise<Department> {
  return change(actor, "admin", async (scope) => {
    await requireFreeGroupName(scope, "department", name);
    return fill(scope, await ensureDepartment(scope, name), memberIds);
  });
}

export function editDepartment(actor: Actor, input: Partial<DepartmentInput> & { id: string }): Promise<Department> {
  return change(actor, "admin", async (scope) => {
    const department = await loadGroup(scope, "department", input.id);
    return fill(scope, await renameGroup(scope, "department", department, input.name), input.memberIds);
  });
}

export function deleteDepartment(actor: Actor, { id }: { id: string }): Promise<{ ok: true }> {
  return change(actor, "admin", async (scope) => {
    const department = await loadGroup(scope, "department", id);
    const { name, recordCount } = (await describer(scope))(department);
    if (recordCount > 0) {
      throw new Refusal(
        "in_use",
        `“${name}” cannot be deleted: it owns ${counted(recordCount, "record")}. Move them to another department, or rename it.`,
      );
    }
    await setPeopleIn(scope, "department", department, []);
    await scope.tx.department.delete({ where: { id } });
    await appendEntry(scope, { kind: "department.deleted", subjectId: id, data: { name } });
    return { ok: true };
  });
}
