import { expect, it } from "vitest";
import { emptyDeployment } from "@/testing/commands";
import { POSTGRES_URL } from "@/testing/postgres";
import { knownMigrations } from "./migration-files";
import { openDatabase } from "./open";

it.runIf(POSTGRES_URL)("migrates once among concurrent starts, and refuses a database that is newer", async () => {
  await emptyDeployment("PostgreSQL");
  const [first, ...others] = await Promise.all([1, 2, 3, 4].map(() => openDatabase()));
  const { rows } = await first.pool.query("SELECT name FROM migrations ORDER BY id");
  await first.pool.query("INSERT INTO migrations (name, run_on) VALUES ('9999_later', now())");
  for (const database of [first, ...others]) await database.close();

  expect(rows.map(({ name }) => name)).toEqual(knownMigrations());
  await expect(openDatabase()).rejects.toThrow("A newer version of Muniment has upgraded this database (9999_later)");
});
