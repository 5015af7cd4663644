import type { Command } from "commander";
import { startScheduler } from "@/jobs/scheduler";
import { Refusal } from "@/lib/domain/errors";
import { config } from "@/lib/platform/config";
import { untilStopped } from "./until-stopped";
import { withDatabase } from "./with-database";

async function work(): Promise<void> {
  const whileServing = "With the embedded database, `muniment serve` runs the jobs itself.";
  if (!config().databaseUrl) throw new Refusal("invalid", `A worker needs DATABASE_URL. ${whileServing}`);
  await withDatabase({ whileServing }, async (runner) => {
    const scheduler = startScheduler(runner);
    console.log("Muniment is running its jobs.");
    await untilStopped();
    await scheduler.stop();
  });
}

export function addWorkerCommand(program: Command): void {
  program.command("worker").description("run only the jobs, against DATABASE_URL").action(work);
}
