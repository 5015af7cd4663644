import { runner } from "node-pg-migrate";
import type pg from "pg";
import { Refusal } from "@/lib/domain/errors";
import { log } from "@/lib/platform/log";
import { knownMigrations, migrationsFolder } from "./migration-files";

async function appliedTo(client: pg.PoolClient): Promise<string[]> {
  if (!(await client.query("SELECT to_regclass('migrations') AS begun")).rows[0].begun) return [];
  return (await client.query("SELECT name FROM migrations")).rows.map(({ name }) => name);
}

/** Brings the schema up to the first `through` migrations, all or none. Answers how many it then has. */
export async function migrate(client: pg.PoolClient, through = knownMigrations().length): Promise<number> {
  // The runner's own lock belongs to a session, which PgBouncer in transaction mode does not keep.
  await client.query("BEGIN; SELECT pg_advisory_xact_lock(hashtextextended('migrations', 0))");
  try {
    const applied = await appliedTo(client);
    const newer = applied.filter((name) => !knownMigrations().includes(name));
    if (newer.length > 0) {
      throw new Refusal(
        "unavailable",
        `A newer version of Muniment has upgraded this database (${newer.join(", ")}). Run that version, or restore a backup from before the upgrade.`,
      );
    }
    if (through > applied.length) {
      await runner({
        dbClient: client,
        dir: migrationsFolder(),
        direction: "up",
        count: through - applied.length,
        migrationsTable: "migrations",
        singleTransaction: true,
        noLock: true,
        log: (message) => log().debug(message),
      });
    }
    return Math.max(through, applied.length);
  } finally {
    // The runner has committed whatever it did. This lets go of the lock where it did nothing.
    await client.query("ROLLBACK");
  }
}
