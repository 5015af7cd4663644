"use client";
import { useQuery } from "@tanstack/react-query";
import { Plus, Scale } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { ExportButton } from "@/components/exports/export-button";
import { Button } from "@/components/ui/button";
import { DataGrid } from "@/components/ui/data-grid";
import { InstantText } from "@/components/ui/dates";
import { FormDialog } from "@/components/ui/dialog";
import { FilterBar, SearchBox, SelectFilter } from "@/components/ui/filters";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { optionsOf } from "@/components/ui/select";
import type { Column } from "@/components/ui/table";
import { useListState } from "@/components/ui/use-list-state";
import { api, queries } from "@/lib/client/api";
import { useCan } from "@/lib/client/use-me";
import type { Hold, HoldQuery } from "@/lib/contract/holds";
import { formatCount } from "@/lib/domain/text";
import { HoldFields, useBlankHold } from "./hold-fields";
import { HoldStatus } from "./hold-status";

const COLUMNS: Column<Hold>[] = [
  {
    header: "Hold",
    cell: ({ id, name, reason }) => (
      <>
        <Link href={`/holds/${id}`} className="row-link">
          {name}
        </Link>
        <span className="line-clamp-1 text-muted">{reason}</span>
      </>
    ),
  },
  { header: "Status", cell: (hold) => <HoldStatus hold={hold} /> },
  { header: "Records", align: "right", cell: ({ recordCount }) => formatCount(recordCount) },
  { header: "Matter", hideBelow: "lg", cell: ({ matterNumber }) => matterNumber },
  { header: "Owner", hideBelow: "lg", cell: ({ owner }) => owner },
  { header: "Placed", hideBelow: "md", cell: ({ placedAt }) => <InstantText value={placedAt} /> },
];

function NewHold(): ReactNode {
  const router = useRouter();
  return (
    <FormDialog
      trigger={
        <Button variant="primary" icon={Plus}>
          New hold
        </Button>
      }
      title="New legal hold"
      description="You choose its records next."
      defaultValues={useBlankHold()}
      submitLabel="Create hold"
      onSubmit={(values) => api.holds.place(values)}
      onDone={({ id }) => router.push(`/holds/${id}/add`)}
    >
      <HoldFields />
    </FormDialog>
  );
}

export function HoldsPage(): ReactNode {
  const list = useListState<HoldQuery>(["q", "status"]);
  const query = useQuery(queries.holds.list.queryOptions({ input: list.input }));
  return (
    <>
      <PageHeader
        title="Legal holds"
        description="A held record cannot be destroyed until every hold on it is released."
        actions={useCan("holds.manage") && <NewHold />}
      />
      <FilterBar list={list} actions={<ExportButton name="holds" input={list.input} />}>
        <SearchBox list={list} label="Search holds" />
        <SelectFilter
          list={list}
          name="status"
          label="Status"
          options={optionsOf({ active: "In force", released: "Released" })}
        />
      </FilterBar>
      <DataGrid
        label="Holds"
        list={list}
        query={query}
        columns={COLUMNS}
        empty={{
          icon: Scale,
          title: "No holds",
          description: "Place one when a claim, audit or request means that records must be preserved.",
        }}
      />
    </>
  );
}
