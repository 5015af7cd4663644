"use client";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog, DialogForm } from "@/components/ui/dialog";
import { TextAreaField } from "@/components/ui/fields";
import { Stat, StatRow } from "@/components/ui/stat";
import { Loaded } from "@/components/ui/states";
import { api, queries } from "@/lib/client/api";
import type { Hold } from "@/lib/contract/holds";

function ReleaseForm({ id }: { id: string }): ReactNode {
  const preview = useQuery(queries.holds.previewRelease.queryOptions({ input: { id }, gcTime: 0 }));
  return (
    <Loaded query={preview}>
      {({ recordCount, stillHeld, fallingDue }) => (
        <DialogForm
          defaultValues={{ reason: "" }}
          submitLabel="Release hold"
          success="Hold released."
          onSubmit={({ reason }) => api.holds.release({ id, reason })}
        >
          <StatRow>
            <Stat label="In this hold" value={recordCount} />
            <Stat label="Stay under other holds" value={stillHeld} />
            <Stat label="Fall due" value={fallingDue} />
          </StatRow>
          <TextAreaField name="reason" label="Reason" rows={2} />
        </DialogForm>
      )}
    </Loaded>
  );
}

export function ReleaseDialog({ hold }: { hold: Hold }): ReactNode {
  return (
    <Dialog
      trigger={<Button>Release</Button>}
      size="lg"
      title={`Release “${hold.name}”`}
      description="Releasing destroys nothing, and the hold stays on file. It cannot be put back in force."
    >
      <ReleaseForm id={hold.id} />
    </Dialog>
  );
}
