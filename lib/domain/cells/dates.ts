import { type CalendarDate, dateInZone, EARLIEST_DATE, formatDate, LATEST_DATE } from "@/lib/domain/calendar";
import { type DateParts, readSpellings, type Spelling } from "./date-spellings";

export type DayOrder = "day_first" | "month_first";

export type DateCellOptions = { order?: DayOrder; today: CalendarDate; timeZone: string };

/** `date` is the last day that the cell covers, and `startDate` the first day of a range. */
export type DateCell = { date: CalendarDate; startDate?: CalendarDate; note?: string } | { problem: string };

type Span = { first: CalendarDate; last: CalendarDate };

const INSTANT = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(?:Z|UTC|GMT|([+-]\d\d):?(\d\d)?)$/i;
/** How far ahead a two-digit year may lie. Too late a date only keeps a record longer. */
const YEARS_AHEAD = 20;

function orderOf(spelling: Spelling): DayOrder | "ambiguous" | null {
  if (!("first" in spelling) || spelling.first === spelling.second) return null;
  const { first, second } = spelling;
  if (Math.min(first, second) < 1 || Math.min(first, second) > 12 || Math.max(first, second) > 31) return null;
  return first > 12 ? "day_first" : second > 12 ? "month_first" : "ambiguous";
}

/** What one cell says about the order of day and month in its column. Null where the order makes no difference. */
export function dayOrderEvidence(cell: string): DayOrder | "ambiguous" | null {
  // Every cell of a file comes here, and only one with two numbers in a row can put a day beside a month.
  if (!/\p{N}[^\p{L}\p{N}]+\p{N}/u.test(cell) || /^\d{4}-\d\d-\d\d$/.test(cell)) return null;
  const orders = readSpellings(cell).map(orderOf);
  return orders.find((order) => order && order !== "ambiguous") ?? orders.find(Boolean) ?? null;
}

function inOrder(spelling: Spelling, order: DayOrder | undefined): DateParts {
  if (!("first" in spelling)) return spelling;
  const { year, first, second } = spelling;
  return order === "day_first" ? { year, day: first, month: second } : { year, month: first, day: second };
}

function fullYear(year: string, today: CalendarDate): number {
  if (year.length === 4) return Number(year);
  const latest = Number(today.slice(0, 4)) + YEARS_AHEAD;
  return latest - ((latest - Number(year)) % 100);
}

function spanOf({ year: written, month, day }: DateParts, today: CalendarDate): Span | null {
  const year = fullYear(written, today);
  const lastMonth = month ?? 12;
  const monthLength = new Date(Date.UTC(year, lastMonth, 0)).getUTCDate();
  if (lastMonth < 1 || lastMonth > 12 || day === 0 || (day ?? 1) > monthLength) return null;
  const date = (...parts: number[]): CalendarDate =>
    [String(year).padStart(4, "0"), ...parts.map((part) => String(part).padStart(2, "0"))].join("-");
  const span = { first: date(month ?? 1, day ?? 1), last: date(lastMonth, day ?? monthLength) };
  return span.first < EARLIEST_DATE || span.last > LATEST_DATE ? null : span;
}

/** A time with an offset is an instant, and falls on the date that it does in the organization's zone. */
function readInstant(text: string, options: DateCellOptions): DateCell | null {
  const [, day, time = "", hours = "+00", minutes = "00"] = INSTANT.exec(text) ?? [];
  if (!day) return null;
  const instant = new Date(`${day}T${time}${hours}:${minutes}`);
  const written = readDateCell(day, options);
  if (!written || "problem" in written || Number.isNaN(instant.getTime())) return { problem: noSuchDate(text) };
  // Midnight exactly is how programs write a plain date, and moving it west would start the clock a day early.
  const date = /^[0:.]+$/.test(time) ? day : dateInZone(instant, options.timeZone);
  return date === day ? { date } : { date, note: `"${text}" falls on ${formatDate(date)} in ${options.timeZone}.` };
}

function noSuchDate(text: string): string {
  return `"${text}" is not a date on the calendar.`;
}

/** 2011-12 is read as December, but is also how a fiscal year is written. */
function twoYearsWarning(text: string): string {
  const [, year, month] = /^(\d{4})\D(\d\d)$/.exec(text) ?? [];
  const next = Number(year) + 1;
  return next % 100 === Number(month) ? ` If it means two years, write ${year}-${next}.` : "";
}

function notADate(text: string): string {
  if (/^\d{5}(\.\d+)?$/.test(text)) {
    return `"${text}" is a number, not a date. If a spreadsheet stored it, format the column as dates and save again.`;
  }
  return `"${text}" is not a date that can be read. Write it with its full year, such as 2019-03-15 or 15 Mar 2019.`;
}

/** Reads a date, a partial date or a range. A blank cell gives null, and an ambiguous one is never guessed. */
export function readDateCell(cell: string, options: DateCellOptions): DateCell | null {
  const text = cell.trim();
  if (!text) return null;
  const instant = readInstant(text, options);
  if (instant) return instant;
  const spellings = readSpellings(text);
  if (spellings.length === 0) return { problem: notADate(text) };

  const evidence = dayOrderEvidence(text);
  const order = options.order ?? evidence ?? undefined;
  if (order === "ambiguous") {
    return { problem: `"${text}" could have the day or the month first. Say which this column uses.` };
  }
  if (evidence && evidence !== "ambiguous" && evidence !== order) {
    const [column, here] = order === "day_first" ? ["day", "month"] : ["month", "day"];
    return { problem: `"${text}" has the ${here} first, but this column is read with the ${column} first.` };
  }
  const spans = spellings.map((spelling) => spanOf(inOrder(spelling, order), options.today));
  const [start, end] = [spans[0], spans.at(-1)];
  if (!start || !end) return { problem: noSuchDate(text) };
  if (start.first > end.last) return { problem: `"${text}" ends before it starts.` };

  const date = end.last;
  const note = (): string => `"${text}" counts from its last day, ${formatDate(date)}.`;
  if (spans.length > 1) return { date, startDate: start.first, note: note() };
  if (start.first !== date) return { date, note: note() + twoYearsWarning(text) };
  // 19 is plainly 2019, but 31 in a box list could be either century.
  const isInDoubt = spellings[0]?.year.length === 2 && (date > options.today || date < "2000");
  return isInDoubt ? { date, note: `"${text}" is read as ${formatDate(date)}.` } : { date };
}
