import type { RecordInput } from "@/lib/contract/records";
import type { CalendarDate } from "@/lib/domain/calendar";
import type { RecordStatus } from "@/lib/domain/eligibility";
import { invalidField, isRefusal, type Refusal } from "@/lib/domain/errors";
import { matchKey } from "@/lib/domain/match-keys";
import { loadStoredRecords, type PlannedEdit, planEdits } from "@/lib/services/records/edit-records";
import { planFilings } from "@/lib/services/records/file-records";
import { loadDirectory, type WorkingRecord } from "@/lib/services/records/record-values";
import type { Scope } from "@/lib/services/scope";

export type RecordRow = Omit<RecordInput, "status"> & {
  status: RecordStatus;
  closing?: { date: CalendarDate; type?: string };
};

/** The record as a row would leave it, with the edit where it is on file. Null for a stub that the row only lists. */
export type RecordDraft = { record: WorkingRecord; edit?: PlannedEdit } | Refusal | null;

/** Files the rows whose reference is new, and edits the others, on paper only. */
export async function draftRecords(scope: Scope, rows: RecordRow[], reason: string): Promise<RecordDraft[]> {
  const directory = await loadDirectory(scope, rows);
  const { references } = directory;
  const stored = await loadStoredRecords(scope, [...references.values()]);
  const drafts: RecordDraft[] = rows.map(() => null);
  const filings = new Map<number, RecordInput>();
  const edits = new Map<number, Parameters<typeof planEdits>[1][number]>();

  rows.forEach(({ closing: _, status, ...fields }, index) => {
    const present = stored.get(references.get(matchKey(fields.reference)) ?? "");
    // A reason would accept a draft's short manual date, which is for whoever publishes it to do.
    const input = Object.assign(fields, { reason: (present?.status ?? status) === "draft" ? null : reason });
    if (present) {
      if (present.status === status && (status === "destroyed" || status === "transferred")) return;
      const customFields = { ...present.customFields, ...fields.customFields };
      edits.set(index, { ...input, id: present.id, reference: present.reference, customFields });
    } else if (status === "draft" || status === "published") filings.set(index, Object.assign(input, { status }));
    else drafts[index] = invalidField("status", "A new record can only be a draft or published.");
  });

  const filed = (await planFilings(scope, [...filings.values()], directory)).values();
  for (const index of filings.keys()) {
    const record = filed.next().value as WorkingRecord | Refusal;
    drafts[index] = isRefusal(record) ? record : { record };
  }
  if (edits.size === 0) return drafts;
  const edited = (await planEdits(scope, [...edits.values()])).values();
  for (const index of edits.keys()) {
    const edit = edited.next().value as PlannedEdit | Refusal;
    drafts[index] = isRefusal(edit) ? edit : { record: edit.after, edit };
  }
  return drafts;
}
