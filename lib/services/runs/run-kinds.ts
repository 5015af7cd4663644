import { certification } from "@/lib/services/certificates/issue-certificate";
import { runKindOf } from "@/lib/services/disposition/bulk-step";
import { disposal, restoration } from "@/lib/services/disposition/dispose";
import { checkIn, extension } from "@/lib/services/disposition/keep-longer";
import { purgeRun } from "@/lib/services/disposition/purge";
import { dispositionSweep } from "@/lib/services/disposition/sweep";
import { fileCheck } from "@/lib/services/files/check-files";
import { fileRemoval } from "@/lib/services/files/discard-files";
import { housekeeping } from "@/lib/services/housekeeping/housekeeping-job";
import { IMPORT_RUNS } from "@/lib/services/imports/import-runs";
import { retentionRebuild } from "@/lib/services/retention/drift";
import { recalculation } from "@/lib/services/retention/recalculation-run";
import type { RunKind, ScheduledJob } from "./run-kind";

export const SCHEDULED_JOBS: ScheduledJob[] = [dispositionSweep, housekeeping, fileCheck];

export const RUN_KINDS: RunKind[] = [
  ...SCHEDULED_JOBS,
  ...IMPORT_RUNS,
  recalculation,
  retentionRebuild,
  fileRemoval,
  purgeRun,
  certification,
  ...[disposal, extension, checkIn, restoration].map(runKindOf),
];

export function findRunKind(name: string): RunKind | undefined {
  return RUN_KINDS.find((kind) => kind.name === name);
}
