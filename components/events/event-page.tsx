"use client";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { HistoryList } from "@/components/history/history-list";
import { usePolicyOptions } from "@/components/records/choices";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { DateText, InstantText } from "@/components/ui/dates";
import { DescriptionList } from "@/components/ui/description-list";
import { FormDialog } from "@/components/ui/dialog";
import { CheckboxGroupField, TextAreaField, TextField } from "@/components/ui/fields";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { Loaded } from "@/components/ui/states";
import { api, queries } from "@/lib/client/api";
import { useCan } from "@/lib/client/use-me";
import type { EventView } from "@/lib/contract/events";
import { counted } from "@/lib/domain/text";
import { EventFields } from "./event-fields";

function PolicyLimit({ open }: { open: boolean }): ReactNode {
  return (
    <details open={open}>
      <summary className="w-fit font-medium">Limit it to some policies</summary>
      <div className="mt-2 max-h-48 overflow-y-auto rounded-md border p-3">
        <CheckboxGroupField name="policyCodes" label="With none ticked, it reaches all" options={usePolicyOptions()} />
      </div>
    </details>
  );
}

function Actions({ event }: { event: EventView }): ReactNode {
  const { id, typeName, subjectKey, date, policyCodes, version, recordCount } = event;
  return (
    <>
      <FormDialog
        trigger={<Button>Withdraw</Button>}
        title="Withdraw this event"
        description={`It reaches ${counted(recordCount, "record")}. Each then counts from an earlier event of this kind, or has no date until a new one is recorded.`}
        defaultValues={{ reason: "" }}
        submitLabel="Withdraw event"
        success="Event withdrawn."
        onSubmit={({ reason }) => api.events.withdraw({ id, reason })}
      >
        <TextAreaField name="reason" label="Reason" rows={2} />
      </FormDialog>
      <FormDialog
        trigger={<Button variant="primary">Correct</Button>}
        title="Correct this event"
        description="The dates of its records are recalculated at once."
        defaultValues={{ type: typeName, subjectKey, date, policyCodes, version, reason: "" }}
        submitLabel="Save correction"
        success="Event corrected."
        onSubmit={(values) => api.events.correct({ id, ...values })}
      >
        <EventFields />
        {!event.onlyRecordId && (
          <>
            <TextField name="subjectKey" label="Subject key" />
            <PolicyLimit open={policyCodes.length > 0} />
          </>
        )}
        <TextAreaField name="reason" label="Reason" rows={2} />
      </FormDialog>
    </>
  );
}

function Details({ event }: { event: EventView }): ReactNode {
  const { subjectKey, onlyRecordId } = event;
  return (
    <DescriptionList
      items={[
        ["Date", <DateText key="date" value={event.date} />],
        ["Subject key", subjectKey],
        ["Limited to", event.policyCodes.join(", ")],
        [
          "Reaches",
          <span key="reach">
            {counted(event.recordCount, "record")}.{" "}
            <Link
              href={onlyRecordId ? `/records/${onlyRecordId}` : `/records?${new URLSearchParams({ subjectKey })}`}
              className="link"
            >
              {onlyRecordId ? "See the replaced record" : "See all with this subject key"}
            </Link>
          </span>,
        ],
        [
          "Recorded",
          <span key="recorded">
            By {event.recordedBy}, <InstantText value={event.createdAt} />
          </span>,
        ],
        ["Note", event.reason],
      ]}
    />
  );
}

export function EventPage({ id }: { id: string }): ReactNode {
  const manages = useCan("records.admin");
  const query = useQuery(queries.events.get.queryOptions({ input: { id } }));
  return (
    <Loaded page query={query}>
      {(event) => (
        <div className="max-w-3xl space-y-5">
          <PageHeader
            back={{ href: "/events", label: "Events" }}
            title={`${event.typeName}: ${event.subjectKey}`}
            badges={event.withdrawnAt && <Badge>Withdrawn</Badge>}
            actions={manages && !event.withdrawnAt && <Actions event={event} />}
          />
          <Card>
            <Details event={event} />
          </Card>
          <Card title="History">
            <HistoryList of="events" id={id} />
          </Card>
        </div>
      )}
    </Loaded>
  );
}
