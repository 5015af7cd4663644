import { Prisma } from "@/lib/platform/generated/client";
import type { Tx } from "./client";

/** A query's rows as JSON values: dates are `YYYY-MM-DD` and counts are numbers. Much quicker for many rows, too. */
export async function jsonRows<Row>(tx: Tx, query: Prisma.Sql): Promise<Row[]> {
  const [answer] = await tx.$queryRaw<{ rows: string | null }[]>`SELECT json_agg(q)::text AS rows FROM (${query}) q`;
  return JSON.parse(answer?.rows ?? "[]");
}

/** The `id` column of a query. */
export async function idsOf(tx: Tx, query: Prisma.Sql): Promise<string[]> {
  const [answer] = await tx.$queryRaw<{ ids: string | null }[]>`SELECT json_agg(q.id)::text AS ids FROM (${query}) q`;
  return JSON.parse(answer?.ids ?? "[]");
}

export async function countOf(tx: Tx, query: Prisma.Sql): Promise<number> {
  const [answer] = await tx.$queryRaw<{ count: number }[]>`SELECT count(*)::int AS count FROM (${query}) q`;
  return answer?.count ?? 0;
}

/**
 * Many ids as one parameter, which spares the client an object for each, and the planner an estimate for each.
 * It is for `unnest`: in `ANY`, the text could be parsed again for every row.
 */
export function idArray(ids: Iterable<string>): Prisma.Sql {
  return Prisma.sql`(${`{${[...ids]}}`}::text::uuid[])`;
}

/** Objects as rows of `table`, to select from. Their nulls are left out, since most values in a large batch are null. */
export function rowsOf(table: string, rows: Record<string, unknown>[]): Prisma.Sql {
  for (const row of rows) for (const column in row) row[column] ??= undefined;
  return Prisma.sql`json_populate_recordset(NULL::${Prisma.raw(table)}, ${JSON.stringify(rows)}::json)`;
}

/** Sorts before every id, so a walk in id order starts from it. */
export const FIRST_ID = "00000000-0000-0000-0000-000000000000";
export const LAST_ID = "ffffffff-ffff-ffff-ffff-ffffffffffff";
