import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { onTestFinished } from "vitest";
import { openTableFile, type TableRow } from "@/lib/platform/tables/read-table";

/** Saves a file that lasts as long as the test. */
export function saveFile(name: string, content: string | Uint8Array): string {
  const folder = mkdtempSync(path.join(tmpdir(), "muniment-table-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(path.join(folder, name), content);
  return path.join(folder, name);
}

export async function readWhole(file: string, sheet?: string): Promise<{ headings: string[]; rows: TableRow[] }> {
  const table = await (await openTableFile(file, path.basename(file))).readSheet(sheet);
  const rows = [];
  for await (const row of table.rows()) rows.push(row);
  return { headings: table.headings, rows };
}

/** The headings, then each row's cells. */
export async function readCells(name: string, content: string | Uint8Array): Promise<string[][]> {
  const { headings, rows } = await readWhole(saveFile(name, content));
  return [headings, ...rows.map(({ cells }) => cells)];
}
