import { Readable } from "node:stream";
import { log } from "@/lib/platform/log";

/** A failure part of the way breaks the connection, so that no short file passes for a whole one. */
export function csvDownload(fileName: string, csv: Readable): Response {
  csv.on("error", (error) => log().warn({ err: error, fileName }, "A download was cut short"));
  const headers = {
    "content-type": "text/csv; charset=utf-8",
    "content-disposition": `attachment; filename="${fileName}"`,
    "cache-control": "no-store",
  };
  return new Response(Readable.toWeb(csv) as ReadableStream, { headers });
}
