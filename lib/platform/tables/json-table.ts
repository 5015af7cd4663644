import { readFile } from "node:fs/promises";
import iconv from "iconv-lite";
import { cleanCell, columnLetter } from "./grid";
import { MAX_COLUMNS, MAX_ROWS, tooMany, unreadable } from "./limits";
import { type Table, type TableRow, uniqueHeadings } from "./table";

const EXPECTED =
  'A JSON file must be a list with an object for each row, such as [{"Code": "A-1", "Title": "Minutes"}].';

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function cellText(value: unknown): string {
  if (value === null || value === undefined) return "";
  if (Array.isArray(value)) return value.map(cellText).filter(Boolean).join("; ");
  return isObject(value) ? JSON.stringify(value) : cleanCell(String(value));
}

function parseList(text: string): unknown[] {
  let list: unknown;
  try {
    list = JSON.parse(text);
  } catch (error) {
    throw unreadable(`This file is not valid JSON: ${(error as Error).message}.`);
  }
  if (!Array.isArray(list)) throw unreadable(EXPECTED);
  return list;
}

/** The keys are the headings, and the first object is row 1. */
export async function jsonTable(path: string, encoding: string): Promise<Table> {
  const list = parseList(iconv.decode(await readFile(path), encoding));
  if (list.length > MAX_ROWS) throw tooMany(MAX_ROWS, "rows");
  const found = new Set<string>();
  for (const item of list) if (isObject(item)) for (const key of Object.keys(item)) found.add(key);
  if (found.size === 0) throw unreadable(EXPECTED);
  if (found.size > MAX_COLUMNS) throw tooMany(MAX_COLUMNS, "columns");
  const keys = [...found];
  return {
    headings: uniqueHeadings(keys.map((key, column) => cleanCell(key) || `Column ${columnLetter(column)}`)),
    async *rows(): AsyncIterable<TableRow> {
      for (const [index, item] of list.entries()) {
        const cells = keys.map((key) => (isObject(item) && Object.hasOwn(item, key) ? cellText(item[key]) : ""));
        if (cells.some(Boolean)) yield { row: index + 1, cells };
        else if (item !== null && !isObject(item)) yield { row: index + 1, cells, problem: EXPECTED };
      }
    },
  };
}
