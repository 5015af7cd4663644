import { v7 as uuid } from "uuid";
import { matchKey } from "@/lib/domain/match-keys";
import { STANDARD_EVENT_TYPES } from "@/lib/domain/rule-sentence";
import { type Tx, transaction } from "@/lib/platform/database/client";
import { type Actor, systemActor } from "@/lib/services/actor";
import { appendEntry } from "@/lib/services/audit/append-entry";
import { openScope } from "@/lib/services/scope";
import { requireFreeOrganizationName } from "./organization-name";

export type NewOrganization = {
  name: string;
  timeZone: string;
  fiscalYearEnd?: string;
  /** An account that already has this email is used as it is. */
  administrator: { name: string; email: string; passwordHash: string };
};

/** Makes an organization with its first administrator. `first` runs in the same transaction, and can refuse. */
export function createOrganization(
  { administrator, ...settings }: NewOrganization,
  first?: (tx: Tx) => Promise<void>,
): Promise<Actor> {
  const organizationId = uuid();
  return transaction({ organizationId }, async (tx) => {
    await first?.(tx);
    await requireFreeOrganizationName(tx, settings.name, organizationId);
    await tx.organization.create({ data: { id: organizationId, nameKey: matchKey(settings.name), ...settings } });
    await tx.eventType.createMany({ data: Object.entries(STANDARD_EVENT_TYPES).map(([key, name]) => ({ key, name })) });

    const email = administrator.email.toLowerCase();
    const user =
      (await tx.user.findUnique({ where: { email } })) ?? (await tx.user.create({ data: { ...administrator, email } }));
    await tx.membership.create({ data: { organizationId, userId: user.id, status: "active", acceptedAt: new Date() } });
    await tx.roleGrant.create({ data: { userId: user.id, role: "administrator" } });

    const actor = { ...systemActor(organizationId, user.name), userId: user.id };
    // Nobody else can see the organization yet, so there is no write lock to take.
    const scope = { ...(await openScope(tx, actor)), afterCommit: () => {} };
    await appendEntry(scope, {
      kind: "organization.created",
      subjectId: organizationId,
      data: { name: settings.name },
    });
    return actor;
  });
}
