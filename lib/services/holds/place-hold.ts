import type { Hold, HoldInput } from "@/lib/contract/holds";
import { recordCriteria } from "@/lib/contract/selection";
import { invalidField } from "@/lib/domain/errors";
import type { Actor } from "@/lib/services/actor";
import { appendEntry, withoutChanges } from "@/lib/services/audit/append-entry";
import { selectRecords } from "@/lib/services/records/select-records";
import { change } from "@/lib/services/scope";
import { setCustodians } from "./custodians";
import { reviewColumns } from "./hold-reviews";
import { addMembers, newcomers } from "./membership";
import { loadHold } from "./read-holds";
import { type Criteria, pinCriteria } from "./standing-holds";

function standingCriteria({ filter }: HoldInput): Criteria {
  if (!filter) throw invalidField("standing", "A standing hold needs a filter, to check later records against.");
  const others = Object.keys(filter).filter((key) => !Object.hasOwn(recordCriteria.shape, key));
  if (others.length === 0) return filter;
  throw invalidField(
    "standing",
    `A standing hold can keep words, a policy, a department, a subject key, a medium and dates, but not: ${others.join(", ")}.`,
  );
}

/** One transaction however many records, so that the hold is in force when this answers. */
export function placeHold(actor: Actor, input: HoldInput): Promise<Hold> {
  return change(actor, "holds.manage", async (scope) => {
    const { name, reason, matterNumber, confidential, notice, standing = false } = input;
    const review = await reviewColumns(scope, { ownerId: actor.userId, ...input });
    const criteria = standing ? await pinCriteria(scope, standingCriteria(input)) : undefined;
    const selected = input.recordIds || input.filter ? await selectRecords(scope, input) : [];
    const { id } = await scope.tx.hold.create({
      data: {
        name,
        reason,
        matterNumber,
        confidential,
        notice,
        ...review,
        criteria,
        placedBy: actor.name,
        placedAt: scope.now,
      },
    });
    const ids = await newcomers(scope, id, selected);
    const sequence = await appendEntry(scope, {
      kind: "hold.placed",
      subjectId: id,
      data: { name, reason, standing },
      records: withoutChanges(ids),
    });
    await addMembers(scope, id, ids, sequence);
    await setCustodians(scope, await loadHold(scope, id), input.custodianIds ?? []);
    return loadHold(scope, id);
  });
}
