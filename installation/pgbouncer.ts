import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import path from "node:path";
import { vi } from "vitest";
import { unprivileged } from "@/bench/cluster";

/** Pools the cluster in `folder` by transaction, on a socket beside its own. */
export async function startPgBouncer(folder) {
  writeFileSync(path.join(folder, "users.txt"), '"muniment" ""\n');
  const settings = `[databases]
* = host=${folder} port=5432
[pgbouncer]
unix_socket_dir = ${folder}
listen_port = 6432
auth_type = trust
auth_file = users.txt
pool_mode = transaction
default_pool_size = 15
server_login_retry = 1
query_wait_timeout = 5
`;
  writeFileSync(path.join(folder, "pgbouncer.ini"), settings);
  const server = spawn("pgbouncer", ["pgbouncer.ini"], { ...unprivileged(), cwd: folder, stdio: "ignore" });
  const exited = once(server, "exit");
  await vi.waitUntil(() => existsSync(path.join(folder, ".s.PGSQL.6432")), 60_000);
  return {
    url: (database) => `postgresql://muniment@localhost:6432/${database}?host=${folder}`,
    stop: async () => {
      server.kill("SIGKILL");
      await exited;
    },
  };
}
