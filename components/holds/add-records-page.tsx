"use client";
import { useQuery } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { REGISTER_COLUMNS } from "@/components/records/record-columns";
import { RecordFilters, useRecordList } from "@/components/records/record-filters";
import { type Chosen, chosenIn } from "@/components/records/selection";
import { Button } from "@/components/ui/button";
import { DataGrid } from "@/components/ui/data-grid";
import { FormDialog } from "@/components/ui/dialog";
import { TextAreaField } from "@/components/ui/fields";
import { PageHeader } from "@/components/ui/page-header";
import { Loaded } from "@/components/ui/states";
import { api, queries } from "@/lib/client/api";
import type { Hold } from "@/lib/contract/holds";
import { counted } from "@/lib/domain/text";

function AddDialog({ hold, chosen }: { hold: Hold; chosen: Chosen }): ReactNode {
  const router = useRouter();
  return (
    <FormDialog
      trigger={<Button variant="primary">Add to hold</Button>}
      title={`Add to “${hold.name}”`}
      defaultValues={{ reason: "" }}
      submitLabel={`Hold ${counted(chosen.count, "record")}`}
      onSubmit={({ reason }) => api.holds.addRecords({ id: hold.id, reason, ...chosen.selection })}
      success={({ added }) =>
        `Added ${counted(added, "record")}.${added < chosen.count ? " The others were already in the hold, or destroyed." : ""}`
      }
      onDone={() => router.push(`/holds/${hold.id}`)}
    >
      <TextAreaField name="reason" label="Reason" rows={2} optional />
    </FormDialog>
  );
}

export function AddRecordsPage({ id }: { id: string }): ReactNode {
  const list = useRecordList();
  const holdQuery = useQuery(queries.holds.get.queryOptions({ input: { id } }));
  const query = useQuery(queries.records.list.queryOptions({ input: list.input }));
  return (
    <Loaded page query={holdQuery}>
      {(hold) => (
        <>
          <PageHeader
            back={{ href: `/holds/${id}`, label: hold.name }}
            title="Add records"
            description="Find the records, then select some or all that match."
          />
          <RecordFilters list={list} />
          <DataGrid
            label="Records"
            list={list}
            query={query}
            columns={REGISTER_COLUMNS}
            defaultSort="reference"
            rowLabel={({ reference }) => reference}
            empty={{ title: "No records yet" }}
            selectionActions={(ticked) => <AddDialog hold={hold} chosen={chosenIn(ticked, list.filter)} />}
          />
        </>
      )}
    </Loaded>
  );
}
