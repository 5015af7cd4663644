import { z } from "zod";
import type { Page } from "@/lib/contract/paging";
import type { RecordQuery, RecordSort, RecordView } from "@/lib/contract/records";
import { GAPS, type Gap, type RecordFilter } from "@/lib/contract/selection";
import { SEE_RECORDS } from "@/lib/domain/permissions";
import { countOf, idsOf, jsonRows } from "@/lib/platform/database/rows";
import { Prisma } from "@/lib/platform/generated/client";
import type { Actor } from "@/lib/services/actor";
import { readCursor, writeCursor } from "@/lib/services/paging";
import { read, type Scope } from "@/lib/services/scope";
import { loadRecords } from "./read-records";
import { hasWords, type InnerFilter, matching, matchingIds } from "./record-filter";
import { WITH_NAMES } from "./record-sql";

const { sql, raw } = Prisma;

const MOST_SORTED = 3000;

type SortKey = { expression: string; type: "text" | "date" };
const byDate = (column: string): SortKey => ({ expression: `coalesce(${column}, '9999-12-31')`, type: "date" });

const SORT_KEYS: Record<RecordSort, SortKey> = {
  reference: { expression: "r.reference_key", type: "text" },
  // Cut short, since the key travels in the cursor.
  title: { expression: "lower(left(r.title, 200))", type: "text" },
  policyCode: { expression: "coalesce(p.code_key, '')", type: "text" },
  department: { expression: "coalesce(d.name_key, '')", type: "text" },
  recordDate: byDate("r.record_date"),
  retentionUntil: byDate("s.retention_until"),
  trashedOn: byDate("s.trashed_on"),
};

/** Pages by key rather than by position, so that a list that shrinks while it is read skips nothing. */
export async function pageRecords(
  scope: Scope,
  query: RecordQuery,
  within: InnerFilter = {},
): Promise<Page<RecordView>> {
  const { limit, cursor, sort = "reference", ...filter } = query;
  const name = sort.replace("-", "") as RecordSort;
  const { expression, type } = SORT_KEYS[name];
  // Every due record has a date, and the bare column has an index.
  const key = raw(name === "retentionUntil" && (within.due || filter.due) ? "s.retention_until" : expression);
  const shape = z.object({
    sort: z.literal(sort),
    key: type === "date" ? z.iso.date() : z.string().regex(/^[^\0]*$/),
    id: z.uuid(),
    offset: z.int32().nonnegative(),
    back: z.boolean(),
  });
  const edge = cursor ? readCursor(cursor, shape) : null;
  const back = edge?.back ?? false;
  const [beyond, direction] = sort.startsWith("-") === back ? [raw(">"), raw("ASC")] : [raw("<"), raw("DESC")];

  const total = await countRecords(scope, filter, within);
  // The planner cannot see how much a search finds. Many matches are better met along the order than all sorted.
  const walked = filter.q && total > MOST_SORTED ? { q: undefined, condition: hasWords(filter.q) } : {};
  const { from, where } = matching(scope, { ...filter, ...walked }, within);
  // The first condition is implied by the second, but an index can use it.
  const edgeKey = sql`${edge?.key}::${raw(type)}`;
  const past = edge
    ? sql`${key} ${beyond}= ${edgeKey} AND (${key}, s.record_id) ${beyond} (${edgeKey}, ${edge.id}::uuid)`
    : sql`true`;
  const found = await jsonRows<{ id: string; key: string }>(
    scope.tx,
    sql`SELECT s.record_id AS id, ${key} AS key FROM ${from} ${WITH_NAMES}
      WHERE ${where} AND ${past}
      ORDER BY ${key} ${direction}, s.record_id ${direction} LIMIT ${limit + 1}`,
  );
  const more = found.length > limit;
  const rows = found.slice(0, limit);
  if (back) rows.reverse();

  const offset = back ? (more ? Math.max(0, (edge?.offset ?? 0) - rows.length) : 0) : (edge?.offset ?? 0);
  const [first = edge, last = edge] = [rows[0], rows.at(-1)];
  return {
    items: await loadRecords(
      scope,
      rows.map(({ id }) => id),
    ),
    total,
    offset,
    nextCursor:
      (back || more) && last ? writeCursor({ ...last, sort, offset: offset + rows.length, back: false }) : null,
    previousCursor: edge && (more || !back) && first ? writeCursor({ ...first, sort, offset, back: true }) : null,
  };
}

/** Every matching record, in the order of the list. */
export function orderedRecordIds(
  scope: Scope,
  sort: NonNullable<RecordQuery["sort"]>,
  ...filters: RecordFilter[]
): Promise<string[]> {
  const key = raw(SORT_KEYS[sort.replace("-", "") as RecordSort].expression);
  const direction = raw(sort.startsWith("-") ? "DESC" : "ASC");
  const { from, where } = matching(scope, ...filters);
  return idsOf(
    scope.tx,
    sql`SELECT s.record_id AS id FROM ${from} ${WITH_NAMES} WHERE ${where}
      ORDER BY ${key} ${direction}, s.record_id ${direction}`,
  );
}

export function listRecords(actor: Actor, query: RecordQuery): Promise<Page<RecordView>> {
  return read(actor, SEE_RECORDS, (scope) => pageRecords(scope, query));
}

export function countRecords(scope: Scope, ...filters: RecordFilter[]): Promise<number> {
  return countOf(scope.tx, matchingIds(scope, ...filters));
}

export function countGaps(actor: Actor): Promise<{ items: { gap: Gap; count: number }[] }> {
  return read(actor, "records.read", async (scope) => {
    const items = [];
    for (const gap of GAPS) items.push({ gap, count: await countRecords(scope, { gap }) });
    return { items };
  });
}
