import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir, totalmem } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import pg from "pg";
import { measureHold, measurePolicyChange, measurePruning, measurePurge, measureSweep } from "./changes";
import { type Cluster, startCluster } from "./cluster";
import { measureCrowd } from "./crowd";
import { bulkLoad, importRegister } from "./import";
import { againstFloor, type Bench, report } from "./measure";
import { caller, launch, type Settings, setUp } from "./product";
import { measureReads } from "./reads";
import { createPolicies, registerFile } from "./register";

const POSTGRES_SETTINGS = {
  shared_buffers: "2GB",
  work_mem: "32MB",
  max_wal_size: "8GB",
  random_page_cost: "1.1",
  shared_preload_libraries: "pg_stat_statements",
  "pg_stat_statements.track_planning": "on",
};

const { values: flags } = parseArgs({
  options: { records: { type: "string", multiple: true }, embedded: { type: "boolean" }, keep: { type: "string" } },
});
const folder = flags.keep ? path.resolve(flags.keep) : mkdtempSync(path.join(tmpdir(), "muniment-bench-"));

/** Answers the administrator's token. */
async function build(records: number, settings: Settings, floor: () => Promise<number | null>): Promise<string> {
  // Made first: the server would close the idle connection meanwhile.
  const file = registerFile(records);
  const { token } = setUp(settings);
  const server = await launch("serve", settings);
  try {
    const call = caller(server.url, { authorization: `Bearer ${token}` });
    await createPolicies(call);
    const { ms, steps } = await importRegister(call, file, records);
    report(
      "Import",
      ms,
      againstFloor(ms, await floor()),
      steps,
      `${server.peakMegabytes().toFixed(0)} MB resident at most`,
    );
    return token;
  } finally {
    await server.stop();
  }
}

async function measure(records: number, settings: Settings, token: string, database: pg.Client | null): Promise<void> {
  const { url, stop } = await launch("serve", settings);
  const bench: Bench = { records, url, call: caller(url, { authorization: `Bearer ${token}` }), database };
  try {
    // Each leaves the register as the next expects it.
    for (const step of [
      measureHold,
      measureSweep,
      measureReads,
      measurePolicyChange,
      measureCrowd,
      measurePurge,
      measurePruning,
    ])
      await step(bench);
  } finally {
    await stop();
  }
}

async function onPostgres(cluster: Cluster, records: number, own: Settings): Promise<void> {
  const [imported, tokenFile] = [`imported_${records}`, path.join(folder, `token-${records}`)];
  const drop = (name: string): void =>
    cluster.run("psql", "-c", "SET client_min_messages = warning", "-c", `DROP DATABASE IF EXISTS ${name}`);
  if (!existsSync(tokenFile)) {
    drop(imported);
    cluster.run("createdb", "-O", "muniment", imported);
    const settings = { ...own, DATABASE_URL: cluster.url(imported) };
    writeFileSync(tokenFile, await build(records, settings, () => bulkLoad(cluster, imported)));
  }
  drop("measured");
  cluster.run("createdb", "-O", "muniment", "-T", imported, "--strategy", "file_copy", "measured");
  const database = new pg.Client(cluster.url("measured", "postgres"));
  await database.connect();
  await database.query("CREATE SCHEMA bench; CREATE EXTENSION pg_stat_statements SCHEMA bench; SET jit = off");
  const settings = { ...own, DATABASE_URL: cluster.url("measured") };
  await measure(records, settings, readFileSync(tokenFile, "utf8"), database).finally(() => database.end());
}

console.log(`${cpus().length} × ${cpus()[0]?.model}, ${(totalmem() / 2 ** 30).toFixed(0)} GB, Node ${process.version}`);
mkdirSync(folder, { recursive: true });
const cluster = flags.embedded ? null : startCluster(folder, POSTGRES_SETTINGS);
try {
  for (const records of flags.records?.map(Number) ?? (cluster ? [100_000, 1_000_000] : [10_000, 100_000])) {
    console.log(`\n${records.toLocaleString("en")} records, ${cluster ? "on PostgreSQL" : "embedded"}`);
    const settings = {
      MUNIMENT_DATA_DIR: path.join(folder, `muniment-${records}`),
      DATABASE_URL: "",
      MUNIMENT_SMTP_URL: "",
    };
    if (cluster) await onPostgres(cluster, records, settings);
    else await measure(records, settings, await build(records, settings, async () => null), null);
  }
} finally {
  cluster?.stop();
  if (!flags.keep) rmSync(folder, { recursive: true });
}
