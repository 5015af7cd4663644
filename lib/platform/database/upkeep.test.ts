import { expect, it } from "vitest";
import { connection, keepPlansCurrent } from "./client";

it("refreshes the statistics of a table that has doubled, and of no other", async () => {
  await connection.client.$executeRaw`DO $$ BEGIN
    SET LOCAL ROLE NONE;
    CREATE TABLE grown AS SELECT generate_series(1, 2000) AS n;
    CREATE TABLE small AS SELECT generate_series(1, 20) AS n;
    PERFORM pg_stat_force_next_flush();
  END $$`;
  await keepPlansCurrent();
  expect(
    await connection.client
      .$queryRaw`SELECT reltuples FROM pg_class WHERE relname IN ('grown', 'small') ORDER BY relname`,
  ).toEqual([{ reltuples: 2000 }, { reltuples: -1 }]);
});
