import type { ReactNode } from "react";

export function Logo(): ReactNode {
  return (
    <span className="inline-flex items-center gap-2 text-[15px] font-semibold tracking-tight">
      <span aria-hidden className="size-6 bg-[url(/icon.svg)] bg-contain" />
      Muniment
    </span>
  );
}

type Props = { title: string; description?: ReactNode; wide?: boolean; children?: ReactNode };

/** A page outside the shell: one card in the middle. */
export function PlainPage({ title, description, wide, children }: Props): ReactNode {
  return (
    <main className="min-h-dvh bg-canvas px-4 py-10 sm:pt-[12vh]">
      <title>{`${title} · Muniment`}</title>
      <div className={`mx-auto space-y-6 ${wide ? "max-w-xl" : "max-w-sm"}`}>
        <Logo />
        <div className="space-y-5 rounded-xl border bg-surface p-6 shadow-xs">
          <div className="space-y-1">
            <h1 className="text-xl font-semibold tracking-tight">{title}</h1>
            {description && <p className="text-muted">{description}</p>}
          </div>
          {children}
        </div>
      </div>
    </main>
  );
}
