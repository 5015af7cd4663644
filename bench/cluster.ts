import { execFileSync } from "node:child_process";
import { chownSync, existsSync, readdirSync } from "node:fs";
import path from "node:path";

export type Cluster = {
  /** The address of a database, as its plain owner or as the superuser. */
  url: (database: string, user?: "muniment" | "postgres") => string;
  /** Runs one of PostgreSQL's programs against the cluster. */
  run: (program: string, ...words: string[]) => void;
  start: () => void;
  stop: (mode?: "fast" | "immediate") => void;
};

const DEBIAN = "/usr/lib/postgresql";

export function postgresProgram(name: string): string {
  const newest = existsSync(DEBIAN) && Math.max(...readdirSync(DEBIAN).map(Number));
  return newest ? path.join(DEBIAN, String(newest), "bin", name) : name;
}

/** PostgreSQL and PgBouncer refuse to run as root. */
export function unprivileged(): { uid?: number; gid?: number } {
  const id = (flag: string): number => Number(execFileSync("id", [flag, "postgres"]));
  return process.getuid?.() === 0 ? { uid: id("-u"), gid: id("-g") } : {};
}

/** Starts the installed PostgreSQL on a socket in `folder`, with no TCP port. */
export function startCluster(folder: string, settings: Record<string, string>): Cluster {
  const { uid, gid } = unprivileged();
  if (uid && gid) chownSync(folder, uid, gid);
  const env = { ...process.env, PGHOST: folder, PGPORT: "5432", PGUSER: "postgres", PGDATA: path.join(folder, "data") };
  const run = (program: string, ...words: string[]): void => {
    execFileSync(postgresProgram(program), words, {
      uid,
      gid,
      env,
      cwd: folder,
      stdio: ["ignore", "ignore", "inherit"],
    });
  };
  const options = Object.entries({ unix_socket_directories: folder, listen_addresses: "''", ...settings })
    .map(([name, value]) => `-c ${name}=${value}`)
    .join(" ");
  const start = (): void => run("pg_ctl", "start", "-w", "-l", "log", "-o", options);

  const isNew = !existsSync(env.PGDATA);
  if (isNew) run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8", "--no-sync");
  start();
  if (isNew) run("createuser", "--createdb", "muniment");
  return {
    url: (database, user = "muniment") => `postgresql://${user}@localhost:5432/${database}?host=${folder}`,
    run,
    start,
    stop: (mode = "fast") => run("pg_ctl", "stop", "-w", "-m", mode),
  };
}
