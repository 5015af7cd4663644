import { Temporal } from "temporal-polyfill";

export const CADENCES = ["at_once", "daily", "weekly", "inbox_only"] as const;
export type Cadence = (typeof CADENCES)[number];

export function minutesFrom(instant: Date, minutes: number): Date {
  return new Date(instant.getTime() + minutes * 60_000);
}

const RETRY_MINUTES = [0.5, 2, 10, 30, 120, 360, 720];

/** When to try again after so many attempts. Null once they are exhausted. */
export function retryAt(now: Date, attempts: number): Date | null {
  const minutes = RETRY_MINUTES[attempts - 1];
  return minutes === undefined ? null : minutesFrom(now, minutes);
}

/** The first time after `now` that a digest goes out. Weekdays run from 1, Monday, to 7. */
export function nextDigestAt(
  now: Date,
  cadence: "daily" | "weekly",
  timeZone: string,
  { digestHour, digestWeekday }: { digestHour: number; digestWeekday: number },
): Date {
  let day = Temporal.Instant.fromEpochMilliseconds(now.getTime()).toZonedDateTimeISO(timeZone).toPlainDate();
  for (; ; day = day.add({ days: 1 })) {
    const at = new Date(day.toZonedDateTime({ timeZone, plainTime: { hour: digestHour } }).epochMilliseconds);
    if (at > now && (cadence === "daily" || day.dayOfWeek === digestWeekday)) return at;
  }
}
