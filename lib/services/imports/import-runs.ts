import type { RunKind } from "@/lib/services/runs/run-kind";

export const IMPORT_RUNS: RunKind[] = [];
