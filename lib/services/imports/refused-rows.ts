import type { RowMessage } from "@/lib/contract/imports";
import { REFUSAL_HEADINGS } from "@/lib/domain/imports/mapping";
import { describeMessage } from "@/lib/domain/imports/outcomes";
import type { CsvCell } from "@/lib/platform/tables/write-csv";
import type { Actor } from "@/lib/services/actor";
import { read } from "@/lib/services/scope";
import { loadImport } from "./import-state";

export type RefusedRow = { row: number; cells: string[]; cause: string };

const CHUNK_ROWS = 1000;

export async function* refusedRows(actor: Actor, importId: string): AsyncGenerator<RefusedRow> {
  for (let after = 0, more = true; more; ) {
    const where = { importId, outcome: "refused", number: { gt: after } };
    const rows = await read(actor, "records.admin", ({ tx }) =>
      tx.importRow.findMany({ where, orderBy: { number: "asc" }, take: CHUNK_ROWS }),
    );
    for (const { number, cells, messages } of rows)
      yield { row: number, cells: cells as string[], cause: (messages as RowMessage[]).map(describeMessage).join(" ") };
    after = rows.at(-1)?.number ?? after;
    more = rows.length === CHUNK_ROWS;
  }
}

/** The refused rows under the file's own headings, so that they can be fixed and sent again. */
export async function refusedTable(
  actor: Actor,
  { id }: { id: string },
): Promise<{ headings: string[]; rows: AsyncIterable<CsvCell[]> }> {
  const { columns } = await read(actor, "records.admin", (scope) => loadImport(scope, id));
  // Rows that are refused a second time already have the added columns.
  const kept = columns.flatMap(({ heading }, index) => (REFUSAL_HEADINGS.includes(heading) ? [] : { heading, index }));
  async function* rows(): AsyncIterable<CsvCell[]> {
    for await (const { row, cells, cause } of refusedRows(actor, id))
      yield [...kept.map(({ index }) => cells[index] ?? ""), cause, row];
  }
  return { headings: [...kept.map(({ heading }) => heading), ...REFUSAL_HEADINGS], rows: rows() };
}
