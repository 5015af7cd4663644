import type { Changes } from "./changes";

export const CUTOFFS = ["none", "month", "quarter", "year", "fiscal_year", "academic_year"] as const;
export type Cutoff = (typeof CUTOFFS)[number];

export const ACTIONS = ["review", "destroy", "transfer"] as const;
export type Action = (typeof ACTIONS)[number];

export const POLICY_STATUSES = ["draft", "active", "retired"] as const;
export type PolicyStatus = (typeof POLICY_STATUSES)[number];

export const MOST_CLAUSES = 10;

export type Clause = {
  /** `record_date`, or `event:TYPE`. */
  trigger: string;
  cutoff: Cutoff;
  /** An ISO 8601 period, such as `P7Y`. */
  period: string;
};

export type Rule = { combine: "later" | "earlier"; clauses: Clause[] };

/** The part of a policy that decides what happens to its records, and when. */
export type Terms = { status: PolicyStatus; permanent: boolean; action: Action; rule: Rule | null };

export function eventTypeOf(clause: Pick<Clause, "trigger">): string | null {
  return clause.trigger.startsWith("event:") ? clause.trigger.slice("event:".length) : null;
}

export function eventTypesOf(rule: Rule | null): string[] {
  return [...new Set(rule?.clauses.flatMap((clause) => eventTypeOf(clause) ?? []))];
}

export function usesCalendar(rule: Rule | null): boolean {
  return rule?.clauses.some(({ cutoff }) => cutoff === "fiscal_year" || cutoff === "academic_year") ?? false;
}

/** Whether changes to a policy alter what happens to its records. Retiring it only closes it to new ones. */
export function changesTerms({ status, permanent, action, rule, checkInInterval }: Changes): boolean {
  return (
    Boolean(permanent || action || rule || checkInInterval) || status?.before === "draft" || status?.after === "draft"
  );
}
