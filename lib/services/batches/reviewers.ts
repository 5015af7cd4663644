import type { Assignment, Colleagues } from "@/lib/contract/batches";
import { invalidField } from "@/lib/domain/errors";
import { REVIEW, rolesThatCan, SEE_BATCHES } from "@/lib/domain/permissions";
import { jsonRows } from "@/lib/platform/database/rows";
import { type Batch as BatchRow, Prisma } from "@/lib/platform/generated/client";
import type { Actor } from "@/lib/services/actor";
import { listGroups, loadGroup } from "@/lib/services/people/groups";
import { requireMembers } from "@/lib/services/people/require-members";
import { usersWhoCan } from "@/lib/services/people/role-holders";
import { read, type Scope } from "@/lib/services/scope";

export type Reviewer = { batchId: string; number: number; id: string; name: string };

/** Those assigned to each stage who are active, and have a role that may review. */
export function reviewersOf({ tx }: Scope, batchIds: string[]): Promise<Reviewer[]> {
  return jsonRows(
    tx,
    Prisma.sql`SELECT a.batch_id AS "batchId", a.number, u.id, u.name FROM stage_assignees a JOIN users u ON u.id = a.user_id
      WHERE a.batch_id = ANY(${batchIds}::uuid[]) AND u.id IN (SELECT user_id FROM active_roles WHERE role = ANY(${rolesThatCan(REVIEW)}::text[]))
      ORDER BY u.name`,
  );
}

/** An assignment as it is stored, without what its kind does not use. */
export async function assignmentOf(
  scope: Scope,
  { assignee, userIds = [], positionId = null }: Assignment,
): Promise<Required<Assignment>> {
  await requireMembers(scope, userIds);
  if (positionId) await loadGroup(scope, "position", positionId);
  return {
    assignee,
    userIds: assignee === "users" ? [...new Set(userIds)] : [],
    positionId: assignee === "position" ? positionId : null,
  };
}

/** Refuses a stage that nobody could decide. `field` is where the assignment lies in the request. */
export async function requireReviewers(
  scope: Scope,
  batch: BatchRow,
  number: number,
  field: string,
): Promise<Reviewer[]> {
  const reviewers = (await reviewersOf(scope, [batch.id])).filter((reviewer) => reviewer.number === number);
  if (reviewers.length > 0) return reviewers;

  const stage = await scope.tx.batchStage.findFirstOrThrow({ where: { batchId: batch.id, number } });
  const department =
    batch.departmentId && (await scope.tx.department.findUnique({ where: { id: batch.departmentId } }));
  const remedy =
    stage.assignee !== "department_reviewer"
      ? "Choose an active person other than the author, who cannot approve their own batch."
      : department
        ? `${department.name} has no reviewer other than the author. Name one in the review defaults, or choose people.`
        : "Its records are not all of one department. Make one batch for each, give every record a department, or choose people.";
  throw invalidField(field, `Nobody could decide the stage “${stage.name}”. ${remedy}`);
}

export function listColleagues(actor: Actor): Promise<Colleagues> {
  return read(actor, SEE_BATCHES, async (scope) => {
    const { tx } = scope;
    const [reviewers, counsel] = [await usersWhoCan(tx, REVIEW), await usersWhoCan(tx, "holds.manage")];
    const people = await tx.$queryRaw<{ id: string; name: string }[]>`
      SELECT u.id, u.name FROM memberships m JOIN users u ON u.id = m.user_id WHERE m.status = 'active' ORDER BY lower(u.name)`;
    return {
      people: people.map((person) => ({
        ...person,
        mayReview: reviewers.includes(person.id),
        managesHolds: counsel.includes(person.id),
      })),
      positions: await listGroups(scope, "position"),
    };
  });
}
