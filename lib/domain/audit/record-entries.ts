import { type CalendarDate, formatDate } from "@/lib/domain/calendar";
import type { Destruction } from "@/lib/domain/eligibility";
import { counted } from "@/lib/domain/text";

const records = (count: number): string => counted(count, "record");
type Hold = { name: string };

export const RECORD_ENTRIES = {
  "record.filed": (_: object, count: number) => `filed ${records(count)}`,
  "record.edited": (_: object, count: number) => `edited ${records(count)}`,
  "record.published": (_: object, count: number) => `published ${records(count)}`,
  "record.deleted": (_: { erasesDetails: true }, count: number) => `deleted ${counted(count, "draft")}`,
  "record.recalculated": (_: object, count: number) => `recalculated the retention of ${records(count)}`,
  "record.manual_date_confirmed": (_: object) => "confirmed a manual date that is earlier than the policy’s",
  "record.extended": ({ until }: { until: CalendarDate }, count: number) =>
    `extended the retention of ${records(count)} to ${formatDate(until)}`,
  "record.checked_in": (_: object, count: number) => `kept ${records(count)} for another round`,
  "record.trashed": (_: object, count: number) => `moved ${records(count)} to Trash`,
  "record.restored": (_: object, count: number) => `restored ${records(count)} from Trash`,
  "record.destroyed": (
    { method, destroyedOn, vendor, witness }: Destruction & { erasesDetails: true },
    count: number,
  ) =>
    `destroyed ${records(count)} (${[method, destroyedOn && formatDate(destroyedOn), vendor && `by ${vendor}`, witness && `witnessed by ${witness}`].filter(Boolean).join(", ")})`,
  "hold.placed": ({ name }: Hold & { standing: boolean }, count: number) =>
    `placed the hold “${name}” on ${records(count)}`,
  "hold.edited": ({ name }: Hold & { changes: object }) => `edited the hold “${name}”`,
  "hold.records_added": ({ name }: Hold, count: number) => `added ${records(count)} to the hold “${name}”`,
  "hold.records_removed": ({ name }: Hold, count: number) => `removed ${records(count)} from the hold “${name}”`,
  "hold.custodians_changed": ({ name, told, removed }: Hold & { told: string[]; removed: string[] }) =>
    `sent the notice of the hold “${name}” to ${counted(told.length, "custodian")}${removed.length > 0 ? `, and freed ${removed.length}` : ""}`,
  "hold.custodians_reminded": ({ name, reminded }: Hold & { reminded: string[] }) =>
    `reminded ${counted(reminded.length, "custodian")} of the hold “${name}”`,
  "hold.acknowledged": ({ name }: Hold) => `acknowledged the notice of the hold “${name}”`,
  "hold.released": ({ name }: Hold, count: number) => `released the hold “${name}” on ${records(count)}`,
};
