import type { ReactNode } from "react";
import { InstantText } from "@/components/ui/dates";

/** A job that has not had its last scheduled run has it at once, not at the schedule's next time. */
export function NextRun({ at }: { at: string | null }): ReactNode {
  if (at && new Date(at) <= new Date()) return "Due now: its last scheduled time passed without a run";
  return <InstantText value={at} fallback="Only when someone orders it" />;
}
