import { describePeriod } from "./period";
import { type Action, type Clause, type Cutoff, eventTypeOf, type Rule, type Terms } from "./rule";
import { capitalize } from "./text";

/** The organization's names for its event types, by key. */
export type EventNames = Record<string, string>;

/** The event types that every organization starts with. */
export const STANDARD_EVENT_TYPES: EventNames = {
  closed: "Closed",
  superseded: "Superseded",
  separation: "Separation",
  no_longer_needed: "No longer needed",
};

export const CUTOFF_NAMES: Record<Exclude<Cutoff, "none">, string> = {
  month: "month",
  quarter: "quarter",
  year: "calendar year",
  fiscal_year: "fiscal year",
  academic_year: "academic year",
};

export const ACTION_NAMES: Record<Action, string> = { review: "Review", destroy: "Destroy", transfer: "Transfer" };

export function eventName(type: string, names: EventNames = {}): string {
  return (Object.hasOwn(names, type) && names[type]) || capitalize(type.replaceAll("_", " "));
}

/** "7 years after the end of the fiscal year", "3 years after the event “Closed”". */
export function describeClause(clause: Clause, names?: EventNames): string {
  const type = eventTypeOf(clause);
  const trigger = type === null ? "the record’s date" : `the event “${eventName(type, names)}”`;
  const start =
    clause.cutoff === "none"
      ? trigger
      : `the end of the ${CUTOFF_NAMES[clause.cutoff]}${type === null ? "" : ` of ${trigger}`}`;
  const period = describePeriod(clause.period);
  return period ? `${period} after ${start}` : start;
}

export function describeRule(rule: Rule, names?: EventNames): string {
  const clauses = rule.clauses.map((clause) => describeClause(clause, names));
  if (clauses.length === 1) return clauses.join("");
  const superlative = rule.combine === "later" ? "latest" : "earliest";
  return `${clauses.join(", or ")}, whichever is ${clauses.length > 2 ? superlative : rule.combine}`;
}

/** A policy as one sentence: "Keep until 7 years after the end of the fiscal year, then destroy." */
export function describeTerms({ permanent, action, rule }: Omit<Terms, "status">, names?: EventNames): string {
  if (!rule) return permanent ? "Keep permanently." : "No rule yet, so nothing falls due.";
  return permanent
    ? `Keep permanently. Transfer to the archive after keeping until ${describeRule(rule, names)}.`
    : `Keep until ${describeRule(rule, names)}, then ${action}.`;
}
