import type { EventInput } from "@/lib/contract/events";
import type { RowMessage } from "@/lib/contract/imports";
import { invalidField, isRefusal, Refusal } from "@/lib/domain/errors";
import { movement, type Retention, weakens } from "@/lib/domain/retention";
import { eventTypesOf } from "@/lib/domain/rule";
import { type EventNames, eventName } from "@/lib/domain/rule-sentence";
import { eventNames, resolveEventType } from "@/lib/services/events/event-types";
import { recordEvents } from "@/lib/services/events/record-events";
import { applyEdits, type PlannedEdit } from "@/lib/services/records/edit-records";
import { fileRecords } from "@/lib/services/records/file-records";
import type { WorkingRecord } from "@/lib/services/records/record-values";
import { describeWeakening } from "@/lib/services/records/shortening";
import { type Basis, loadBasis, retentionOf, termsOf, withEvents } from "@/lib/services/retention/basis";
import type { Scope, WriteScope } from "@/lib/services/scope";
import { draftRecords, type RecordRow } from "./draft-records";
import { type ImportContext, type Importer, type RowPlan, refusedPlan } from "./importer";
import { impactOfMove, sumImpacts } from "./row-impact";
import { type WeighedEvent, weighEvents } from "./weigh-events";

type Candidate = {
  record: WorkingRecord;
  edit?: PlannedEdit;
  closing?: EventInput;
  event?: WeighedEvent;
  messages: RowMessage[];
};

/** The closing date as the event that the record's policy waits for, limited to that policy. */
function withClosing(
  candidate: Candidate,
  { closing }: RecordRow,
  basis: Basis,
  names: EventNames,
): Candidate | Refusal {
  if (!closing) return candidate;
  const { record, messages } = candidate;
  const awaited = [...new Set(eventTypesOf(termsOf(basis, record)?.rule ?? null))];
  const listed = awaited.map((type) => `“${eventName(type, names)}”`).join(" and ");
  if (closing.type && awaited.length > 0 && !awaited.includes(resolveEventType(names, closing.type)))
    return invalidField("closingEvent", `The policy ${record.policyCode} waits for ${listed}, not “${closing.type}”.`);
  if (!closing.type && awaited.length > 1)
    return invalidField("closingDate", `The policy ${record.policyCode} waits for ${listed}. Name the closing event.`);

  const type = closing.type ?? awaited[0];
  if (!type) {
    const message = "The closing date is not used, since the record has no policy that counts from an event.";
    return { ...candidate, messages: [...messages, { field: "closingDate", message }] };
  }
  const policyCodes = record.policyCode ? [record.policyCode] : [];
  const subjectKey = record.subjectKey ?? record.reference;
  return { ...candidate, closing: { type, subjectKey, date: closing.date, policyCodes } };
}

/** Where the dates are unknown, nothing shows that another policy is no shorter. */
function weakensHeld({ before, after, shortening }: PlannedEdit, was: Retention, willBe: Retention): boolean {
  const leavesPolicy = before.policyId !== null && before.policyId !== after.policyId;
  const keptLonger = willBe.permanent || movement(was.retentionUntil, willBe.retentionUntil) === "later";
  return Boolean(shortening) || weakens(was, willBe) || (leavesPolicy && !keptLonger);
}

function planRecord({ today }: Scope, present: Basis, proposed: Basis, candidate: Candidate): RowPlan {
  const { record, edit, event, messages } = candidate;
  const was = edit ? retentionOf(present, edit.before) : null;
  const willBe = retentionOf(proposed, record);
  const changes = { ...edit?.changes };
  if (event?.isNew) changes.closingDate = { before: null, after: event.draft.date };
  if (edit && Object.keys(changes).length === 0) return { outcome: "unchanged", messages };

  if (edit?.before.held && was && weakensHeld(edit, was, willBe))
    return refusedPlan(
      new Refusal("legal_hold", "The record is under a legal hold, and this row would weaken its retention."),
    );
  if (event?.weakensHeld)
    return refusedPlan(
      invalidField("closingDate", "This would start the clock of a held record with the same subject key."),
    );

  // The edit was weighed without the row's closing date, which can bring forward a date that the record had.
  const sooner = was?.retentionUntil && record.status !== "draft" ? describeWeakening(was, willBe) : null;
  const shortening = edit
    ? (sooner ?? edit.shortening)
    : record.manualAcceptedAgainst && "The manual date ends retention sooner than the policy would.";
  const others = [...(event?.impacts ?? [])].flatMap(([id, impact]) => (id === record.id ? [] : impact));
  const own = impactOfMove(today, { record: edit?.before ?? record, was, willBe });
  return {
    outcome: edit ? "update" : "create",
    messages: [
      ...messages,
      ...(shortening ? [{ message: shortening }] : []),
      ...(event?.rival ? [{ field: "closingDate", message: event.rival }] : []),
    ],
    changes: edit && changes,
    impact: sumImpacts([own, ...others, { weakened: shortening ? 1 : 0 }]),
  };
}

async function carryOut(scope: WriteScope, rows: Candidate[], { importId, reason }: ImportContext): Promise<void> {
  // Events go first, so that a new record is filed with its date.
  const closed = rows.flatMap(({ closing, event, edit }) =>
    closing ? { closing, undoable: event?.isNew && !edit } : [],
  );
  if (closed.length > 0) {
    const inputs = closed.map(({ closing }) => ({ ...closing, reason }));
    const { eventIds } = await recordEvents(scope, inputs);
    const data = eventIds.flatMap((eventId, index) => (closed[index]?.undoable ? { importId, eventId } : []));
    await scope.tx.importEvent.createMany({ data });
  }
  const edits = rows.flatMap(({ edit }) => edit ?? []);
  await applyEdits(scope, edits, { reason });
  const filings = rows.flatMap(({ record, edit }) => (edit ? [] : record));
  await fileRecords(scope, filings, { reason, importId });
}

export const recordImporter: Importer = {
  chunkRows: 2000,
  async prepare(scope, values, context) {
    const rows = values as RecordRow[];
    const drafts = await draftRecords(scope, rows, context.reason);
    const records = drafts.flatMap((draft) =>
      !draft || isRefusal(draft) ? [] : [draft.record, ...(draft.edit ? [draft.edit.before] : [])],
    );
    const present = await loadBasis(scope, records);
    const names = await eventNames(scope);
    const candidates = rows.map((row, index) => {
      const draft = drafts[index];
      if (!draft || isRefusal(draft)) return draft;
      const staysDraft = draft.record.status === "draft" && row.status === "published";
      const messages = staysDraft
        ? [{ message: "It is on file as a draft, and stays one until it is published." }]
        : [];
      return withClosing({ record: draft.record, edit: draft.edit, messages }, row, present, names);
    });

    const closed = candidates.flatMap((candidate) =>
      candidate && !isRefusal(candidate) && candidate.closing ? { candidate, closing: candidate.closing } : [],
    );
    const events = await weighEvents(
      scope,
      closed.map(({ closing }) => closing),
    );
    for (const [index, { candidate }] of closed.entries()) candidate.event = events[index];
    const proposed = withEvents(
      present,
      events.map(({ draft }) => draft),
    );

    const planned = new Map<RowPlan, Candidate>();
    const plans = candidates.map((candidate): RowPlan => {
      if (!candidate) return { outcome: "unchanged" };
      if (isRefusal(candidate)) return refusedPlan(candidate);
      const plan = planRecord(scope, present, proposed, candidate);
      planned.set(plan, candidate);
      return plan;
    });
    return {
      plans,
      apply: (accepted) =>
        carryOut(
          scope,
          accepted.flatMap((plan) => planned.get(plan) ?? []),
          context,
        ),
    };
  },
};
