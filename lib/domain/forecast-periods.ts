import { addDays, addMonths, type CalendarDate, formatDate } from "./calendar";

export type ForecastPeriod = { label: string; dueFrom: CalendarDate | null; dueTo: CalendarDate | null };

const SPANS = { month: { months: 1, count: 24 }, year: { months: 12, count: 10 } };

/** What is past its date, then each coming month or year, then all that is later: every day is in exactly one. */
export function forecastPeriods(today: CalendarDate, by: keyof typeof SPANS): ForecastPeriod[] {
  const { months, count } = SPANS[by];
  const tomorrow = addDays(today, 1);
  const first = by === "month" ? `${tomorrow.slice(0, 7)}-01` : `${tomorrow.slice(0, 4)}-01-01`;
  const coming = Array.from({ length: count }, (_, index) => {
    const start = addMonths(first, index * months);
    return {
      label: by === "month" ? formatDate(start).slice("1 ".length) : start.slice(0, 4),
      dueFrom: index === 0 ? tomorrow : start,
      dueTo: addDays(addMonths(start, months), -1),
    };
  });
  return [
    { label: "Past its date", dueFrom: null, dueTo: today },
    ...coming,
    { label: "Later", dueFrom: addMonths(first, count * months), dueTo: null },
  ];
}
