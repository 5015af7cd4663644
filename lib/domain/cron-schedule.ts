import { CronExpressionParser } from "cron-parser";
import cronstrue from "cronstrue";

// Five-field cron schedules, in UTC.

export function nextOccurrence(schedule: string, after: Date): Date {
  return CronExpressionParser.parse(schedule, { currentDate: after, tz: "UTC" }).next().toDate();
}

/** The latest occurrence at or before `now`. */
export function lastOccurrence(schedule: string, now: Date): Date {
  const nextSecond = new Date(Math.floor(now.getTime() / 1000) * 1000 + 1000);
  return CronExpressionParser.parse(schedule, { currentDate: nextSecond, tz: "UTC" }).prev().toDate();
}

export function scheduleInWords(schedule: string): string {
  return `${cronstrue.toString(schedule, { use24HourTimeFormat: true, verbose: true })} (UTC)`;
}

/** Whether it has five fields, comes round, and can be put into words. */
export function isSchedule(schedule: string): boolean {
  // The parser reads H as a time picked at random, which would differ at every tick.
  if (schedule.split(/\s+/).length !== 5 || /\bH\b/i.test(schedule)) return false;
  try {
    lastOccurrence(schedule, nextOccurrence(schedule, new Date(0)));
    scheduleInWords(schedule);
    return true;
  } catch {
    return false;
  }
}
