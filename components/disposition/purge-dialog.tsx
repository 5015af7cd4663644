"use client";
import { useQuery } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import type { Chosen } from "@/components/records/selection";
import { Button } from "@/components/ui/button";
import { Dialog, DialogForm } from "@/components/ui/dialog";
import { ComboboxField, TextField } from "@/components/ui/fields";
import { Loaded } from "@/components/ui/states";
import { api, queries } from "@/lib/client/api";
import { invalidField } from "@/lib/domain/errors";
import { matchKey } from "@/lib/domain/match-keys";
import { counted } from "@/lib/domain/text";
import { Exclusions } from "./exclusions";

const METHODS = ["Shredded", "Pulped", "Incinerated", "Securely erased"].map((name) => ({ value: name, label: name }));

function PurgeForm({ chosen: { selection } }: { chosen: Chosen }): ReactNode {
  const router = useRouter();
  const preview = useQuery(queries.trash.previewPurge.queryOptions({ input: selection, gcTime: 0 }));
  return (
    <Loaded query={preview}>
      {(eligibility) => {
        const { eligible } = eligibility;
        const phrase = `destroy ${eligible}`;
        return (
          <DialogForm
            defaultValues={{ method: "", reason: "", phrase: "" }}
            danger
            submitLabel={`Destroy ${counted(eligible, "record")}`}
            submitDisabled={eligible === 0}
            onSubmit={async ({ method, reason, phrase: typed }) => {
              if (matchKey(typed).replaceAll(",", "") !== phrase)
                throw invalidField("phrase", `Type “${phrase}” exactly.`);
              return api.trash.purge({ ...selection, method, reason, expectedEligible: eligible });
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
      description="This cannot be undone. Each record leaves a stub with its reference, title, policy and dates."
    >
      <PurgeForm chosen={chosen} />
    </Dialog>
  );
}
