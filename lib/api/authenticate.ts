import { Refusal } from "@/lib/domain/errors";
import { actorForToken } from "@/lib/services/access/api-tokens";
import type { Actor } from "@/lib/services/actor";

/** The actor behind a request's bearer token or session cookie. */
export async function authenticate(request: Request): Promise<Actor> {
  const token = /^Bearer +(\S+)$/i.exec(request.headers.get("authorization") ?? "")?.[1];
  const actor = token ? await actorForToken(token) : null;
  if (!actor) throw new Refusal("unauthenticated", "Sign in, or send a valid API token.");
  return actor;
}
