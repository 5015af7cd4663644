import { transaction } from "@/lib/platform/database/client";
import { type Actor, requireUserId } from "@/lib/services/actor";
import { appendEntry } from "@/lib/services/audit/append-entry";
import { change } from "@/lib/services/scope";
import { loadActor } from "./load-actor";
import { issueSecret, readSecret } from "./organization-secrets";

export function createApiToken(actor: Actor, { name }: { name: string }): Promise<{ id: string; token: string }> {
  return change(actor, "membership", async (scope) => {
    const { secret, secretHash } = issueSecret("mun", actor.organizationId);
    const { id } = await scope.tx.apiToken.create({
      data: { name, secretHash, userId: requireUserId(actor), createdAt: scope.now },
    });
    await appendEntry(scope, { kind: "token.created", subjectId: id, data: { name } });
    return { id, token: secret };
  });
}

export async function actorForToken(token: string): Promise<Actor | null> {
  const presented = readSecret(token);
  if (!presented) return null;
  const { organizationId, secretHash } = presented;
  return transaction({ organizationId }, async (tx) => {
    const row = await tx.apiToken.findFirst({ where: { secretHash, revokedAt: null } });
    if (!row || (row.expiresAt && row.expiresAt <= new Date())) return null;
    return loadActor(tx, organizationId, row.userId);
  });
}
