import { Readable } from "node:stream";
import { log } from "@/lib/platform/log";

const PIECE_BYTES = 64 * 1024;

/** The server writes and flushes each piece by itself, which is slow for a piece per row. */
async function* inPieces(csv: Readable): AsyncGenerator<Buffer> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of csv) {
    chunks.push(chunk);
    bytes += chunk.length;
    if (bytes < PIECE_BYTES) continue;
    yield Buffer.concat(chunks.splice(0));
    bytes = 0;
  }
  yield Buffer.concat(chunks);
}

/** A failure part of the way breaks the connection, so that no short file passes for a whole one. */
export function csvDownload(fileName: string, csv: Readable): Response {
  csv.on("error", (error) => log().warn({ err: error, fileName }, "A download was cut short"));
  const headers = {
    "content-type": "text/csv; charset=utf-8",
    "content-disposition": `attachment; filename="${fileName}"`,
    "cache-control": "no-store",
  };
  return new Response(Readable.toWeb(Readable.from(inPieces(csv))) as ReadableStream, { headers });
}
