"use client";
import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { DialogForm } from "@/components/ui/dialog";
import { CheckboxField, TextAreaField } from "@/components/ui/fields";
import { Loaded } from "@/components/ui/states";
import type { Impact } from "@/lib/contract/impact";
import { invalidField } from "@/lib/domain/errors";
import { counted } from "@/lib/domain/text";
import { ImpactSummary } from "./impact-summary";
import type { Preview } from "./use-preview";

export type Confirmation = { reason: string; confirmShortening: boolean };

type Props<Result> = {
  preview: Preview<Impact>;
  submitLabel: string;
  /** False where the change cannot touch retention, so that there are no figures to show and a reason is optional. */
  affectsDates?: boolean;
  onSubmit: (confirmation: Confirmation) => Promise<Result>;
  onDone: (result: Result) => void;
};

const shortened = ({ weakened, shorterWait }: Impact): number => weakened + shorterWait;

/** The last step of any change that can move dates: its effect, a reason, and a tick where it shortens retention. */
export function ConfirmChange<Result>({ preview, affectsDates = true, onSubmit, ...form }: Props<Result>): ReactNode {
  return (
    <Loaded query={preview}>
      {(impact) => (
        <DialogForm
          {...form}
          defaultValues={{ reason: "", confirmShortening: false }}
          onSubmit={async (confirmation) => {
            if (shortened(impact) > 0 && !confirmation.confirmShortening) {
              throw invalidField("confirmShortening", "Tick this to go on.");
            }
            return onSubmit(confirmation);
          }}
        >
          {affectsDates && <ImpactSummary impact={impact} onCursor={preview.onCursor} />}
          <TextAreaField name="reason" label="Reason" rows={2} optional={!affectsDates} />
          {shortened(impact) > 0 && (
            <Callout tone="warning" title={`${counted(shortened(impact), "record")} would be kept for less time`}>
              {impact.shorterWait > 0 && (
                <p>For {counted(impact.shorterWait, "record")}, the shorter time starts with an event still to come.</p>
              )}
              <p>Saving destroys nothing: records that fall due still wait for a person’s decision.</p>
              <CheckboxField name="confirmShortening" label="I confirm the shorter retention" />
            </Callout>
          )}
        </DialogForm>
      )}
    </Loaded>
  );
}
