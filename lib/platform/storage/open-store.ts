import path from "node:path";
import { config } from "@/lib/platform/config";
import { shared } from "@/lib/platform/shared";
import type { FileStore } from "./file-store";
import { folderStore } from "./folder-store";

const buckets = shared("buckets", () => new Map<string, FileStore>());

/** The bucket, if one is set, and otherwise the data folder. */
export async function openStore(): Promise<FileStore> {
  const { s3, dataDir } = config();
  if (!s3) return folderStore(path.join(dataDir, "files"));
  // Loaded late, since the client adds to the start of every command.
  const store = buckets.get(JSON.stringify(s3)) ?? (await import("./s3-store")).s3Store(s3);
  buckets.set(JSON.stringify(s3), store);
  return store;
}
