"use client";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Deadline } from "@/components/batches/batch-columns";
import { PeopleField, usePeopleOptions } from "@/components/batches/people-field";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { InstantText } from "@/components/ui/dates";
import { FormDialog } from "@/components/ui/dialog";
import { TextAreaField } from "@/components/ui/fields";
import { Loaded } from "@/components/ui/states";
import { api, queries } from "@/lib/client/api";
import { useAction } from "@/lib/client/use-action";
import type { Hold } from "@/lib/contract/holds";
import { counted } from "@/lib/domain/text";

function Actions({ hold: { id, custodianIds, notice, confidential, unacknowledged } }: { hold: Hold }): ReactNode {
  const remind = useAction(
    () => api.holds.remind({ id }),
    ({ reminded }) => `Reminded ${counted(reminded, "custodian")}.`,
  );
  return (
    <>
      {unacknowledged > 0 && (
        <Button size="sm" busy={remind.isPending} onClick={() => remind.mutate()}>
          Remind
        </Button>
      )}
      <FormDialog
        trigger={<Button size="sm">Choose custodians</Button>}
        title="Custodians"
        description="They get the notice in their inbox, and have a week to acknowledge it."
        defaultValues={{ custodianIds, notice }}
        submitLabel="Save and send"
        onSubmit={(values) => api.holds.edit({ id, ...values })}
      >
        <PeopleField name="custodianIds" label="People" options={usePeopleOptions()} />
        <TextAreaField
          name="notice"
          label="Notice"
          rows={5}
          optional
          hint={`What to preserve. Changing it sends it to everyone again.${confidential ? " This text is all that they see of a confidential hold." : ""}`}
        />
      </FormDialog>
    </>
  );
}

export function HoldCustodians({ hold, editable }: { hold: Hold; editable: boolean }): ReactNode {
  const query = useQuery(queries.holds.custodians.queryOptions({ input: { id: hold.id } }));
  return (
    <Card title="Custodians" actions={editable && <Actions hold={hold} />}>
      {hold.custodianIds.length === 0 && <p className="text-muted">Nobody has been sent a notice of this hold.</p>}
      <Loaded query={query}>
        {({ items }) => (
          <ul className="space-y-2 empty:hidden">
            {items.map(({ id, name, acknowledgedAt, dueOn }) => (
              <li key={id} className="flex flex-wrap items-center gap-x-2">
                <span className="mr-auto font-medium">{name}</span>
                <span className="text-[13px] text-muted">
                  {acknowledgedAt ? (
                    <InstantText value={acknowledgedAt} />
                  ) : (
                    <>
                      Due <Deadline date={dueOn} />
                    </>
                  )}
                </span>
                {acknowledgedAt ? (
                  <Badge tone="success">Acknowledged</Badge>
                ) : (
                  <Badge tone="warning">Not acknowledged</Badge>
                )}
              </li>
            ))}
          </ul>
        )}
      </Loaded>
    </Card>
  );
}
