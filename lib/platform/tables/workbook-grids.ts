import { execFile } from "node:child_process";
import path from "node:path";
import { finished } from "node:stream/promises";
import { setImmediate } from "node:timers/promises";
import { promisify } from "node:util";
import { Mutex } from "async-mutex";
import { openPromise } from "yauzl";
import { isRefusal, Refusal } from "@/lib/domain/errors";
import { checkSize } from "@/lib/domain/imports/file-sizes";
import { packageRoot } from "@/lib/platform/package-root";
import { shared } from "@/lib/platform/shared";
import { cleanCell, type Grid, type GridRow } from "./grid";
import { MAX_UNPACKED_BYTES, unreadable } from "./limits";

const DAMAGED =
  "This file is damaged, or is not a spreadsheet. Open it in your spreadsheet program and save it again as xlsx or CSV.";
const SAVE_AS_CSV = "Save the sheet as CSV, which can be larger.";
const HEAP_MEGABYTES = 2048;
const TIME_LIMIT_MS = 180_000;

// One at a time, since each can take the whole heap above.
const turn = shared("workbook-turn", () => new Mutex());

export type Packaging = "zip" | "binary" | "markup";

/** The sheets that hold something, hidden ones last. */
export async function workbookGrids(file: string, packaging: Packaging): Promise<{ name: string; grid: Grid }[]> {
  if (packaging === "zip") await checkUnpackedSize(file);
  const output = await turn.runExclusive(() => runReader(file, packaging));
  const sheets: { name: string; blocks: Buffer[] }[] = [];
  for (let start = 0; start < output.length; ) {
    const line = output.subarray(start, output.indexOf("\n", start) + 1);
    start += line.length;
    if (line.toString("utf8", 0, 1) === "[") sheets.at(-1)?.blocks.push(line);
    else sheets.push({ name: JSON.parse(line.toString()), blocks: [] });
  }
  return sheets.map(({ name, blocks }) => ({ name, grid: () => readBlocks(blocks) }));
}

async function* readBlocks(blocks: Buffer[]): AsyncIterable<GridRow> {
  for (const block of blocks) {
    for (const { row, cells } of JSON.parse(block.toString()) as GridRow[]) yield { row, cells: cells.map(cleanCell) };
    // Nothing here waits on a disk, so other requests get their turn only if it is given.
    await setImmediate();
  }
}

async function checkUnpackedSize(file: string): Promise<void> {
  try {
    const zip = await openPromise(file);
    let bytes = 0;
    for await (const entry of zip.eachEntry()) {
      bytes += entry.uncompressedSize;
      checkSize(bytes, MAX_UNPACKED_BYTES, "Unpacked, this workbook", SAVE_AS_CSV);
      // Unpacking is what makes yauzl hold an entry to the size that it declares.
      await finished((await zip.openReadStreamPromise(entry)).resume());
    }
  } catch (error) {
    throw isRefusal(error) ? error : unreadable(DAMAGED);
  }
}

/** SheetJS reads a workbook whole and without pausing, so it gets a process whose death is not the server's. */
async function runReader(file: string, packaging: Packaging): Promise<Buffer> {
  const reader = path.join(packageRoot.path, "lib/platform/tables/workbook-reader.js");
  try {
    const { stdout } = await promisify(execFile)(
      process.execPath,
      [`--max-old-space-size=${HEAP_MEGABYTES}`, reader, file, packaging],
      { encoding: "buffer", maxBuffer: MAX_UNPACKED_BYTES, timeout: TIME_LIMIT_MS, env: { ...process.env, TZ: "UTC" } },
    );
    return stdout;
  } catch (error) {
    const { code, signal } = error as { code?: number | string; signal?: string };
    if (code === 3) throw unreadable(DAMAGED);
    if (code === 4) throw unreadable("This file is protected by a password. Save a copy without one, and send that.");
    if (signal || code === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER") {
      throw new Refusal("too_large", `This workbook is too large to read. ${SAVE_AS_CSV}`);
    }
    throw error;
  }
}
