"use client";
import type { ReactNode } from "react";
import type { Chosen } from "@/components/records/selection";
import { FormDialog, type Opener } from "@/components/ui/dialog";
import { TextAreaField } from "@/components/ui/fields";
import { api } from "@/lib/client/api";
import { counted } from "@/lib/domain/text";

type Props = Opener & { hold: { id: string; name: string }; chosen: Chosen };

export function RemoveFromHoldDialog({ hold, chosen, ...opener }: Props): ReactNode {
  return (
    <FormDialog
      {...opener}
      title={`Remove from “${hold.name}”`}
      description="A record that is under no other hold falls due if its date has passed. Nothing is destroyed."
      defaultValues={{ reason: "" }}
      submitLabel={`Remove ${counted(chosen.count, "record")}`}
      onSubmit={({ reason }) => api.holds.removeRecords({ id: hold.id, reason, ...chosen.selection })}
      success={({ removed }) => `Removed ${counted(removed, "record")} from the hold.`}
      onDone={chosen.clear}
    >
      <TextAreaField name="reason" label="Reason" rows={2} />
    </FormDialog>
  );
}
