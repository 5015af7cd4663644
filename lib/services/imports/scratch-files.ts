import { createWriteStream } from "node:fs";
import { mkdir, mkdtemp, readdir, rm, stat, utimes } from "node:fs/promises";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { config } from "@/lib/platform/config";
import { log } from "@/lib/platform/log";
import { SHORT_CYCLE_MINUTES } from "@/lib/services/housekeeping/retention-class";

const MINUTE_MS = 60_000;

function scratchFolder(): string {
  return path.join(config().dataDir, "uploads");
}

/** Puts the bytes on this machine's disk for as long as `work` takes, since the readers need a file. */
export async function withScratchFile<Result>(
  bytes: AsyncIterable<Uint8Array>,
  work: (file: string) => Promise<Result>,
): Promise<Result> {
  await mkdir(scratchFolder(), { recursive: true, mode: 0o700 });
  const folder = await mkdtemp(path.join(scratchFolder(), "import-"));
  const markInUse = (): Promise<void> =>
    utimes(folder, new Date(), new Date()).catch((err: unknown) => log().warn({ err }, "An upload’s folder is gone"));
  const heartbeat = setInterval(markInUse, MINUTE_MS);
  try {
    const file = path.join(folder, "upload");
    await pipeline(bytes, createWriteStream(file));
    return await work(file);
  } finally {
    clearInterval(heartbeat);
    await rm(folder, { recursive: true, force: true });
  }
}

/** Removes what a crash left behind. */
export async function removeAbandonedScratch(): Promise<void> {
  for (const name of await readdir(scratchFolder()).catch(() => [])) {
    const folder = path.join(scratchFolder(), name);
    const lastUsed = (await stat(folder).catch(() => null))?.mtimeMs ?? Date.now();
    if (Date.now() - lastUsed > SHORT_CYCLE_MINUTES * MINUTE_MS) await rm(folder, { recursive: true, force: true });
  }
}
