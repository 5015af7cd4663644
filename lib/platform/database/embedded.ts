import { closeSync, existsSync, mkdirSync, mkdtempSync, openSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { PGLiteSocketServer } from "@electric-sql/pglite-socket";
import { tryLock } from "fs-native-extensions";
import { Refusal } from "@/lib/domain/errors";

export type EmbeddedDatabase = { socketFolder: string; stop: () => Promise<void> };

/** PGlite would let a second process into the folder. The operating system drops this lock if its holder crashes. */
function lockDataFolder(dataDir: string): () => void {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  const lock = openSync(path.join(dataDir, "lock"), "a");
  if (tryLock(lock)) return () => closeSync(lock);
  closeSync(lock);
  throw new Refusal("in_use", `Another Muniment process is using the embedded database in ${dataDir}.`);
}

/** Made aside and then moved, so that a first start that is interrupted leaves no half-made database. */
async function initialize(folder: string): Promise<void> {
  const aside = `${folder}.new`;
  rmSync(aside, { recursive: true, force: true });
  await (await PGlite.create(aside)).close();
  renameSync(aside, folder);
}

export async function startEmbeddedDatabase(dataDir: string): Promise<EmbeddedDatabase> {
  const unlock = lockDataFolder(dataDir);
  const folder = path.join(dataDir, "database");
  if (!existsSync(folder)) await initialize(folder);
  const db = await PGlite.create(folder);

  // The socket asks for no password, so it lives in a folder that only this user can enter.
  const socketFolder = mkdtempSync(path.join(tmpdir(), "muniment-"));
  // One connection is in use at a time. The second place lets it be replaced before the old one has closed.
  const server = new PGLiteSocketServer({ db, path: path.join(socketFolder, ".s.PGSQL.5432"), maxConnections: 2 });
  await server.start();

  return {
    socketFolder,
    stop: async () => {
      await server.stop();
      await db.close();
      rmSync(socketFolder, { recursive: true, force: true });
      unlock();
    },
  };
}
