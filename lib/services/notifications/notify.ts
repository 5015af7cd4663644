import type { WriteScope } from "@/lib/services/scope";

/** Notices hold ids and counts, never a record's text. `link` is a path in the app. */
export type Notice = { kind: string; title: string; body: string; link?: string; count?: number };

/** Puts a notice in each inbox, in the transaction of the change that it tells of. */
export async function notify({ tx, now }: WriteScope, userIds: string[], notice: Notice): Promise<void> {
  await tx.notification.createMany({
    data: [...new Set(userIds)].map((userId) => ({ ...notice, userId, createdAt: now })),
  });
}
