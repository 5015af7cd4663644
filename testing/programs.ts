import { spawnSync } from "node:child_process";

/** Whether to skip a test that needs another maker's program. Where `CI` is set none is skipped, so a missing one fails. */
export function lacks(...programs) {
  return !process.env.CI && programs.some((program) => spawnSync("which", [program]).status !== 0);
}
