import type pg from "pg";

/**
 * Refreshes the planner's statistics of each table in which more than `share` of the rows have changed. The embedded
 * database has no autovacuum, so there it also reclaims their space.
 */
export async function tendTables(client: pg.PoolClient, share: number, embedded: boolean): Promise<void> {
  const { rows } = await client.query<{ name: string }>(
    `SELECT c.oid::regclass::text AS name FROM pg_class c
    WHERE relkind = 'r' AND relnamespace = 'public'::regnamespace
      AND pg_stat_get_mod_since_analyze(c.oid) > 500 + $1::float * reltuples`,
    [share],
  );
  for (const { name } of rows) await client.query(`${embedded ? "VACUUM (ANALYZE)" : "ANALYZE (SKIP_LOCKED)"} ${name}`);
}
