import clsx from "clsx";
import type { ReactNode } from "react";

/** With no total, it shows only that work is going on. */
export function Progress({ label, done, total }: { label: string; done: number; total: number | null }): ReactNode {
  const percent = total ? Math.min(100, Math.round((done / total) * 100)) : undefined;
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuenow={percent}
      className="h-1.5 overflow-hidden rounded-full bg-line"
    >
      <div
        className={clsx("h-full bg-accent transition-[width]", !total && "opacity-40 motion-safe:animate-pulse")}
        style={{ width: `${percent ?? 100}%` }}
      />
    </div>
  );
}
