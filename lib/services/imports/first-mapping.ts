import { type Mapping, REFUSAL_HEADINGS, suggestMapping } from "@/lib/domain/imports/mapping";
import type { Scope } from "@/lib/services/scope";
import { LAST_MERGING_IMPORT, type StoredImport } from "./import-state";

function ownHeadings(headings: string[]): string {
  return JSON.stringify(headings.filter((heading) => !REFUSAL_HEADINGS.includes(heading)));
}

/** The latest import that a download of refused rows could have come from. */
async function sourceOfRefused(
  { tx }: Scope,
  { kind }: StoredImport,
  headings: string[],
): Promise<StoredImport | undefined> {
  if (!REFUSAL_HEADINGS.some((heading) => headings.includes(heading))) return undefined;
  const earlier = (await tx.import.findMany({ where: { kind }, orderBy: { id: "desc" } })) as StoredImport[];
  return earlier.find(
    ({ columns, preview }) =>
      preview?.counts.refused && ownHeadings(columns.map(({ heading }) => heading)) === ownHeadings(headings),
  );
}

/** The mapping that a person starts from. */
export async function firstMapping(scope: Scope, stored: StoredImport, headings: string[]): Promise<Mapping> {
  const source = await sourceOfRefused(scope, stored, headings);
  // A spreadsheet program may have turned the dates round when it saved the corrections.
  if (source?.mapping) return { ...source.mapping, dayOrders: [] };

  const suggested = suggestMapping(stored.kind, headings);
  if (stored.kind !== "policies") return suggested;
  // A new edition is read with the event phrases merged as they last were, or each would come apart again.
  const [last] = await scope.tx.$queryRaw<
    { mapping: Mapping }[]
  >`SELECT mapping FROM imports WHERE id IN (${LAST_MERGING_IMPORT})`;
  return { ...suggested, values: last?.mapping.values ?? [] };
}
