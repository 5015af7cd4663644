"use client";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Card } from "@/components/ui/card";
import { CheckboxGroupField, RadioField } from "@/components/ui/fields";
import { Form } from "@/components/ui/form";
import { optionsOf } from "@/components/ui/select";
import { api } from "@/lib/client/api";
import type { ImportView } from "@/lib/contract/imports";
import type { DayOrder } from "@/lib/domain/cells/dates";
import { KINDS, type NamedField } from "@/lib/domain/imports/kinds";
import { type Mapping, unmappedHeadings, unsettledColumns } from "@/lib/domain/imports/mapping";
import { templateHeadings } from "@/lib/domain/imports/templates";
import { counted } from "@/lib/domain/text";
import { FieldSource, type Source, useNameOptions } from "./field-source";

const ORDERS = optionsOf({ day_first: "Day first, as in 31/12/2019", month_first: "Month first, as in 12/31/2019" });

const NAME_IN: Record<string, NamedField> = {
  policyCode: "policyCode",
  department: "department",
  type: "eventType",
  closingEvent: "eventType",
};

/** `orders` goes by the column's position, since a heading can hold what a form's field name cannot. */
type Values = { customColumns: string[]; orders: (DayOrder | undefined)[] };

function filledIn(sources: Record<string, Source>, part: keyof Source): Record<string, string> {
  return Object.fromEntries(
    Object.entries(sources).flatMap(([field, source]) => (source[part]?.trim() ? [[field, source[part]]] : [])),
  );
}

export function ColumnsStep({
  view,
  mapping,
  onDone,
}: {
  view: ImportView;
  mapping: Mapping;
  onDone: () => void;
}): ReactNode {
  const { id, kind, columns } = view;
  const fields = Object.entries(KINDS[kind].fields);
  const [sources, setSources] = useState<Record<string, Source>>(() =>
    Object.fromEntries(fields.map(([name]) => [name, { heading: mapping.columns[name], fixed: mapping.fixed[name] }])),
  );
  const [showAll, setShowAll] = useState(false);
  const nameOptions = useNameOptions();
  const usual = templateHeadings(kind);
  const shown = fields.filter(
    ([name, { label }]) => showAll || usual.includes(label) || name in mapping.columns || name in mapping.fixed,
  );

  const chosen = { columns: filledIn(sources, "heading"), fixed: filledIn(sources, "fixed") };
  const unsettled = unsettledColumns(kind, columns, chosen);
  const unmapped = unmappedHeadings(
    columns.map(({ heading }) => heading),
    chosen,
  );
  const spare = columns.filter(({ heading, samples }) => unmapped.includes(heading) && samples.length > 0);
  const defaultValues: Values = {
    customColumns: mapping.customColumns,
    orders: columns.map(({ heading }) => mapping.dayOrders.find(({ column }) => column === heading)?.order),
  };

  function check({ customColumns, orders }: Values): Promise<unknown> {
    const dayOrders = columns.flatMap(({ heading }, index) =>
      orders[index] ? { column: heading, order: orders[index] } : [],
    );
    const kept = customColumns.filter((heading) => unmapped.includes(heading));
    return api.imports.check({ id, mapping: { ...mapping, ...chosen, customColumns: kept, dayOrders } });
  }

  return (
    <Form defaultValues={defaultValues} onSubmit={check} onDone={onDone} submitLabel="Preview">
      <Card title="Match the columns" description="They are matched by their headings. Change any that is wrong.">
        <ul className="divide-y">
          {shown.map(([name, field]) => (
            <FieldSource
              key={name}
              {...{ field, columns }}
              options={NAME_IN[name] && nameOptions[NAME_IN[name]]}
              source={sources[name] ?? {}}
              onChange={(source) => setSources((present) => ({ ...present, [name]: source }))}
            />
          ))}
        </ul>
        {shown.length < fields.length && (
          <Button onClick={() => setShowAll(true)}>Show {counted(fields.length - shown.length, "more field")}</Button>
        )}
      </Card>
      {unsettled.map((column) => (
        <Callout key={column.heading} tone="warning">
          <RadioField
            name={`orders.${columns.indexOf(column)}`}
            label={`Which way round is ${column.evidence.ambiguous} in “${column.heading}”?`}
            options={ORDERS}
          />
        </Callout>
      ))}
      {kind !== "events" && spare.length > 0 && (
        <Card>
          <CheckboxGroupField
            name="customColumns"
            label="Other columns to keep as custom fields"
            hint="Those that you leave unticked are not imported."
            options={spare.map(({ heading, samples }) => ({ value: heading, label: heading, hint: samples[0] }))}
          />
        </Card>
      )}
    </Form>
  );
}
