"use client";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { ChangeList } from "@/components/history/change-list";
import { ConfirmChange } from "@/components/policies/confirm-change";
import { usePreview } from "@/components/policies/use-preview";
import { RunBanner, useShowRun } from "@/components/runs/run-banner";
import { Card } from "@/components/ui/card";
import { Dialog } from "@/components/ui/dialog";
import { CheckboxField, TextField } from "@/components/ui/fields";
import { FieldRow, Form } from "@/components/ui/form";
import { PageHeader } from "@/components/ui/page-header";
import { api } from "@/lib/client/api";
import { useCan, useMe } from "@/lib/client/use-me";
import type { Settings } from "@/lib/contract/settings";
import { changesBetween } from "@/lib/domain/changes";
import { TimeZoneField, YearEndField } from "./calendar-fields";

function YearEndDialog({ settings, onClose }: { settings: Partial<Settings>; onClose: () => void }): ReactNode {
  const { organization } = useMe();
  const preview = usePreview("settings", api.settings.preview, settings);
  const showRun = useShowRun();
  return (
    <Dialog
      open
      onOpenChange={onClose}
      size="lg"
      title="Change the year end"
      description="Dates that are cut off at a year end are recalculated."
    >
      <ChangeList changes={changesBetween<Settings>(organization, settings)} />
      <ConfirmChange
        preview={preview}
        submitLabel="Save settings"
        onSubmit={(confirmation) => api.settings.change({ ...settings, ...confirmation })}
        onDone={showRun}
      />
    </Dialog>
  );
}

export function SettingsPage(): ReactNode {
  const { id: _, ...present } = useMe().organization;
  const [proposed, setProposed] = useState<Partial<Settings> | null>(null);
  const administers = useCan("admin");

  async function save(values: Settings): Promise<void> {
    const changes = changesBetween(present, values);
    if (changes.fiscalYearEnd || changes.academicYearEnd) {
      await api.settings.preview({ ...values, limit: 1 });
      return setProposed(values);
    }
    await api.settings.change(values);
    toast.success("Settings saved.");
  }

  return (
    <div className="max-w-3xl space-y-5">
      <PageHeader title="Settings" />
      <RunBanner />
      <Form defaultValues={present} onSubmit={save} submitLabel={administers ? "Save settings" : undefined}>
        <fieldset disabled={!administers} className="min-w-0 space-y-4">
          <Card title="Organization" className="space-y-4">
            <TextField name="name" label="Name" />
            <TimeZoneField
              name="timeZone"
              label="Time zone"
              hint="Decides when a day ends, and so when a record falls due."
            />
            <FieldRow>
              <YearEndField name="fiscalYearEnd" label="Fiscal year ends" />
              <YearEndField name="academicYearEnd" label="Academic year ends" />
            </FieldRow>
          </Card>
          <Card title="Disposition" className="space-y-4">
            <TextField
              name="trashDays"
              type="number"
              min={0}
              label="Days in Trash"
              className="control block max-w-28"
              hint="How long a record waits in Trash before a person may purge it."
            />
            <CheckboxField
              name="reviewRequired"
              label="Require an approved review"
              hint="Records then reach Trash only through a batch that its reviewers have approved."
            />
          </Card>
        </fieldset>
      </Form>
      {proposed && <YearEndDialog settings={proposed} onClose={() => setProposed(null)} />}
    </div>
  );
}
