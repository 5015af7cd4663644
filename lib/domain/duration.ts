import { counted } from "./text";

/** "40 ms", "2.5 seconds", "3 minutes". */
export function formatDuration(milliseconds: number): string {
  if (milliseconds < 1000) return `${milliseconds} ms`;
  if (milliseconds < 120_000) return counted(Math.round(milliseconds / 100) / 10, "second");
  return counted(Math.round(milliseconds / 60_000), "minute");
}

/** How long a run's last attempt took. Null until it ends. */
export function runDuration(run: { startedAt: string | null; finishedAt: string | null }): string | null {
  const { startedAt, finishedAt } = run;
  return startedAt && finishedAt && formatDuration(Math.max(0, Date.parse(finishedAt) - Date.parse(startedAt)));
}
