import type { CalendarDate } from "@/lib/domain/calendar";
import { movement, type Retention } from "@/lib/domain/retention";
import { type Basis, type RecordFacts, retentionOf } from "./basis";

export type Side = [basis: Basis, record: RecordFacts, retention: Retention];

/** A record that awaits an event has no date to compare, so its event is supposed to happen today. */
export function shortensWait(today: CalendarDate, before: Side, after: Side): boolean {
  const until = ([basis, record, { retentionUntil }]: Side): CalendarDate | null =>
    retentionUntil ?? retentionOf(basis, record, today).retentionUntil;
  const [, , { undatedBecause }] = after;
  return undatedBecause === "awaiting_event" && movement(until(before), until(after)) === "earlier";
}
