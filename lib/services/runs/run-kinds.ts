import { dispositionSweep } from "@/lib/services/disposition/sweep";
import { housekeeping } from "@/lib/services/housekeeping/housekeeping-job";
import { IMPORT_RUNS } from "@/lib/services/imports/import-runs";
import type { RunKind, ScheduledJob } from "./run-kind";

export const SCHEDULED_JOBS: ScheduledJob[] = [dispositionSweep, housekeeping];

export const RUN_KINDS: RunKind[] = [...SCHEDULED_JOBS, ...IMPORT_RUNS];

export function findRunKind(name: string): RunKind | undefined {
  return RUN_KINDS.find((kind) => kind.name === name);
}
