import type { Impact } from "@/lib/contract/impact";
import type { Paging } from "@/lib/contract/paging";
import type { CalendarDate } from "@/lib/domain/calendar";
import { Refusal } from "@/lib/domain/errors";
import { movement, weakens } from "@/lib/domain/retention";
import { counted } from "@/lib/domain/text";
import { pageByOffset } from "@/lib/services/paging";
import type { Scope } from "@/lib/services/scope";
import { type Basis, loadBasis, type RecordFacts, retentionOf } from "./basis";
import { shortensWait } from "./shorter-wait";
import { statesOf } from "./stored-states";

/** A change that has not been made: to what dates are calculated from, to the records, or to both. */
export type Proposal = { basis?: (basis: Basis) => Basis; record?: (record: RecordFacts) => RecordFacts };

type NewlyDue = { id: string; before: CalendarDate | null; after: CalendarDate };
export type Tally = Omit<Impact, "newlyDue" | "newlyDueRecords"> & { newlyDue: NewlyDue[] };

/**
 * Works each record out twice, by the calculation that will then store its date. Of a group of `alikeRecords`, one
 * stands for all. Drafts have no date to move.
 */
export async function measureImpact(scope: Scope, ids: string[] | string[][], proposal: Proposal): Promise<Tally> {
  const groups = new Map(ids.map((group) => (Array.isArray(group) ? [String(group[0]), group] : [group, [group]])));
  const tally: Tally = { later: 0, earlier: 0, unchanged: 0, weakened: 0, shorterWait: 0, newlyDue: [] };
  const { record: alter = (record) => record, basis: rebase = (basis) => basis } = proposal;
  for await (const chunk of statesOf(scope, [...groups.keys()])) {
    const records = chunk.filter(({ status }) => status !== "draft");
    const present = await loadBasis(scope, proposal.record ? [...records, ...records.map(alter)] : records);
    const proposed = rebase(present);
    for (const record of records) {
      const altered = alter(record);
      const [was, willBe] = [retentionOf(present, record), retentionOf(proposed, altered)];
      const [before, after] = [was.retentionUntil, willBe.retentionUntil];
      const alike = groups.get(record.id) ?? [];
      tally[movement(before, after)] += alike.length;
      if (weakens(was, willBe)) tally.weakened += alike.length;
      else if (shortensWait(scope.today, [present, record, was], [proposed, altered, willBe]))
        tally.shorterWait += alike.length;
      const fallsDue = after !== null && after < scope.today && (before === null || before >= scope.today);
      if (fallsDue && record.status === "published" && !record.held)
        for (const id of alike) tally.newlyDue.push({ id, before, after });
    }
  }
  tally.newlyDue.sort((a, b) => (a.id < b.id ? -1 : 1));
  return tally;
}

export async function describeImpact({ tx }: Scope, { newlyDue, ...counts }: Tally, paging: Paging): Promise<Impact> {
  const newlyDueRecords = await pageByOffset(paging, newlyDue.length, async ({ skip, take }) => {
    const page = newlyDue.slice(skip, skip + take);
    const select = { id: true, reference: true, title: true };
    const rows = await tx.recordRow.findMany({ where: { id: { in: page.map(({ id }) => id) } }, select });
    const names = new Map(rows.map((row) => [row.id, row]));
    return page.map((record) => ({ reference: "", title: "", ...names.get(record.id), ...record }));
  });
  return { ...counts, newlyDue: newlyDue.length, newlyDueRecords };
}

export function shorteningUnconfirmed({ weakened, newlyDue }: Tally): Refusal {
  return new Refusal(
    "shortening_unconfirmed",
    `This shortens or weakens the retention of ${counted(weakened, "record")}, and makes ${counted(newlyDue.length, "record")} due at once. Confirm the shortening to go on.`,
  );
}
