import { createHmac, randomBytes } from "node:crypto";
import { lookup } from "node:dns";
import http from "node:http";
import https from "node:https";
import { isIP, type LookupFunction } from "node:net";
import { causeOf, isRefusal, Refusal } from "@/lib/domain/errors";
import { counted } from "@/lib/domain/text";
import { config } from "@/lib/platform/config";
import { mayConnect } from "./address-rule";
import type { Outcome } from "./outcome";

export type Webhook = { id: string; url: string; secret: string; payload: object };

const SECRET_PREFIX = "whsec_";
const TEMPORARY_STATUSES = [408, 425, 429];

export function newWebhookSecret(): string {
  return SECRET_PREFIX + randomBytes(32).toString("base64");
}

/** As Standard Webhooks specifies. */
function signedHeaders({ id, secret }: Webhook, body: string): Record<string, string> {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const key = Buffer.from(secret.slice(SECRET_PREFIX.length), "base64");
  const signature = createHmac("sha256", key).update(`${id}.${timestamp}.${body}`).digest("base64");
  return { "webhook-id": id, "webhook-timestamp": timestamp, "webhook-signature": `v1,${signature}` };
}

function privateAddress(): Refusal {
  return new Refusal(
    "forbidden",
    "The address is private, loopback or link-local. Whoever runs the server can allow it in MUNIMENT_WEBHOOK_ALLOW.",
  );
}

/** The socket connects to exactly what this has checked, so a name cannot change its answer in between. */
function guardedLookup(allowed: string[]): LookupFunction {
  return (hostname, options, done) =>
    lookup(hostname, { ...options, all: true }, (error, found) => {
      if (error) return done(error, []);
      const open = found.filter(({ address }) => mayConnect(address, allowed));
      if (!open[0]) return done(privateAddress(), []);
      return options.all ? done(null, open) : done(null, open[0].address, open[0].family);
    });
}

/** Answers the status. The response's body is never read. */
function post(webhook: Webhook, allowed: string[], signal: AbortSignal): Promise<number> {
  return new Promise((resolve, reject) => {
    const url = new URL(webhook.url);
    const host = url.hostname.replace(/^\[|\]$/g, "");
    if (isIP(host) && !mayConnect(host, allowed)) throw privateAddress();
    const body = JSON.stringify(webhook.payload);
    const headers = { "content-type": "application/json", "user-agent": "Muniment", ...signedHeaders(webhook, body) };
    const options = { method: "POST", headers, signal, agent: false, lookup: guardedLookup(allowed) };
    (url.protocol === "https:" ? https : http)
      .request(url, options, (response) => {
        resolve(response.statusCode ?? 0);
        response.destroy();
      })
      .on("error", reject)
      // An answer that switches protocols closes the request with neither a response nor an error.
      .on("close", () => reject(new Error("The connection closed without an answer.")))
      .end(body);
  });
}

function outcomeOf(status: number): Outcome {
  const reason = `The receiver answered ${`${status} ${http.STATUS_CODES[status] ?? ""}`.trim()}.`;
  if (status < 300) return { result: "delivered", reason };
  if (status < 400)
    return { result: "bounced", reason: `${reason} Redirects are not followed: use the final address.` };
  return { result: status >= 500 || TEMPORARY_STATUSES.includes(status) ? "deferred" : "bounced", reason };
}

export async function sendWebhook(webhook: Webhook): Promise<Outcome> {
  const { allowed, seconds } = config().webhooks;
  const signal = AbortSignal.timeout(seconds * 1000);
  try {
    return outcomeOf(await post(webhook, allowed, signal));
  } catch (error) {
    if (isRefusal(error)) return { result: "bounced", reason: error.message };
    if (signal.aborted) return { result: "deferred", reason: `No answer came within ${counted(seconds, "second")}.` };
    const cause = causeOf(error instanceof AggregateError ? error.errors[0] : error);
    return { result: "deferred", reason: `The receiver could not be reached: ${cause}` };
  }
}
