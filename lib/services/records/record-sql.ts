// Fragments for queries in which `r` is a record and `s` its retention state.
import { Prisma } from "@/lib/platform/generated/client";

export const ON_RECORD = Prisma.sql`r.organization_id = s.organization_id AND r.id = s.record_id`;
export const RECORDS = Prisma.sql`retention_states s JOIN records r ON ${ON_RECORD}`;

/** Adds the record's policy as `p`, and its department as `d`. */
export const WITH_NAMES = Prisma.sql`
  LEFT JOIN policies p ON p.organization_id = s.organization_id AND p.id = s.policy_id
  LEFT JOIN departments d ON d.organization_id = r.organization_id AND d.id = r.department_id`;

/** Neither destroyed nor transferred. */
export const LIVE = Prisma.sql`s.status IN ('draft', 'published', 'trashed')`;

/** Whether the record is in one of the sets that the database defines, such as `due_records(today)`. */
export function isAmong(source: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`EXISTS (SELECT FROM ${source} x WHERE x.organization_id = s.organization_id AND x.record_id = s.record_id)`;
}

export const HELD = isAmong(Prisma.sql`held_records`);
export const BATCHED = isAmong(Prisma.sql`batched_records`);
export const STALE = Prisma.sql`NOT ${isAmong(Prisma.sql`current_states`)}`;
