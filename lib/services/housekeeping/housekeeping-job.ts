import { counted, formatCount } from "@/lib/domain/text";
import { log } from "@/lib/platform/log";
import type { RunContext, ScheduledJob } from "@/lib/services/runs/run-kind";
import { type PassResult, removeOverdue } from "./pass";
import { HOUSEKEEPING, passSchedule } from "./pass-schedule";
import { listClasses } from "./registry";

async function perform(pass: RunContext<never, PassResult>): Promise<void> {
  await removeOverdue(pass);
  const result = await pass.step(async (_, progress) => progress.result);
  log().info({ organizationId: pass.actor.organizationId, runId: pass.id, ...result }, "Housekeeping pass");

  const failures = listClasses().flatMap(({ name, title }) => {
    const error = result.classes?.[name]?.error;
    return error ? [`${title}: ${error}`] : [];
  });
  if (failures.length > 0) throw new Error(failures.join(" "));
}

function summarize({ removed = 0, leftForLater = 0 }: Partial<PassResult>): string {
  const sentences = [removed === 0 ? "Nothing was removed." : `Removed ${counted(removed, "row")}.`];
  if (leftForLater > 0) sentences.push(`The limit for one pass left ${formatCount(leftForLater)} for the next.`);
  return sentences.join(" ");
}

export const housekeeping: ScheduledJob<never, PassResult> = {
  name: HOUSEKEEPING,
  title: "Housekeeping",
  description:
    "Removes old messages, runs and expired sign-in data, and checks retention dates against their sources. It never removes a record.",
  requirement: "admin",
  runsAtStart: false,
  cancelable: false,
  schedule: passSchedule,
  perform,
  summarize,
};
