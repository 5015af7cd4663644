import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

export type Option = { value: string; label: string; hint?: string };

/** Options from a table of names, such as `{ draft: "Draft" }`. */
export function optionsOf(names: Record<string, string>): Option[] {
  return Object.entries(names).map(([value, label]) => ({ value, label }));
}

type Props = ComponentProps<"select"> & { options: readonly Option[]; placeholder?: string };

export function Select({ options, placeholder, className, ...select }: Props): ReactNode {
  return (
    <div className={clsx("relative", className)}>
      <select className="control appearance-none truncate pr-8" {...select}>
        {placeholder !== undefined && <option value="">{placeholder}</option>}
        {options.map(({ value, label }) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
      <ChevronDown aria-hidden className="pointer-events-none absolute top-2.5 right-2.5 size-4 text-muted" />
    </div>
  );
}
