import { causeOf } from "@/lib/domain/errors";
import { minutesFrom } from "@/lib/domain/notices/timing";
import { transaction } from "@/lib/platform/database/client";
import { idsOf } from "@/lib/platform/database/rows";
import { type Delivery, Prisma } from "@/lib/platform/generated/client";
import { type Actor, systemActor } from "@/lib/services/actor";
import { change, type WriteScope } from "@/lib/services/scope";
import { type Attempt, addressDelivery, type Ending } from "./address-delivery";
import { admitArrivals } from "./admit-arrivals";
import { postDueDigests } from "./digests";
import { recordAttempt } from "./record-attempt";

/** Well past any attempt's own time limits. After it, the sender is taken to have crashed. */
const LEASE_MINUTES = 3;
/** For email, and for each channel, so that one that hangs cannot crowd the others out. */
const AT_A_TIME = 4;

export type Claim = { delivery: Delivery; attempt: Attempt };

export async function claim(scope: WriteScope, id: string): Promise<Claim> {
  const delivery = await scope.tx.delivery.update({
    where: { id },
    data: { status: "sending", dueAt: minutesFrom(scope.now, LEASE_MINUTES), attempts: { increment: 1 } },
  });
  return { delivery, attempt: await addressDelivery(scope, delivery) };
}

export async function send(actor: Actor, { delivery, attempt }: Claim): Promise<void> {
  const ending = await attempt().catch((error: unknown): Ending => ({ result: "deferred", reason: causeOf(error) }));
  await change(actor, "admin", (scope) => recordAttempt(scope, delivery, ending));
}

async function claimDue(scope: WriteScope): Promise<Claim[]> {
  // A digest that is due must leave before anything new can join it and put it off.
  if (await postDueDigests(scope)) await admitArrivals(scope);
  const ids = await idsOf(
    scope.tx,
    Prisma.sql`SELECT id FROM (
      SELECT id, row_number() OVER (PARTITION BY channel_id ORDER BY attempts, due_at, notice_id) AS place FROM deliveries
      WHERE finished_at IS NULL AND admitted AND due_at <= ${scope.now}::timestamptz
    ) due WHERE place <= ${AT_A_TIME}`,
  );
  const claims: Claim[] = [];
  for (const id of ids) claims.push(await claim(scope, id));
  return claims;
}

/** One round of the outbox. No transaction is open while a message travels. */
export async function sendDue(organizationId: string): Promise<void> {
  const actor = systemActor(organizationId);
  const claims = await change(actor, "admin", claimDue);
  const sent = await Promise.allSettled(claims.map((each) => send(actor, each)));
  for (const each of sent) if (each.status === "rejected") throw each.reason;
}

/** When the outbox next has something to do. Null while it has nothing. */
export async function nextDueAt(organizationId: string): Promise<Date | null> {
  const [{ at }] = await transaction(
    { organizationId },
    (tx) => tx.$queryRaw<[{ at: Date | null }]>`SELECT least(
      (SELECT min(due_at) FROM deliveries WHERE finished_at IS NULL),
      (SELECT min(due_at) FROM digests WHERE status = 'collecting'),
      (SELECT min(calm_at) FROM storms WHERE ended_at IS NULL)) AS at`,
  );
  return at;
}
