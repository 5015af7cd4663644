import type { ReactNode } from "react";
import { formatCount } from "@/lib/domain/text";
import { Link } from "./link";

type Props = { label: string; value: number | string | undefined; hint?: ReactNode; href?: string };

/** One figure, with a link to what it counts. */
export function Stat({ label, value = "…", hint, href }: Props): ReactNode {
  const body = (
    <>
      <span className="block text-muted">{label}</span>{" "}
      <span className="mt-1 block text-2xl font-semibold tracking-tight tabular-nums">
        {typeof value === "number" ? formatCount(value) : value}
      </span>{" "}
      {hint && <span className="mt-1 block text-[13px] text-muted">{hint}</span>}
    </>
  );
  return href ? (
    <Link href={href} className="block rounded-lg border p-4 transition-colors hover:border-control">
      {body}
    </Link>
  ) : (
    <div className="rounded-lg border p-4">{body}</div>
  );
}

export function StatRow({ children }: { children: ReactNode }): ReactNode {
  return <div className="grid grid-cols-[repeat(auto-fit,minmax(9.5rem,1fr))] gap-3">{children}</div>;
}
