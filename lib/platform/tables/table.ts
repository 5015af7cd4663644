import { matchKey } from "@/lib/domain/match-keys";
import { columnLetter, commonest, type Grid, type GridRow } from "./grid";
import { findHeadingRow } from "./heading-row";
import { MAX_ROWS, tooMany, unreadable } from "./limits";

/** A cell for each heading. A row with a `problem` may have its cells in the wrong columns, and must be refused. */
export type TableRow = { row: number; cells: string[]; problem?: string };

/** Headings are unique. `rows()` starts from the top each time that it is called. */
export type Table = { headings: string[]; rows(): AsyncIterable<TableRow> };

const FIRST_ROWS = 60;

/** Reads the grid once through, so that a damaged or oversized file is refused before any row is used. */
export async function tableFromGrid(grid: Grid): Promise<Table> {
  const firstRows: GridRow[] = [];
  for await (const line of grid()) if (firstRows.push(line) === FIRST_ROWS) break;
  const header = findHeadingRow(firstRows);
  if (!header) throw unreadable("This file is empty.");
  const named = header.cells;
  // Printed lists repeat their headings on every page.
  const isData = ({ row, cells }: GridRow): boolean =>
    row > header.row && named.some((heading, column) => heading !== (cells[column] ?? ""));

  const used = named.map(Boolean);
  let count = 0;
  for await (const line of grid()) {
    if (!isData(line)) continue;
    if (++count > MAX_ROWS) throw tooMany(MAX_ROWS, "rows");
    for (let column = 0; column < used.length; column++) used[column] ||= Boolean(line.cells[column]);
  }
  const columns = used.flatMap((isUsed, column) => (isUsed ? column : []));
  // Some programs end every row but the headings with a separator.
  const width = Math.max(named.length, commonest(firstRows.filter(isData).map(({ cells }) => cells.length)));

  return {
    headings: uniqueHeadings(columns.map((column) => named[column] || `Column ${columnLetter(column)}`)),
    async *rows(): AsyncIterable<TableRow> {
      for await (const line of grid()) {
        if (!isData(line)) continue;
        const row = { row: line.row, cells: columns.map((column) => line.cells[column] ?? "") };
        const overruns = line.cells.length > width || line.cells.findLastIndex(Boolean) >= named.length;
        yield overruns ? { ...row, problem: overrunProblem(line.cells, named.length) } : row;
      }
    },
  };
}

function overrunProblem(cells: string[], headingCount: number): string {
  const extra = cells.slice(headingCount).filter(Boolean);
  const leftOver = extra.length > 0 ? ` (left over: ${extra.map((cell) => `"${cell}"`).join(", ")})` : "";
  return `This row has ${cells.length} cells, but the heading row has ${headingCount}${leftOver}. Put quotation marks around any text that holds a comma or semicolon, or add the missing heading.`;
}

/** The second "Notes" becomes "Notes (2)". */
export function uniqueHeadings(names: string[]): string[] {
  const taken = new Set<string>();
  const repeats = new Map<string, number>();
  return names.map((written) => {
    const name = written.replace(/\s+/g, " ");
    let heading = name;
    while (taken.has(matchKey(heading))) {
      const repeat = (repeats.get(matchKey(name)) ?? 1) + 1;
      repeats.set(matchKey(name), repeat);
      heading = `${name} (${repeat})`;
    }
    taken.add(matchKey(heading));
    return heading;
  });
}
