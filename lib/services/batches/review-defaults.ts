import type { ReviewDefaults } from "@/lib/contract/batches";
import { invalidField } from "@/lib/domain/errors";
import { REVIEW, SEE_BATCHES } from "@/lib/domain/permissions";
import type { Actor } from "@/lib/services/actor";
import { appendEntry } from "@/lib/services/audit/append-entry";
import { loadGroup } from "@/lib/services/people/groups";
import { usersWhoCan } from "@/lib/services/people/role-holders";
import { change, read, type Scope } from "@/lib/services/scope";
import { assignmentOf } from "./reviewers";

const FIRST_STAGES: ReviewDefaults["stages"] = [
  { name: "Department review", assignee: "department_reviewer", userIds: [], positionId: null, days: 14 },
];

export async function loadReviewDefaults({ tx }: Scope): Promise<ReviewDefaults> {
  const stored = await tx.reviewDefaults.findFirst();
  return {
    stages: (stored?.stages as ReviewDefaults["stages"] | undefined) ?? FIRST_STAGES,
    departmentReviewers: await tx.departmentReviewer.findMany({ select: { departmentId: true, userId: true } }),
  };
}

export function getReviewDefaults(actor: Actor): Promise<ReviewDefaults> {
  return read(actor, SEE_BATCHES, loadReviewDefaults);
}

export function changeReviewDefaults(actor: Actor, input: ReviewDefaults): Promise<ReviewDefaults> {
  return change(actor, "records.admin", async (scope) => {
    const { tx } = scope;
    const able = await usersWhoCan(tx, REVIEW);
    const stages = [];
    for (const stage of input.stages) stages.push({ ...stage, ...(await assignmentOf(scope, stage)) });
    for (const [index, { assignee, userIds, positionId }] of stages.entries()) {
      const chosen = {
        users: userIds.some((id) => able.includes(id)),
        position: positionId,
        department_reviewer: true,
      };
      if (!chosen[assignee]) throw invalidField(`stages.${index}.assignee`, "Choose who reviews at this stage.");
    }
    const reviewers = [...new Map(input.departmentReviewers.map((row) => [row.departmentId, row])).values()];
    for (const { departmentId, userId } of reviewers) {
      const { name } = await loadGroup(scope, "department", departmentId);
      if (!able.includes(userId))
        throw invalidField("departmentReviewers", `The reviewer of ${name} must be active, and not only an auditor.`);
    }

    const { organizationId } = actor;
    await tx.reviewDefaults.upsert({
      where: { organizationId },
      create: { organizationId, stages },
      update: { stages },
    });
    await tx.departmentReviewer.deleteMany();
    await tx.departmentReviewer.createMany({ data: reviewers });
    await appendEntry(scope, { kind: "review_defaults.changed", data: { stages, reviewers } });
    return loadReviewDefaults(scope);
  });
}
