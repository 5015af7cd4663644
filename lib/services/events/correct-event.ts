import type { EventCorrection, EventInput, EventView } from "@/lib/contract/events";
import { changesBetween, withChanges } from "@/lib/domain/changes";
import { invalidField, Refusal } from "@/lib/domain/errors";
import type { EventFact } from "@/lib/domain/event-reach";
import { toDateColumn } from "@/lib/platform/database/dates";
import type { Actor } from "@/lib/services/actor";
import { type AuditedRecord, appendEntry } from "@/lib/services/audit/append-entry";
import { recalculate } from "@/lib/services/retention/recalculate";
import { change, checkVersion, type Scope, type WriteScope } from "@/lib/services/scope";
import { draftEvents, type EventDraft } from "./event-drafts";
import { ensureEventTypes } from "./event-types";
import { reachOf, recordsIn } from "./reached-records";
import { factOf, loadEvent, loadEventRow } from "./read-events";

async function loadStandingEvent(scope: Scope, id: string): Promise<{ event: EventView; fact: EventFact }> {
  const event = await loadEvent(scope, id);
  if (event.withdrawnAt) throw new Refusal("wrong_status", "This event has been withdrawn. Record a new one instead.");
  return { event, fact: factOf(await loadEventRow(scope, id)) };
}

async function recalculateReached(scope: WriteScope, events: EventFact[]): Promise<AuditedRecord[]> {
  return recalculate(scope, recordsIn(await reachOf(scope, events)));
}

export function correctEvent(actor: Actor, { id, version, reason, ...fields }: EventCorrection): Promise<EventView> {
  return change(actor, "records.admin", async (scope) => {
    const { event: before, fact } = await loadStandingEvent(scope, id);
    checkVersion("event", before.version, version);
    if (fields.type) await ensureEventTypes(scope, [fields.type]);
    const [draft] = await draftEvents(scope, [withChanges<EventInput>(before, fields)]);
    const { type, subjectKey, subjectMatch, date, policyIds } = draft as EventDraft;
    if (fact.onlyRecordId && (subjectMatch !== fact.subjectMatch || policyIds.length > 0)) {
      throw invalidField(
        "subjectKey",
        "This event belongs to one replaced record. To move it, withdraw it and record another.",
      );
    }

    await scope.tx.event.update({
      where: { id },
      data: { type, subjectKey, subjectMatch, policyIds, date: toDateColumn(date) },
    });
    const after = await loadEvent(scope, id);
    const changes = changesBetween(before, {
      typeName: after.typeName,
      subjectKey,
      date,
      policyCodes: after.policyCodes,
    });
    if (Object.keys(changes).length === 0) return after;

    await scope.tx.event.update({ where: { id }, data: { version: { increment: 1 } } });
    const records = await recalculateReached(scope, [fact, { ...fact, type, subjectMatch, date, policyIds }]);
    const data = { name: after.typeName, date, changes, reason };
    await appendEntry(scope, { kind: "event.corrected", subjectId: before.id, data, records });
    return { ...after, version: after.version + 1 };
  });
}

export function withdrawEvent(actor: Actor, { id, reason }: { id: string; reason: string }): Promise<EventView> {
  return change(actor, "records.admin", async (scope) => {
    const { event, fact } = await loadStandingEvent(scope, id);
    await scope.tx.event.update({ where: { id }, data: { withdrawnAt: scope.now, version: { increment: 1 } } });
    const records = await recalculateReached(scope, [fact]);
    const data = { name: event.typeName, date: event.date, reason };
    await appendEntry(scope, { kind: "event.withdrawn", subjectId: event.id, data, records });
    return loadEvent(scope, id);
  });
}
