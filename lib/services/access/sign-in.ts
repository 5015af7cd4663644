import type { Credentials } from "@/lib/contract/credentials";
import { Refusal } from "@/lib/domain/errors";
import { transaction } from "@/lib/platform/database/client";
import { enterOrganization, isUsable, membershipsOf } from "./account-memberships";
import { checkPassword, type PasswordCheck } from "./check-password";
import { openSession } from "./sessions";

const LONGEST_USER_AGENT = 400;

/** Notes the attempt in each organization that the account can enter, and answers their ids. */
function recordAttempt(userId: string, { outcome }: PasswordCheck, userAgent: string | null): Promise<string[]> {
  return transaction({}, async (tx) => {
    const memberships = (await membershipsOf(tx, userId)).filter(isUsable);
    for (const { organizationId } of memberships) {
      await enterOrganization(tx, organizationId);
      await tx.signIn.create({ data: { userId, outcome, userAgent, at: new Date() } });
    }
    return memberships.map(({ organizationId }) => organizationId);
  });
}

/** Answers the new session's id. */
export async function signIn(credentials: Credentials, browser: string | null): Promise<string> {
  const userAgent = browser?.slice(0, LONGEST_USER_AGENT) ?? null;
  const check = await checkPassword(credentials);
  const [organizationId] = check.user ? await recordAttempt(check.user.id, check, userAgent) : [];

  if (check.outcome === "locked_out") throw check.refusal;
  if (check.outcome === "wrong_password")
    throw new Refusal("unauthenticated", "The email address or the password is wrong.");
  if (!organizationId)
    throw new Refusal("forbidden", "This account is not active in any organization. Ask your administrator.");
  return openSession({ userId: check.user.id, organizationId, userAgent });
}
