import { addDays, type CalendarDate } from "@/lib/domain/calendar";
import type { Scope, WriteScope } from "@/lib/services/scope";
import { historyClass, readValue, writeValue } from "./key-values";

// Kept apart from runs, which are pruned sooner and which the short cycle does not leave.

export type Counts = Record<string, number>;

const EVER = "removed-ever";
const ON_DAY = "removed-on/";

export const dailyCounts = historyClass({
  name: "daily_counts",
  title: "Daily counts of removed rows",
  prefix: ON_DAY,
  days: 90,
});

export async function countRemoval(scope: WriteScope, className: string, removed: number): Promise<void> {
  for (const key of [EVER, `${ON_DAY}${scope.today}`]) {
    const counts = await readValue<Counts>(scope, key);
    await writeValue(scope, key, { ...counts, [className]: (counts?.[className] ?? 0) + removed });
  }
}

export async function removedEver(scope: Scope): Promise<Counts> {
  return (await readValue<Counts>(scope, EVER)) ?? {};
}

/** Over the last `days`, today included. */
export async function removedLately({ tx, today }: Scope, days: number): Promise<Counts> {
  const dates: CalendarDate[] = Array.from({ length: days }, (_, back) => addDays(today, -back));
  const rows = await tx.$queryRaw<{ name: string; removed: number }[]>`
    SELECT name, sum(removed::int)::int AS removed FROM key_values, jsonb_each_text(value) AS counts(name, removed)
    WHERE key = ANY(${dates.map((date) => `${ON_DAY}${date}`)}::text[]) GROUP BY name`;
  return Object.fromEntries(rows.map(({ name, removed }) => [name, removed]));
}
