import type { ReactNode } from "react";

/** Pairs of term and value. A pair whose value is null, undefined, false or empty is left out. */
export function DescriptionList({ items }: { items: [term: string, value: ReactNode][] }): ReactNode {
  return (
    <dl className="@container space-y-2.5">
      {items
        .filter(([, value]) => value || value === 0)
        .map(([term, value], index, all) => (
          <div
            key={`${term} ${all.slice(0, index).filter(([other]) => other === term).length}`}
            className="grid gap-x-4 @2xs:grid-cols-[7.5rem_1fr] @md:grid-cols-[10rem_1fr]"
          >
            <dt className="min-w-0 text-muted">{term}</dt>
            <dd className="min-w-0 whitespace-pre-line">{value}</dd>
          </div>
        ))}
    </dl>
  );
}
