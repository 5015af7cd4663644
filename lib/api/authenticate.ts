import { Refusal } from "@/lib/domain/errors";
import { actorForToken } from "@/lib/services/access/api-tokens";
import { actorForSession } from "@/lib/services/access/sessions";
import type { Actor } from "@/lib/services/actor";
import { requireOwnOrigin } from "./origin";
import { limitRequests } from "./rate-limits";
import { sessionIdOf } from "./session-cookie";

async function findActor(request: Request): Promise<Actor | null> {
  const token = /^Bearer +(\S+)$/i.exec(request.headers.get("authorization") ?? "")?.[1];
  if (token) return actorForToken(token);

  const sessionId = await sessionIdOf(request);
  if (!sessionId) return null;
  requireOwnOrigin(request);
  return actorForSession(sessionId);
}

/** The actor behind a request's bearer token or session cookie. */
export async function authenticate(request: Request): Promise<Actor> {
  const actor = await findActor(request);
  await limitRequests(request, actor);
  if (!actor) throw new Refusal("unauthenticated", "Sign in, or send a valid API token.");
  return actor;
}
