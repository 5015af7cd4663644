// By default the specs share one built server on the embedded database. Two settings shorten the wait while you work:
//   E2E_DEV=1                      starts a development server instead, with no build
//   E2E_URL and E2E_DATABASE_URL   use a server that is already running, on that PostgreSQL database
// And E2E_COMMAND names the bin/muniment.js of an installed package, to test in place of the checkout's.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { buildCommand } from "../../scripts/steps.js";
import { stockOrganizations } from "./organizations";
import { startServer } from "./server";

export default async function globalSetup() {
  const { E2E_DEV, E2E_URL, E2E_DATABASE_URL } = process.env;
  if (E2E_URL && !E2E_DATABASE_URL) throw new Error("E2E_URL needs E2E_DATABASE_URL, that server’s database.");
  const folder = mkdtempSync(path.join(tmpdir(), "muniment-e2e-"));
  const dataDir = path.join(folder, "data");
  Object.assign(process.env, {
    E2E_FOLDER: folder,
    MUNIMENT_DATA_DIR: dataDir,
    DATABASE_URL: E2E_URL ? E2E_DATABASE_URL : "",
  });

  await stockOrganizations();
  if (E2E_DEV) await buildCommand();
  const server = E2E_URL ? null : await startServer(dataDir);
  process.env.E2E_BASE_URL = server?.url ?? E2E_URL;

  return async () => {
    await server?.stop();
    rmSync(folder, { recursive: true });
  };
}
