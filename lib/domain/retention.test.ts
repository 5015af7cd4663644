import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { addDays, dateInZone } from "./calendar";
import { clauseDates } from "./cutoff";
import { forecastPeriods } from "./forecast-periods";
import { calculateRetention } from "./retention";
import { CUTOFFS } from "./rule";
import { describeTerms } from "./rule-sentence";

const CALENDAR = { fiscalYearEnd: "09-30", academicYearEnd: "06-30" };
const SEEDED = { seed: 2019, numRuns: 500 };

const clause = (period, cutoff = "none", trigger = "record_date") => ({ trigger, cutoff, period });
const until = (date, cutoff, period, calendar = CALENDAR) => clauseDates(date, clause(period, cutoff), calendar).until;

function retention(terms, facts) {
  const blank = { manualUntil: null, manualAcceptedAgainst: null, extendedUntil: null, checkedInOn: null, events: {} };
  return calculateRetention(
    terms && { status: "active", permanent: false, action: "destroy", checkInInterval: null, ...terms },
    { ...blank, recordDate: "2019-03-01", publishedOn: "2019-03-01", ...facts },
    CALENDAR,
  );
}

test.each([
  ["2019-03-01", "none", "P7Y", "2026-03-01"],
  ["2012-02-29", "none", "P3Y", "2015-02-28"],
  ["2025-01-31", "none", "P1M", "2025-02-28"],
  ["2025-07-01", "none", "P2M", "2025-09-01"],
  ["2018-07-20", "none", "P5D", "2018-07-25"],
  ["2023-02-10", "month", "P1Y", "2024-02-29"],
  ["2024-05-10", "quarter", "P2Y", "2026-06-30"],
  ["2019-03-15", "year", "P7Y", "2026-12-31"],
  ["2019-09-30", "fiscal_year", "P6Y", "2025-09-30"],
  ["2019-10-01", "fiscal_year", "P6Y", "2026-09-30"],
  ["2019-07-01", "academic_year", "P1M", "2020-07-31"],
])("%s, cut off by %s, plus %s is kept until %s", (trigger, cutoff, period, expected) => {
  expect(until(trigger, cutoff, period)).toBe(expected);
});

test("a year that ends in mid-month stays on its day, and one that ends with February takes in the leap day", () => {
  expect(until("2019-04-06", "fiscal_year", "P6Y", { ...CALENDAR, fiscalYearEnd: "04-05" })).toBe("2026-04-05");
  expect(until("2024-02-29", "fiscal_year", "P1Y", { ...CALENDAR, fiscalYearEnd: "02-28" })).toBe("2025-02-28");
});

test("an instant is dated in the organization’s zone", () => {
  expect(dateInZone(new Date("2022-12-31T22:00Z"), "Europe/Helsinki")).toBe("2023-01-01");
  expect(dateInZone(new Date("2023-01-01T06:59Z"), "America/Edmonton")).toBe("2022-12-31");
});

describe("for any date, cutoff and period", () => {
  const date = fc.integer({ min: 0, max: 60_000 }).map((days) => addDays("1900-01-01", days));
  const cutoff = fc.constantFrom(...CUTOFFS);
  const months = fc.nat(600);

  test("months agree with an independent calculation", () => {
    const check = (trigger, count) => {
      const [year, month, day] = trigger.split("-").map(Number);
      const lastDay = new Date(Date.UTC(year, month + count, 0));
      lastDay.setUTCDate(Math.min(day, lastDay.getUTCDate()));
      expect(until(trigger, "none", `P${count}M`)).toBe(lastDay.toISOString().slice(0, 10));
    };
    fc.assert(fc.property(date, months, check), SEEDED);
  });

  test("a later trigger, a longer period or a cutoff never gives an earlier date", () => {
    const check = (trigger, days, cut, count) => {
      const base = until(trigger, cut, `P${count}M`);
      expect(until(addDays(trigger, days), cut, `P${count}M`) >= base).toBe(true);
      expect(until(trigger, cut, `P${count + 1}M`) > base).toBe(true);
      expect(base >= until(trigger, "none", `P${count}M`)).toBe(true);
    };
    fc.assert(fc.property(date, fc.nat(400), cutoff, months, check), SEEDED);
  });

  test("after a cutoff, whole months end on a month’s last day", () => {
    const check = (trigger, cut, count) => addDays(until(trigger, cut, `P${count}M`), 1).endsWith("-01");
    fc.assert(fc.property(date, fc.constantFrom(...CUTOFFS.slice(1)), months, check), SEEDED);
  });

  test("every day lies in exactly one period of the forecast", () => {
    const check = (today, days, by) => {
      const day = addDays(today, days);
      const holding = forecastPeriods(today, by).filter(
        ({ dueFrom, dueTo }) => (dueFrom ?? day) <= day && day <= (dueTo ?? day),
      );
      expect(holding).toHaveLength(1);
    };
    fc.assert(fc.property(date, fc.integer({ min: -5, max: 4000 }), fc.constantFrom("month", "year"), check), {
      ...SEEDED,
      numRuns: 100,
    });
  });
});

describe("a rule of several clauses", () => {
  const clauses = [clause("P6Y"), clause("P1Y", "none", "event:closed")];

  test("“later” needs every clause, and “earlier” takes the first that is known", () => {
    const [later, earlier] = [{ rule: { combine: "later", clauses } }, { rule: { combine: "earlier", clauses } }];
    expect(retention(later)).toMatchObject({ retentionUntil: null, undatedBecause: "awaiting_event" });
    expect(retention(later, { events: { closed: "2026-01-10" } }).retentionUntil).toBe("2027-01-10");
    expect(retention(later, { events: { closed: "2020-01-10" } }).retentionUntil).toBe("2025-03-01");
    expect(retention(earlier).retentionUntil).toBe("2025-03-01");
    expect(retention(earlier, { events: { closed: "2020-01-10" } }).retentionUntil).toBe("2021-01-10");
  });

  test("an event before the record’s own date counts from the record’s date", () => {
    const rule = { combine: "later", clauses: clauses.slice(1) };
    expect(retention({ rule }, { events: { closed: "2001-01-01" } }).retentionUntil).toBe("2020-03-01");
  });

  test("reads as a sentence", () => {
    expect(describeTerms({ permanent: false, action: "review", rule: { combine: "later", clauses } })).toBe(
      "Keep until 6 years after the record’s date, or 1 year after the event “Closed”, whichever is later, then review.",
    );
  });
});

describe("manual dates and extensions", () => {
  const rule = { combine: "later", clauses: [clause("P7Y")] };

  test.each([
    [
      "a manual date wins",
      { rule },
      { manualUntil: "2030-01-01" },
      { retentionUntil: "2030-01-01", manualShort: false },
    ],
    [
      "a short one blocks disposal",
      { rule },
      { manualUntil: "2020-01-01" },
      { retentionUntil: "2020-01-01", manualShort: true },
    ],
    ["with no policy it is for review", null, { manualUntil: "2020-01-01" }, { action: "review" }],
    [
      "it gives a permanent record no date",
      { rule: null, permanent: true },
      { manualUntil: "2020-01-01" },
      { retentionUntil: null },
    ],
    [
      "a draft policy makes nothing due",
      { rule, status: "draft" },
      { manualUntil: "2020-01-01" },
      { retentionUntil: null },
    ],
    [
      "an extension is only a floor",
      { rule },
      { extendedUntil: "2021-01-01" },
      { retentionUntil: "2026-03-01", decidedBy: "policy" },
    ],
    [
      "an unknown date stays unknown under it",
      { rule },
      { recordDate: null, extendedUntil: "2021-01-01" },
      { retentionUntil: null },
    ],
  ])("%s", (_, terms, facts, expected) => {
    expect(retention(terms, facts)).toMatchObject(expected);
  });
});
