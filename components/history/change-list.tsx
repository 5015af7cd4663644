"use client";
import type { ReactNode } from "react";
import { useEventNames } from "@/components/events/use-event-names";
import { formatDate, formatYearEnd } from "@/lib/domain/calendar";
import type { Changes } from "@/lib/domain/changes";
import { describePeriod } from "@/lib/domain/period";
import type { Rule } from "@/lib/domain/rule";
import { describeRule, type EventNames } from "@/lib/domain/rule-sentence";
import { capitalize } from "@/lib/domain/text";

const FIELD_NAMES: Record<string, string> = {
  retentionUntil: "Keep until",
  manualUntil: "Manual date",
  policyCode: "Policy",
  policyCodes: "Limited to",
  typeName: "Event",
  checkInInterval: "Check-in interval",
  wordingProblem: "To review",
  notes: "Notes for reviewers",
};

const DATE_FIELDS = ["retentionUntil", "manualUntil", "recordDate", "startDate", "closingDate", "date", "reviewOn"];

function fieldName(field: string): string {
  return FIELD_NAMES[field] ?? capitalize(field.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`));
}

function inWords(field: string, value: unknown, names: EventNames): string {
  if (value === null || value === undefined) return "";
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (field === "rule") return describeRule(value as Rule, names);
  if (Array.isArray(value)) return value.join(", ");
  if (typeof value === "object")
    return Object.entries(value)
      .map((pair) => pair.join(": "))
      .join("; ");
  const text = String(value);
  if (DATE_FIELDS.includes(field)) return formatDate(text);
  if (field === "checkInInterval") return describePeriod(text);
  if (field.endsWith("YearEnd")) return formatYearEnd(text);
  return ["status", "action", "medium"].includes(field) ? capitalize(text) : text;
}

/** Each changed field, with its old value struck through beside its new one. */
export function ChangeList({ changes }: { changes: Changes }): ReactNode {
  const names = useEventNames();
  return (
    <dl className="space-y-1 text-[13px] empty:hidden">
      {Object.entries(changes).map(([field, change]) => {
        const [before, after] = [inWords(field, change.before, names), inWords(field, change.after, names)];
        return (
          <div key={field} className="grid grid-cols-[7.5rem_1fr] gap-x-3">
            <dt className="text-muted">{fieldName(field)}</dt>
            <dd className="min-w-0 whitespace-pre-line">
              {before && (
                <>
                  <del className="text-muted">{before}</del> →{" "}
                </>
              )}
              {after || "None"}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}
