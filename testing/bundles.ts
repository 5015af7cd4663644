// Signed bundles on disk: downloaded, taken apart, and put together again.
import { randomUUID } from "node:crypto";
import { createWriteStream, writeFileSync } from "node:fs";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { expect } from "vitest";
import { ZipFile } from "yazl";
import { handleRequest } from "@/lib/api/handle-request";
import { withZip } from "@/lib/platform/zip/read-zip";

export const scratchPath = () => path.join(process.env.MUNIMENT_DATA_DIR, randomUUID());

export async function download({ token }, route) {
  const headers = { authorization: `Bearer ${token}` };
  const response = await handleRequest(new Request(`http://127.0.0.1:3000/api/v1${route}`, { headers }));
  expect(response.status).toBe(200);
  const file = scratchPath();
  writeFileSync(file, Buffer.from(await response.arrayBuffer()));
  return file;
}

/** Pairs of name and bytes. */
export function unzip(file) {
  return withZip(file, ({ names, bytes }) => Promise.all(names.map(async (name) => [name, await bytes(name)])));
}

export async function zip(parts) {
  const archive = new ZipFile();
  for (const [name, bytes] of parts) archive.addBuffer(Buffer.from(bytes), name);
  archive.end();
  const file = scratchPath();
  await pipeline(archive.outputStream, createWriteStream(file));
  return file;
}
