import clsx from "clsx";
import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { TONES, type Tone } from "./badge";

const ICONS = { neutral: Info, accent: Info, success: CircleCheck, warning: TriangleAlert, danger: CircleAlert };

type Props = { tone?: Tone; title?: ReactNode; action?: ReactNode; className?: string; children?: ReactNode };

export function Callout({ tone = "accent", title, action, className, children }: Props): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div
      role={tone === "danger" ? "alert" : undefined}
      className={clsx("flex flex-wrap items-center gap-x-4 gap-y-2 rounded-lg px-3.5 py-3", TONES[tone], className)}
    >
      <div className="flex min-w-0 flex-1 basis-64 gap-2.5">
        <Icon aria-hidden className="mt-0.5 size-4 shrink-0" />
        <div className="min-w-0 flex-1 space-y-1 text-ink">
          {title && <p className="font-semibold">{title}</p>}
          {children && <div className="space-y-1">{children}</div>}
        </div>
      </div>
      {action}
    </div>
  );
}
