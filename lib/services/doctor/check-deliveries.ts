import { minutesFrom } from "@/lib/domain/notices/timing";
import { counted } from "@/lib/domain/text";
import { DEAD_LETTERS } from "@/lib/services/deliveries/read-deliveries";
import type { Scope } from "@/lib/services/scope";
import type { Finding } from "./check";

export async function checkDeliveries({ tx, now }: Scope): Promise<Finding> {
  const dead = await tx.delivery.count({ where: { ...DEAD_LETTERS, finishedAt: { gt: minutesFrom(now, -24 * 60) } } });
  if (dead === 0) return { detail: "No message has failed or bounced in the last 24 hours." };
  return {
    detail: `${counted(dead, "message")} failed or bounced in the last 24 hours.`,
    remedy: "Read the reasons under Notices, Dead letters. Put the cause right, then send them again.",
  };
}
