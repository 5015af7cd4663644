import clsx from "clsx";
import { type ReactNode, useId } from "react";

type Props = { title?: string; description?: ReactNode; actions?: ReactNode; className?: string; children: ReactNode };

/** A titled part of a page, with no frame: for a grid, which has its own. */
export function Section({ title, description, actions, className, children }: Props): ReactNode {
  const id = useId();
  return (
    <section aria-labelledby={title ? id : undefined} className={clsx("min-w-0 space-y-3", className)}>
      {title && (
        <div className="flex flex-wrap items-center justify-between gap-2">
          <div className="min-w-0 flex-1 basis-32">
            <h2 id={id} className="text-[15px] font-semibold">
              {title}
            </h2>
            {description && <p className="mt-0.5 text-muted">{description}</p>}
          </div>
          {actions && <div className="flex flex-wrap gap-2">{actions}</div>}
        </div>
      )}
      {children}
    </section>
  );
}

export function Card({ className, ...rest }: Props): ReactNode {
  return <Section className={clsx("rounded-lg border bg-surface p-4 sm:p-5", className)} {...rest} />;
}
