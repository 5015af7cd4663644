"use client";
import type { ReactNode } from "react";
import { usePeopleOptions } from "@/components/batches/people-field";
import { CheckboxField, DateField, SelectField, TextAreaField, TextField } from "@/components/ui/fields";
import { FieldRow } from "@/components/ui/form";
import { useMe } from "@/lib/client/use-me";
import type { Hold } from "@/lib/contract/holds";

export type HoldValues = Pick<Hold, "name" | "reason" | "matterNumber" | "ownerId" | "reviewOn" | "confidential">;

export function useBlankHold(): HoldValues {
  return { name: "", reason: "", matterNumber: null, ownerId: useMe().id, reviewOn: null, confidential: false };
}

export function HoldFields(): ReactNode {
  return (
    <>
      <div className="grid gap-4 sm:grid-cols-[3fr_2fr]">
        <TextField name="name" label="Name" />
        <TextField name="matterNumber" label="Matter number" optional />
      </div>
      <TextAreaField name="reason" label="Reason" rows={2} />
      <FieldRow>
        <SelectField name="ownerId" label="Owner" options={usePeopleOptions("managesHolds")} />
        <DateField name="reviewOn" label="Review on" optional hint="The owner is reminded once." />
      </FieldRow>
      <CheckboxField
        name="confidential"
        label="Confidential"
        hint="Members see only that its records are restricted."
      />
    </>
  );
}
