import type { z } from "zod";
import type { recordCriteria } from "@/lib/contract/selection";
import { codeKey, matchKey } from "@/lib/domain/match-keys";
import { idsOf } from "@/lib/platform/database/rows";
import { Prisma } from "@/lib/platform/generated/client";
import { appendEntry, withoutChanges } from "@/lib/services/audit/append-entry";
import { matchingAll } from "@/lib/services/records/record-filter";
import type { Scope, WriteScope } from "@/lib/services/scope";
import { addMembers, newcomers } from "./membership";

export type Criteria = z.output<typeof recordCriteria>;
export type PinnedCriteria = Criteria & { policyId?: string; departmentId?: string };

/** Adds the ids of the policy and department, so that renaming either does not end what the hold catches. */
export async function pinCriteria({ tx }: Scope, criteria: Criteria): Promise<PinnedCriteria> {
  const { policyCode, department } = criteria;
  const policy = policyCode ? await tx.policy.findFirst({ where: { codeKey: codeKey(policyCode) } }) : null;
  const owner = department ? await tx.department.findFirst({ where: { nameKey: matchKey(department) } }) : null;
  return { ...criteria, policyId: policy?.id, departmentId: owner?.id };
}

/** Stored criteria, under today's names. */
export async function currentCriteria({ tx }: Scope, stored: Prisma.JsonValue): Promise<Criteria> {
  const { policyId, departmentId, ...criteria } = stored as PinnedCriteria;
  const policy = policyId ? await tx.policy.findUnique({ where: { id: policyId } }) : null;
  const owner = departmentId ? await tx.department.findUnique({ where: { id: departmentId } }) : null;
  return { ...criteria, ...(policy && { policyCode: policy.code }), ...(owner && { department: owner.name }) };
}

/** Puts records that were just filed or edited under each standing hold that they match, in the same transaction. */
export async function applyStandingHolds(scope: WriteScope, ids: string[]): Promise<void> {
  const { tx } = scope;
  for (const hold of await tx.hold.findMany({ where: { releasedAt: null, criteria: { not: Prisma.DbNull } } })) {
    const criteria = await currentCriteria(scope, hold.criteria);
    const { from, where } = matchingAll(scope, criteria);
    const matches = await idsOf(tx, Prisma.sql`SELECT r.id FROM ${from} WHERE ${where} AND r.id = ANY(${ids}::uuid[])`);
    const caught = matches.length > 0 ? await newcomers(scope, hold.id, matches) : [];
    if (caught.length === 0) continue;

    const sequence = await appendEntry(scope, {
      kind: "hold.records_added",
      subjectId: hold.id,
      data: { name: hold.name, reason: "They match the standing hold’s criteria." },
      records: withoutChanges(caught),
    });
    await addMembers(scope, hold.id, caught, sequence);
    // The policy or department may not have existed when the hold was placed.
    await tx.hold.update({ where: { id: hold.id }, data: { criteria: await pinCriteria(scope, criteria) } });
  }
}
