import type { Hold, ReleasePreview } from "@/lib/contract/holds";
import { SEE_HOLDS } from "@/lib/domain/permissions";
import { countOf } from "@/lib/platform/database/rows";
import { Prisma } from "@/lib/platform/generated/client";
import type { Actor } from "@/lib/services/actor";
import { appendEntry, withoutChanges } from "@/lib/services/audit/append-entry";
import { change, read } from "@/lib/services/scope";
import { releaseCustodians } from "./custodians";
import { forgetAnnouncements, membersOf } from "./membership";
import { loadActiveHold, loadHold } from "./read-holds";

export function previewRelease(actor: Actor, { id }: { id: string }): Promise<ReleasePreview> {
  return read(actor, SEE_HOLDS, async (scope) => {
    const { recordCount } = await loadActiveHold(scope, id);
    const members = Prisma.sql`SELECT record_id FROM held_records WHERE hold_id = ${id}::uuid`;
    const others = Prisma.sql`SELECT record_id FROM held_records WHERE hold_id <> ${id}::uuid`;
    const pastDate = Prisma.sql`
      SELECT record_id FROM current_states WHERE status = 'published' AND retention_until < ${scope.today}::date`;
    return {
      recordCount,
      stillHeld: await countOf(scope.tx, Prisma.sql`${members} INTERSECT ${others}`),
      fallingDue: await countOf(scope.tx, Prisma.sql`${members} INTERSECT ${pastDate} EXCEPT ${others}`),
    };
  });
}

export function releaseHold(actor: Actor, input: { id: string; reason: string }): Promise<Hold> {
  return change(actor, "holds.manage", async (scope) => {
    const { reason } = input;
    const hold = await loadActiveHold(scope, input.id);
    const { id, name } = hold;
    await scope.tx.hold.update({
      where: { id },
      data: { releasedAt: scope.now, releasedBy: actor.name, releaseReason: reason, version: { increment: 1 } },
    });
    const ids = await membersOf(scope, id);
    await forgetAnnouncements(scope, ids);
    const records = withoutChanges(ids);
    await appendEntry(scope, { kind: "hold.released", subjectId: id, data: { name, reason }, records });
    await releaseCustodians(scope, hold, hold.custodianIds);
    return loadHold(scope, id);
  });
}
