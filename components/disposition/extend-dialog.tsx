"use client";
import type { ReactNode } from "react";
import { useFormContext } from "react-hook-form";
import type { Chosen } from "@/components/records/selection";
import { useShowRun } from "@/components/runs/run-banner";
import { Button } from "@/components/ui/button";
import { FormDialog, type Opener } from "@/components/ui/dialog";
import { DateField, TextAreaField } from "@/components/ui/fields";
import { api } from "@/lib/client/api";
import { useMe } from "@/lib/client/use-me";
import { addMonths } from "@/lib/domain/calendar";
import { counted } from "@/lib/domain/text";

export function ExtendFields(): ReactNode {
  const { today } = useMe();
  const { setValue } = useFormContext();
  return (
    <>
      <DateField name="until" label="Keep until" min={today} hint="An extension can only be made longer afterwards." />
      <div className="flex flex-wrap gap-2">
        {[1, 2, 5].map((years) => (
          <Button key={years} size="sm" onClick={() => setValue("until", addMonths(today, years * 12))}>
            {counted(years, "year")} from today
          </Button>
        ))}
      </div>
      <TextAreaField name="reason" label="Reason" rows={2} />
    </>
  );
}

export function ExtendDialog({ chosen, ...opener }: Opener & { chosen: Chosen }): ReactNode {
  const showRun = useShowRun();
  return (
    <FormDialog
      {...opener}
      title="Extend retention"
      defaultValues={{ until: "", reason: "" }}
      submitLabel={`Extend ${counted(chosen.count, "record")}`}
      onSubmit={(values) => api.disposition.extend({ ...chosen.selection, ...values })}
      onDone={(run) => {
        showRun(run);
        chosen.clear?.();
      }}
    >
      <ExtendFields />
    </FormDialog>
  );
}
