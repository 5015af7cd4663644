import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { buffer } from "node:stream/consumers";
import { CsvError, type Options, parse } from "csv-parse";
import { parse as parseText } from "csv-parse/sync";
import iconv from "iconv-lite";
import { formatCount } from "@/lib/domain/text";
import { cleanCell, commonest, type Grid, type GridRow } from "./grid";
import { MAX_COLUMNS, MAX_ROW_BYTES, MAX_ROWS, tooMany, unreadable } from "./limits";

const DELIMITERS = [",", ";", "\t"];
const SAMPLE_BYTES = 64 * 1024;
const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t]*(\r\n|\r|\n)/i;
const LINE_ENDS = ["\r\n", "\n", "\r"];
// A stray quote is usually a measurement: Box 12" deep.
const LENIENT: Options = { record_delimiter: LINE_ENDS, relax_column_count: true, relax_quotes: true, ltrim: true };

export async function csvGrid(path: string, encoding: string): Promise<Grid> {
  const sample = iconv.decode(await buffer(createReadStream(path, { end: SAMPLE_BYTES - 1 })), encoding);
  const stated = SEPARATOR_LINE.exec(sample)?.[1];
  const delimiter = stated ?? bestDelimiter(sample);
  return () => readRows(path, encoding, delimiter, stated ? 1 : 0);
}

/** The one that splits most rows, and splits them alike. (csv-parse's own choice fails on quotes and accents.) */
function bestDelimiter(sample: string): string {
  const scored = DELIMITERS.map((delimiter) => {
    const rows = parseText(sample, { ...LENIENT, delimiter, to: 200, skip_records_with_error: true });
    const widths = rows.map((cells) => cells.length).filter((width) => width > 1);
    const usual = commonest(widths);
    const alike = widths.filter((width) => width === usual).length;
    return { delimiter, usual, score: widths.length + alike * Math.min(usual - 1, 3) };
  });
  return scored.sort((a, b) => b.score - a.score || b.usual - a.usual)[0]?.delimiter ?? ",";
}

async function* readRows(path: string, encoding: string, delimiter: string, skip: number): AsyncIterable<GridRow> {
  const parser = parse({
    ...LENIENT,
    delimiter,
    raw: true,
    max_record_size: MAX_ROW_BYTES,
    ignore_last_delimiters: MAX_COLUMNS + 1,
  });
  pipeline(createReadStream(path), iconv.decodeStream(encoding), parser, () => {});
  let row = -skip;
  try {
    for await (const { record, raw } of parser as AsyncIterable<{ record: string[]; raw: string }>) {
      row += 1;
      if (row > 2 * MAX_ROWS) throw tooMany(MAX_ROWS, "rows");
      if (record.length > MAX_COLUMNS) throw tooMany(MAX_COLUMNS, "columns");
      if (swallowsRows(record, raw, delimiter)) throw unclosedQuote(row);
      const cells = record.map(cleanCell);
      if (row > 0 && cells.some(Boolean)) yield { row, cells };
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const failed = Number(error.records) + 1 - skip;
    if (error.code === "CSV_QUOTE_NOT_CLOSED") throw unclosedQuote(failed);
    throw unreadable(
      `Row ${formatCount(failed)} is longer than 1 MB. Look there for a quotation mark (") that is never closed.`,
    );
  }
}

/** Lenient parsing lets an unclosed quote run on to the next quote, taking the rows between into one cell. */
function swallowsRows(record: string[], raw: string, delimiter: string): boolean {
  if (!record.some((cell) => cell.startsWith('"') && /[\r\n]/.test(cell))) return false;
  try {
    parseText(raw, { ...LENIENT, delimiter, relax_quotes: false });
    return false;
  } catch {
    return true;
  }
}

function unclosedQuote(row: number): Error {
  return unreadable(
    `Row ${formatCount(row)} opens a quotation mark (") that is never closed, so the rows after it cannot be told apart. Close it or remove it.`,
  );
}
