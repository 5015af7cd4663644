import { Temporal } from "temporal-polyfill";

/** A calendar date, `YYYY-MM-DD`. Such strings sort and compare as their dates do. */
export type CalendarDate = string;
/** The last day of a fiscal or academic year, `MM-DD`. */
export type YearEnd = string;

export type Calendar = { fiscalYearEnd: YearEnd; academicYearEnd: YearEnd };

/** Bounds on dates that people enter. A year outside them is a typing slip, and an early one would make a record due. */
export const EARLIEST_DATE: CalendarDate = "1000-01-01";
export const LATEST_DATE: CalendarDate = "2999-12-31";

export const MONTH_NAMES = [
  "January",
  "February",
  "March",
  "April",
  "May",
  "June",
  "July",
  "August",
  "September",
  "October",
  "November",
  "December",
] as const;

export function dateInZone(instant: Date, timeZone: string): CalendarDate {
  return Temporal.Instant.fromEpochMilliseconds(instant.getTime())
    .toZonedDateTimeISO(timeZone)
    .toPlainDate()
    .toString();
}

/** Takes a date as it is, and an instant as the date it falls on in the zone. */
export function toCalendarDate(dateOrInstant: string, timeZone: string): CalendarDate {
  return dateOrInstant.includes("T") ? dateInZone(new Date(dateOrInstant), timeZone) : dateOrInstant;
}

export function startOfDay(date: CalendarDate, timeZone: string): Date {
  return new Date(Temporal.PlainDate.from(date).toZonedDateTime(timeZone).epochMilliseconds);
}

export function addDays(date: CalendarDate, days: number): CalendarDate {
  return Temporal.PlainDate.from(date).add({ days }).toString();
}

export function addMonths(date: CalendarDate, months: number): CalendarDate {
  return Temporal.PlainDate.from(date).add({ months }).toString();
}

export function endOfMonth(date: CalendarDate): CalendarDate {
  return Temporal.PlainDate.from(date).with({ day: 31 }).toString();
}

export function daysBetween(from: CalendarDate, to: CalendarDate): number {
  return Temporal.PlainDate.from(from).until(to).days;
}

export function laterOf(a: CalendarDate, b: CalendarDate): CalendarDate {
  return a > b ? a : b;
}

export function isTimeZone(name: string): boolean {
  try {
    new Intl.DateTimeFormat("en", { timeZone: name });
    return true;
  } catch {
    return false;
  }
}

/** "25 Dec 2026": no reader can take the day for the month. */
export function formatDate(date: CalendarDate): string {
  const [year, month, day] = date.split("-").map(Number);
  return `${day} ${MONTH_NAMES[(month ?? 1) - 1]?.slice(0, 3)} ${year}`;
}

/** "25 Dec 2026, 14:05", in the zone. */
export function formatInstant(instant: string, timeZone: string): string {
  const local = Temporal.Instant.from(instant).toZonedDateTimeISO(timeZone);
  return `${formatDate(local.toPlainDate().toString())}, ${local.toPlainTime().toString({ smallestUnit: "minute" })}`;
}

/** "30 September". */
export function formatYearEnd(yearEnd: YearEnd): string {
  const [month, day] = yearEnd.split("-").map(Number);
  return `${day} ${MONTH_NAMES[(month ?? 1) - 1]}`;
}
