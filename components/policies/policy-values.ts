import { type CustomFieldRow, fromFieldRows, toFieldRows } from "@/components/records/custom-fields";
import type { PolicyContent, PolicyInput } from "@/lib/contract/policies";
import { parsePeriod } from "@/lib/domain/period";
import { eventTypesOf, type Rule } from "@/lib/domain/rule";
import { describeTerms, type EventNames } from "@/lib/domain/rule-sentence";
import { BLANK_CLAUSE } from "./rule-builder";

/** How a series is kept, as the form asks it. */
export type Keeping = "period" | "permanent" | "permanent_then_transfer" | "undecided";

export type PolicyValues = Pick<
  PolicyContent,
  "code" | "title" | "description" | "notes" | "authority" | "citation" | "action" | "checkInInterval"
> & {
  keeping: Keeping;
  rule: Rule;
  draft: boolean;
  fieldRows: CustomFieldRow[];
};

export const hasRule = (keeping: Keeping): boolean => keeping === "period" || keeping === "permanent_then_transfer";

/** The form's terms in words, once they are complete. */
export function sentenceOf({ keeping, rule, action }: PolicyValues, names: EventNames): string | null {
  if (keeping === "permanent") return describeTerms({ permanent: true, action, rule: null });
  const complete = hasRule(keeping) && rule.clauses.every(({ period }) => parsePeriod(period ?? ""));
  return complete ? describeTerms({ permanent: keeping !== "period", action, rule }, names) : null;
}

export function valuesOf(policy?: PolicyContent): PolicyValues {
  const { code = "", title = "", description = null, notes = null, authority = null, citation = null } = policy ?? {};
  return {
    ...{ code, title, description, notes, authority, citation },
    keeping: policy?.permanent
      ? policy.rule
        ? "permanent_then_transfer"
        : "permanent"
      : policy && !policy.rule
        ? "undecided"
        : "period",
    rule: policy?.rule ?? { combine: "later", clauses: [BLANK_CLAUSE] },
    action: policy && !policy.permanent ? policy.action : "review",
    checkInInterval: policy?.checkInInterval ?? null,
    draft: policy?.status === "draft",
    fieldRows: toFieldRows(policy?.customFields),
  };
}

export function inputOf({ keeping, draft, fieldRows, ...values }: PolicyValues, policy?: PolicyContent): PolicyInput {
  const rule = hasRule(keeping) ? values.rule : null;
  const permanent = keeping === "permanent" || keeping === "permanent_then_transfer";
  const inForce = policy?.status === "retired" ? "retired" : "active";
  return {
    ...values,
    rule,
    permanent,
    action: permanent ? "transfer" : values.action,
    checkInInterval: eventTypesOf(rule).length > 0 ? values.checkInInterval : null,
    status: draft || keeping === "undecided" ? "draft" : inForce,
    customFields: fromFieldRows(fieldRows),
  };
}
