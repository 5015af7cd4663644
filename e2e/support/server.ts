import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";

// No mail leaves, and webhooks reach the receivers that specs start.
const OUTBOUND = { MUNIMENT_SMTP_URL: "", MUNIMENT_WEBHOOK_ALLOW: "127.0.0.1" };

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** Starts `muniment serve` on a data folder. `printed(pattern)` waits for that output, and answers the match. */
export async function startServer(dataDir, ...options) {
  const port = await freePort();
  const settings = { HOST: "127.0.0.1", PORT: port, MUNIMENT_DATA_DIR: dataDir, DATABASE_URL: "", MUNIMENT_URL: "" };
  const server = spawn(
    process.execPath,
    ["bin/muniment.js", "serve", ...options, ...(process.env.E2E_DEV ? ["--dev"] : [])],
    {
      env: { ...process.env, ...settings, ...OUTBOUND, MUNIMENT_LOG_LEVEL: "warn" },
      stdio: ["ignore", "pipe", "inherit"],
    },
  );
  const exited = once(server, "exit");
  let output = "";
  server.stdout.on("data", (chunk) => {
    output += chunk;
  });

  async function printed(pattern) {
    while (!pattern.test(output)) {
      if (server.exitCode !== null || server.signalCode) throw new Error(`The server stopped.\n${output}`);
      await Promise.race([once(server.stdout, "data"), exited]);
    }
    return pattern.exec(output)[0];
  }

  await printed(/is ready at/);
  return {
    url: `http://127.0.0.1:${port}`,
    printed,
    stop: async () => {
      server.kill();
      await exited;
    },
  };
}
