/** How one attempt ended. `deferred` may succeed later; `bounced` is a refusal that trying again would not change. */
export type Outcome = { result: "delivered" | "deferred" | "bounced"; reason: string };
