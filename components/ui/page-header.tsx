import { ChevronLeft } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "./link";

type Props = {
  title: string;
  description?: ReactNode;
  badges?: ReactNode;
  actions?: ReactNode;
  back?: { href: string; label: string };
};

/** Also names the browser's tab. The shell spaces whatever a page puts after it. */
export function PageHeader({ title, description, badges, actions, back }: Props): ReactNode {
  return (
    <header className="space-y-2">
      <title>{`${title} · Muniment`}</title>
      {back && (
        <Link
          href={back.href}
          className="-ml-1 inline-flex h-6 items-center gap-0.5 rounded text-muted hover:text-ink print:hidden"
        >
          <ChevronLeft aria-hidden className="size-4" />
          {back.label}
        </Link>
      )}
      <div className="flex flex-wrap items-start justify-between gap-x-6 gap-y-3">
        <div className="min-w-0 flex-1 basis-72">
          <div className="flex flex-wrap items-center gap-x-2.5 gap-y-1">
            <h1 className="min-w-0 text-xl/8 font-semibold tracking-tight">{title}</h1>
            {badges}
          </div>
          {description && <div className="max-w-3xl text-muted">{description}</div>}
        </div>
        {actions && <div className="flex flex-wrap items-center gap-2 print:hidden">{actions}</div>}
      </div>
    </header>
  );
}
