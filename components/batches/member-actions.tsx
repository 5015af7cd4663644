"use client";
import type { ReactNode } from "react";
import { ExtendFields } from "@/components/disposition/extend-dialog";
import { HoldDialog } from "@/components/holds/hold-dialog";
import { usePolicyOptions } from "@/components/records/choices";
import type { Chosen } from "@/components/records/selection";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { ComboboxField, TextAreaField } from "@/components/ui/fields";
import { api } from "@/lib/client/api";
import { useCan } from "@/lib/client/use-me";
import type { Batch, BatchException } from "@/lib/contract/batches";
import { counted } from "@/lib/domain/text";

type Values = Pick<BatchException, "reason" | "until" | "policyCode">;
type StepProps = {
  label: string;
  description: string;
  chosen: Chosen;
  act: (values: Values) => Promise<Batch>;
  children?: ReactNode;
};

const REASON = <TextAreaField name="reason" label="Reason" rows={2} />;

function Step({ label, description, chosen, act, children = REASON }: StepProps): ReactNode {
  return (
    <FormDialog<Values, Batch>
      trigger={<Button>{label}</Button>}
      title={label}
      description={description}
      defaultValues={{ reason: "" }}
      submitLabel={`Confirm for ${counted(chosen.count, "record")}`}
      onSubmit={act}
      onDone={chosen.clear}
    >
      {children}
    </FormDialog>
  );
}

function Exceptions({ id, chosen }: { id: string; chosen: Chosen }): ReactNode {
  const policies = usePolicyOptions({ forFiling: true });
  const except = (exception: BatchException["exception"]) => (values: Values) =>
    api.batches.except({ id, exception, ...chosen.selection, ...values });
  return (
    <>
      <Step
        label="Keep longer"
        description="They leave this batch, and fall due again after the date."
        chosen={chosen}
        act={except("keep")}
      >
        <ExtendFields />
      </Step>
      <Step
        label="Reclassify"
        description="They leave this batch, and take their date from the new policy."
        chosen={chosen}
        act={except("reclassify")}
      >
        <ComboboxField name="policyCode" label="Policy" options={policies} />
        {REASON}
      </Step>
      <Step
        label="Ask for a hold"
        description="They are kept until counsel places a hold or declines."
        chosen={chosen}
        act={except("ask_for_hold")}
      />
    </>
  );
}

/** What each person can do with records selected in a batch. `requests` says that they await counsel's answer. */
export function MemberActions({
  batch: { id, waitsForMe },
  chosen,
  requests,
}: {
  batch: Batch;
  chosen: Chosen;
  requests: boolean;
}): ReactNode {
  const [manages, holds] = [useCan("records.admin"), useCan("holds.manage")];
  const { selection } = chosen;
  return (
    <>
      {waitsForMe && !requests && <Exceptions id={id} chosen={chosen} />}
      {manages && !requests && (
        <Step
          label="Take out"
          description="They go back to the list of what is due."
          chosen={chosen}
          act={({ reason }) => api.batches.removeRecords({ id, reason, ...selection })}
        />
      )}
      {holds && requests && (
        <Step
          label="Decline"
          description="They go back to the list of what is due."
          chosen={chosen}
          act={({ reason }) => api.batches.declineHold({ id, reason, ...selection })}
        />
      )}
      {holds && <HoldDialog chosen={chosen} trigger={<Button>Hold</Button>} />}
    </>
  );
}
