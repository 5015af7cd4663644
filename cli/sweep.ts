import type { Command } from "commander";
import { dispositionSweep } from "@/lib/services/disposition/sweep";
import { runJobNow } from "@/lib/services/runs/scheduled-jobs";
import { awaitRun, chooseOrganizations, commandActor, withDatabase } from "./with-database";

function sweep({ org, json }: { org?: string; json?: boolean }): Promise<void> {
  return withDatabase({ whileServing: "Use “Run now” on its Jobs page (/jobs)." }, async (runner) => {
    const organizations = [];
    for (const organization of await chooseOrganizations(org)) {
      const actor = commandActor(organization);
      const { runId } = await runJobNow(actor, dispositionSweep);
      const { status, result, summary, error } = await awaitRun(runner, actor, runId);
      organizations.push({ organization: organization.name, runId, status, result, error });
      if (status !== "succeeded") process.exitCode = 1;
      if (!json) console.log(`${organization.name}: ${error ? `The sweep failed. ${error}` : summary}`);
    }
    if (json) console.log(JSON.stringify({ organizations }));
  });
}

export function addSweepCommand(program: Command): void {
  program
    .command("sweep")
    .description("announce the records that have fallen due")
    .option("--org <name>", "only this organization")
    .option("--json", "print the result as JSON")
    .action(sweep);
}
