import type { ScheduledJob } from "@/lib/services/runs/run-kind";

export const HOUSEKEEPING_JOBS: ScheduledJob[] = [];
