import { InvalidArgumentError } from "commander";
import { Refusal } from "@/lib/domain/errors";
import { headingKey } from "@/lib/domain/imports/fields";
import type { ImportKind, NamedField } from "@/lib/domain/imports/kinds";
import {
  type Column,
  dayOrderProblems,
  type Mapping,
  mappingProblems,
  suggestMapping,
  unmappedHeadings,
} from "@/lib/domain/imports/mapping";

type Pair = [string, string];

export type MappingFlags = {
  map?: Pair[];
  set?: Pair[];
  policyValue?: Pair[];
  departmentValue?: Pair[];
  eventValue?: Pair[];
  dayOrder?: "day-first" | "month-first";
  keepOtherColumns?: boolean;
};

export function addPair(argument: string, pairs: Pair[] = []): Pair[] {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(argument) ?? [];
  if (name === undefined || value === undefined) throw new InvalidArgumentError("Write it as name=value.");
  return [...pairs, [name.trim(), value.trim()]];
}

/** The mapping that the headings suggest, overruled by the flags. */
export function mappingFromFlags(kind: ImportKind, headings: string[], flags: MappingFlags): Mapping {
  const headingNamed = (name: string): string =>
    headings.includes(name) ? name : (headings.find((heading) => headingKey(heading) === headingKey(name)) ?? name);
  const chosen = (flags.map ?? []).map(([field, name]): Pair => [field, name && headingNamed(name)]);
  const fixed = Object.fromEntries(flags.set ?? []);
  const suggested = suggestMapping(kind, headings);
  // A guess gives way where a flag has named its field, or has put its column to another use.
  const guesses = Object.entries(suggested.columns).filter(
    ([field, heading]) => !Object.hasOwn(fixed, field) && !chosen.some(([f, h]) => f === field || h === heading),
  );
  const columns = Object.fromEntries([...guesses, ...chosen.filter(([, heading]) => heading)]);

  const renames = (field: NamedField, pairs: Pair[] = []): Mapping["values"] =>
    pairs.map(([from, to]) => ({ field, from, to }));
  const order = flags.dayOrder === "day-first" ? "day_first" : "month_first";
  const mapping: Mapping = {
    columns,
    fixed,
    customColumns: flags.keepOtherColumns ? unmappedHeadings(headings, { columns }) : suggested.customColumns,
    dayOrders: flags.dayOrder ? headings.map((column) => ({ column, order })) : [],
    values: [
      ...renames("policyCode", flags.policyValue),
      ...renames("department", flags.departmentValue),
      ...renames("eventType", flags.eventValue),
    ],
  };

  const problems = mappingProblems(kind, headings, mapping).map(({ message }) => message);
  if (problems.length === 0) return mapping;
  const advice = `Use --map field=Column or --set field=value. The file’s columns are: ${headings.join(", ")}.`;
  throw new Refusal("invalid", [...problems, advice].join("\n"));
}

export function dayOrderQuestion(kind: ImportKind, columns: Column[], mapping: Mapping): string | null {
  const problems = dayOrderProblems(kind, columns, mapping).map(({ message }) => message);
  return problems.length > 0 ? `${problems.join(" ")} Add --day-order day-first or --day-order month-first.` : null;
}
