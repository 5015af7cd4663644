import { matchScheduleColumns, SCHEDULE_FIELDS } from "@/lib/domain/wording/schedule-fields";
import { EVENT_FIELDS, type ImportField, matchColumns, matchRecordColumns, RECORD_FIELDS } from "./fields";

export const IMPORT_KINDS = ["policies", "records", "events"] as const;
export type ImportKind = (typeof IMPORT_KINDS)[number];

export const UNDO_DAYS = 7;

type KindOfImport = {
  /** What one row is. */
  singular: string;
  fields: Record<string, ImportField>;
  matchColumns: (headings: string[]) => Partial<Record<string, string>>;
};

export const KINDS: Record<ImportKind, KindOfImport> = {
  policies: {
    singular: "policy",
    fields: {
      ...SCHEDULE_FIELDS,
      code: { ...SCHEDULE_FIELDS.code, required: true },
      title: { ...SCHEDULE_FIELDS.title, required: true },
    },
    matchColumns: matchScheduleColumns,
  },
  records: { singular: "record", fields: RECORD_FIELDS, matchColumns: matchRecordColumns },
  events: { singular: "event", fields: EVENT_FIELDS, matchColumns: (headings) => matchColumns(EVENT_FIELDS, headings) },
};
