import { type DayOrder, dayOrderEvidence } from "@/lib/domain/cells/dates";
import type { FieldError } from "@/lib/domain/errors";
import { codeKey, eventTypeKey, matchKey } from "@/lib/domain/match-keys";
import { CUSTOM_PREFIX } from "./fields";
import { type ImportKind, KINDS, type NamedField } from "./kinds";

export const NAME_KEYS: Record<NamedField, (name: string) => string> = {
  policyCode: codeKey,
  department: matchKey,
  eventType: eventTypeKey,
};

/** How a file's columns become fields. */
export type Mapping = {
  /** Field to heading. */
  columns: Record<string, string>;
  /** Field to a value for every row, or for the blank cells where the field also has a column. */
  fixed: Record<string, string>;
  /** Headings to keep as custom fields. */
  customColumns: string[];
  /** For the columns whose own dates do not settle it. */
  dayOrders: { column: string; order: DayOrder }[];
  values: { field: NamedField; from: string; to: string }[];
};

/** What was seen in a column. */
export type Column = {
  heading: string;
  samples: string[];
  /** The first cell that gave each kind of evidence about the order of day and month. */
  evidence: Partial<Record<DayOrder | "ambiguous", string>>;
};

/** The columns that a download of refused rows adds. They are no part of the rows when those are sent again. */
export const REFUSAL_HEADINGS = ["Why it was refused", "Row that was refused"];

const SAMPLES = 3;
const SAMPLE_LENGTH = 80;

/** Marks the two kinds of character that the database cannot hold. */
export function storable(text: string): string {
  return text.replace(/[\0\p{Surrogate}]/gu, "\uFFFD");
}

export function renameKey(field: NamedField, name: string): string {
  return `${field} ${NAME_KEYS[field](name)}`;
}

/** Where two rename one name, the later wins. One with nothing to read it as takes the earlier away. */
export function withRenames(earlier: Mapping["values"], later: Mapping["values"]): Mapping["values"] {
  const latest = new Map([...earlier, ...later].map((rename) => [renameKey(rename.field, rename.from), rename]));
  return [...latest.values()].filter(({ to }) => to);
}

export function emptyColumns(headings: string[]): Column[] {
  return headings.map((heading) => ({ heading, samples: [], evidence: {} }));
}

export function observeRow(columns: Column[], cells: string[]): void {
  columns.forEach(({ samples, evidence }, index) => {
    const cell = cells[index];
    if (!cell) return;
    const sample = [...cell.slice(0, 2 * SAMPLE_LENGTH)].slice(0, SAMPLE_LENGTH).join("");
    if (samples.length < SAMPLES && !samples.includes(sample)) samples.push(sample);
    const found = dayOrderEvidence(cell);
    if (found) evidence[found] ??= sample;
  });
}

/** A column settles its order when some dates can be read only one way, and none only the other. */
export function settledOrder({ evidence }: Column): DayOrder | undefined {
  if (!evidence.day_first === !evidence.month_first) return undefined;
  return evidence.day_first ? "day_first" : "month_first";
}

/** The mapped date columns whose order only a person can give. */
export function unsettledColumns(kind: ImportKind, columns: Column[], mapping: Pick<Mapping, "columns">): Column[] {
  const dated = Object.entries(mapping.columns).flatMap(([field, heading]) =>
    KINDS[kind].fields[field]?.isDate ? heading : [],
  );
  return columns.filter(
    (column) => dated.includes(column.heading) && column.evidence.ambiguous && !settledOrder(column),
  );
}

export function suggestMapping(kind: ImportKind, headings: string[]): Mapping {
  return {
    columns: KINDS[kind].matchColumns(headings) as Record<string, string>,
    fixed: {},
    customColumns: kind === "events" ? [] : headings.filter((heading) => heading.startsWith(CUSTOM_PREFIX)),
    dayOrders: [],
    values: [],
  };
}

export function unmappedHeadings(headings: string[], mapping: Pick<Mapping, "columns">): string[] {
  const taken = [...Object.values(mapping.columns), ...REFUSAL_HEADINGS];
  return headings.filter((heading) => !taken.includes(heading));
}

/** Unknown fields and columns, and required fields that nothing fills. */
export function mappingProblems(kind: ImportKind, headings: string[], mapping: Mapping): FieldError[] {
  const { fields } = KINDS[kind];
  const problems: FieldError[] = [];
  for (const field of Object.keys({ ...mapping.columns, ...mapping.fixed })) {
    if (Object.hasOwn(fields, field)) continue;
    const message = `“${field}” is not a field of ${kind}. The fields are: ${Object.keys(fields).join(", ")}.`;
    problems.push({ field: `columns.${field}`, message });
  }
  const named = [...Object.values(mapping.columns), ...mapping.customColumns];
  for (const heading of new Set(named.filter((name) => !headings.includes(name)))) {
    const message = `The file has no column “${heading}”.`;
    problems.push({ field: "columns", message });
  }
  for (const [field, { label, required }] of Object.entries(fields)) {
    if (required && !mapping.columns[field] && !mapping.fixed[field])
      problems.push({ field: `columns.${field}`, message: `Choose a column for “${label}”.` });
  }
  if (kind === "events" && mapping.customColumns.length > 0)
    problems.push({ field: "customColumns", message: "Events have no custom fields." });
  return problems;
}

export function dayOrderProblems(kind: ImportKind, columns: Column[], mapping: Mapping): FieldError[] {
  return unsettledColumns(kind, columns, mapping)
    .filter(({ heading }) => !mapping.dayOrders.some(({ column }) => column === heading))
    .map(({ heading, evidence }) => ({
      field: "dayOrders",
      message: `The column “${heading}” does not show whether ${evidence.ambiguous} has the day or the month first.`,
    }));
}
