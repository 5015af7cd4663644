"use client";
import { useQuery } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import type { Chosen } from "@/components/records/selection";
import { Button } from "@/components/ui/button";
import { Dialog, DialogForm } from "@/components/ui/dialog";
import { ComboboxField, DateField, TextField } from "@/components/ui/fields";
import { FieldRow } from "@/components/ui/form";
import { Loaded } from "@/components/ui/states";
import { api, queries } from "@/lib/client/api";
import { useMe } from "@/lib/client/use-me";
import { invalidField } from "@/lib/domain/errors";
import { matchKey } from "@/lib/domain/match-keys";
import { counted } from "@/lib/domain/text";
import { Exclusions } from "./exclusions";

const METHODS = ["Shredded", "Pulped", "Incinerated", "Securely erased"].map((name) => ({ value: name, label: name }));

function ShreddingFields({ count }: { count: number }): ReactNode {
  return (
    <fieldset className="min-w-0 space-y-3 rounded-lg border p-3.5">
      <legend className="px-1 font-medium">Confirm the destruction of {counted(count, "physical record")}</legend>
      <DateField name="destroyedOn" label="Destroyed on" max={useMe().today} />
      <FieldRow>
        <TextField name="vendor" label="Vendor" />
        <TextField name="witness" label="Or witness" />
      </FieldRow>
    </fieldset>
  );
}

function PurgeForm({ chosen: { selection } }: { chosen: Chosen }): ReactNode {
  const router = useRouter();
  const preview = useQuery(queries.trash.previewPurge.queryOptions({ input: selection, gcTime: 0 }));
  return (
    <Loaded query={preview}>
      {(eligibility) => {
        const { eligible, physical } = eligibility;
        const phrase = `destroy ${eligible}`;
        return (
          <DialogForm
            defaultValues={{ method: "", reason: "", phrase: "", destroyedOn: "", vendor: "", witness: "" }}
            danger
            submitLabel={`Destroy ${counted(eligible, "record")}`}
            submitDisabled={eligible === 0}
            onSubmit={async ({ method, reason, phrase: typed, ...shredding }) => {
              if (matchKey(typed).replaceAll(",", "") !== phrase)
                throw invalidField("phrase", `Type “${phrase}” exactly.`);
              return api.trash.purge({
                ...selection,
                method,
                reason,
                ...(physical > 0 && shredding),
                expectedEligible: eligible,
              });
            }}
            onDone={({ runId }) => router.push(`/runs/${runId}`)}
          >
            <Exclusions eligibility={eligibility} />
            {eligible > 0 && (
              <>
                <ComboboxField
                  name="method"
                  label="Method"
                  options={METHODS}
                  hint="How they are destroyed. Choose one, or type your own."
                />
                {physical > 0 && <ShreddingFields count={physical} />}
                <TextField name="reason" label="Reason" optional />
                <TextField name="phrase" label={`Type “${phrase}” to confirm`} />
                {/* A disabled first submit button keeps Enter in a field from destroying anything. */}
                <button type="submit" disabled hidden />
              </>
            )}
          </DialogForm>
        );
      }}
    </Loaded>
  );
}

export function PurgeDialog({ chosen }: { chosen: Chosen }): ReactNode {
  return (
    <Dialog
      trigger={<Button>Purge</Button>}
      title="Purge from Trash"
      description="This cannot be undone. Their files and details are erased. Each leaves a stub, and the purge ends with a certificate."
    >
      <PurgeForm chosen={chosen} />
    </Dialog>
  );
}
