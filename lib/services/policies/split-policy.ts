import type { Policy, PolicySplit } from "@/lib/contract/policies";
import { MEDIA } from "@/lib/contract/selection";
import { Refusal } from "@/lib/domain/errors";
import { codeKey } from "@/lib/domain/match-keys";
import { type Actor, authorize } from "@/lib/services/actor";
import type { PinnedCriteria } from "@/lib/services/holds/standing-holds";
import { applyBulkEdit } from "@/lib/services/records/bulk-edit";
import { countRecords } from "@/lib/services/records/list-records";
import { change, checkVersion, type Scope } from "@/lib/services/scope";
import { addPolicy } from "./create-policy";
import { contentOf } from "./policy-content";
import { loadPolicy, loadPolicyRow } from "./read-policies";
import { applyRevision, isFirstActivation } from "./revise-policy";

/** What names the old policy would silently stop reaching its records. */
async function requireUnnamed({ tx }: Scope, { id, code }: { id: string; code: string }): Promise<void> {
  const holds = await tx.hold.findMany({ where: { releasedAt: null } });
  const hold = holds.find(({ criteria }) => {
    const { policyId, policyCode = "" } = (criteria ?? {}) as PinnedCriteria;
    return policyId ? policyId === id : codeKey(policyCode) === codeKey(code);
  });
  const events = await tx.event.count({ where: { policyIds: { has: id }, withdrawnAt: null } });
  if (!hold && events === 0) return;
  const use = hold ? `the standing hold “${hold.name}” names it` : "an event is limited to it";
  throw new Refusal("in_use", `The policy ${code} cannot be split while ${use}.`);
}

/** Retires the draft, so that no paper record can later be filed under its code and get the electronic period. */
export function splitPolicy(actor: Actor, split: PolicySplit): Promise<{ items: Policy[] }> {
  authorize(actor, "records.admin");
  return change(actor, "policies.manage", async (scope) => {
    const row = await loadPolicyRow(scope, split.id);
    checkVersion("policy", row.version, split.version);
    if (row.status !== "draft")
      throw new Refusal("wrong_status", `Only a draft can be split, and ${row.code} is ${row.status}.`);
    await requireUnnamed(scope, row);

    const reason = `${row.code} was split by medium into ${split.physical.code} and ${split.electronic.code}: ${split.reason}`;
    const { description, notes, authority, citation, wording, customFields } = contentOf(row);
    const items: Policy[] = [];
    for (const medium of MEDIA) {
      const input = { description, notes, authority, citation, wording, customFields, ...split[medium], reason };
      const policy = await loadPolicy(scope, await addPolicy(scope, input));
      const filter = { policyCode: row.code, medium };
      if ((await countRecords(scope, filter)) > 0) {
        const confirmShortening = split.confirmShortening || (await isFirstActivation(scope, { row, content: policy }));
        await applyBulkEdit(scope, { filter, policyCode: policy.code, reason, confirmShortening });
      }
      items.push(await loadPolicy(scope, policy.id));
    }
    await applyRevision(scope, { id: row.id, status: "retired", wordingProblem: null, reason });
    return { items };
  });
}
