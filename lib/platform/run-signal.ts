import { EventEmitter } from "node:events";
import { shared } from "./shared";

/** Tells this process's runner that an organization has a new run or delivery, so that it need not wait for the next tick. */
export const runSignal: EventEmitter<{ queued: [organizationId: string]; posted: [organizationId: string] }> = shared(
  "run-signal",
  () => new EventEmitter(),
);
