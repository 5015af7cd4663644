"use client";
import type { ReactNode } from "react";
import { ImpactSummary } from "@/components/policies/impact-summary";
import type { Preview } from "@/components/policies/use-preview";
import { Callout } from "@/components/ui/callout";
import { CheckboxGroupField } from "@/components/ui/fields";
import { Loaded } from "@/components/ui/states";
import type { EventPreview } from "@/lib/contract/events";
import { counted } from "@/lib/domain/text";

/** What an event would reach, with the offer to limit it where that spans policies. */
export function EventReach({ preview, limited }: { preview: Preview<EventPreview>; limited: boolean }): ReactNode {
  return (
    <Loaded query={preview}>
      {(reach) => (
        <>
          <p role="status" className="font-medium">
            {reach.subjectCount === 1 ? "This event reaches" : `${counted(reach.subjectCount, "event")} reach`}{" "}
            {counted(reach.matched, "record")}
            {reach.policies.length === 1 && `, under ${reach.policies[0]?.code}`}.
          </p>
          {(reach.policies.length > 1 || limited) && (
            <CheckboxGroupField
              name="policyCodes"
              label="Limit it to some policies"
              hint="The same number can mean different things in different series. With none ticked, it reaches all."
              options={reach.policies.map(({ code, title, count }) => ({
                value: code,
                label: `${code} · ${title} (${counted(count, "record")})`,
              }))}
            />
          )}
          {reach.unmatchedKeys.length > 0 && (
            <Callout
              tone="warning"
              title={`${counted(reach.unmatchedKeys.length, "subject key has", "subject keys have")} no record that counts from this event`}
            >
              <p className="max-h-24 overflow-y-auto">{reach.unmatchedKeys.join(", ")}</p>
              <p>Check for a slip. The event is still recorded, and reaches records that are filed later.</p>
            </Callout>
          )}
          {reach.matched > 0 && <ImpactSummary impact={reach} onCursor={preview.onCursor} />}
        </>
      )}
    </Loaded>
  );
}
