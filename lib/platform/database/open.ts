import { PrismaPg } from "@prisma/adapter-pg";
import { runner } from "node-pg-migrate";
import pg from "pg";
import { Refusal } from "@/lib/domain/errors";
import { config } from "@/lib/platform/config";
import { PrismaClient } from "@/lib/platform/generated/client";
import { log } from "@/lib/platform/log";
import { connection } from "./client";
import { startEmbeddedDatabase } from "./embedded";
import { migrationsFolder } from "./migration-files";

export type Database = { embedded: boolean; pool: pg.Pool; close: () => Promise<void> };

async function migrateWith(client: pg.PoolClient): Promise<void> {
  await runner({
    dbClient: client,
    dir: migrationsFolder(),
    direction: "up",
    migrationsTable: "migrations",
    singleTransaction: true,
    advisoryLockMode: "wait",
    log: (message) => log().debug(message),
  });
}

/** Opens PostgreSQL if `DATABASE_URL` is set, and otherwise the embedded database. */
export async function openDatabase({ migrate = true }: { migrate?: boolean } = {}): Promise<Database> {
  const { databaseUrl, dataDir } = config();
  const embedded = databaseUrl ? null : await startEmbeddedDatabase(dataDir);
  // With more than one connection, PGlite's socket mixes up their replies.
  const pool = new pg.Pool(
    embedded
      ? {
          host: embedded.socketFolder,
          port: 5432,
          user: "postgres",
          database: "postgres",
          ssl: false,
          max: 1,
          idleTimeoutMillis: 0,
        }
      : { connectionString: databaseUrl, max: 10 },
  );
  pool.on("error", (err) => log().warn({ err }, "An idle database connection was lost"));

  const client = await pool.connect().catch((error: Error & { code?: string }) => {
    throw new Refusal("unavailable", `The database could not be reached: ${error.message || error.code}.`);
  });
  try {
    if (migrate) await migrateWith(client);
    // PGlite's user is a superuser, whom row-level security would let see everything outside a transaction.
    if (embedded) await client.query("SET ROLE pg_database_owner");
  } finally {
    client.release();
  }

  const prisma = new PrismaClient({ adapter: new PrismaPg(pool) });
  connection.client = prisma;
  return {
    embedded: embedded !== null,
    pool,
    close: async () => {
      await prisma.$disconnect();
      await pool.end();
      await embedded?.stop();
      connection.client = undefined;
    },
  };
}
