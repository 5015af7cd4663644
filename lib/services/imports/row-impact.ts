import type { RowImpact } from "@/lib/contract/imports";
import type { CalendarDate } from "@/lib/domain/calendar";
import { movement, type Retention } from "@/lib/domain/retention";

const NO_IMPACT: RowImpact = { later: 0, earlier: 0, unchanged: 0, newlyDue: 0, weakened: 0 };

type Move = { record: { status: string; held?: boolean }; was: Retention | null; willBe: Retention };

/** What one record adds to a row's impact. `was` is null for a new record, whose date does not move but can be past. */
export function impactOfMove(today: CalendarDate, { record, was, willBe }: Move): RowImpact {
  if (record.status === "draft") return NO_IMPACT;
  const isPast = (retention: Retention | null): boolean => (retention?.retentionUntil ?? today) < today;
  const moved = was && movement(was.retentionUntil, willBe.retentionUntil);
  return {
    later: Number(moved === "later"),
    earlier: Number(moved === "earlier"),
    unchanged: Number(moved === "unchanged"),
    newlyDue: Number(record.status === "published" && !record.held && isPast(willBe) && !isPast(was)),
    weakened: 0,
  };
}

/** The sum, or nothing where no record is affected. */
export function sumImpacts(parts: Partial<RowImpact>[]): RowImpact | undefined {
  const sum = { ...NO_IMPACT };
  for (const part of parts) for (const name of Object.keys(sum) as (keyof RowImpact)[]) sum[name] += part[name] ?? 0;
  return Object.values(sum).some(Boolean) ? sum : undefined;
}
