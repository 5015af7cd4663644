import assert from "node:assert/strict";
import type { Cluster } from "./cluster";
import { duration, milliseconds } from "./measure";
import { type Call, finish } from "./product";

/** Answers how long it took in all, and each of its three steps. */
export async function importRegister(call: Call, file: Blob, records: number): Promise<{ ms: number; steps: string }> {
  let id = "";
  const read = await milliseconds(async () => {
    const accepted = call<{ id: string }>("POST /imports?kind=records&fileName=register.csv", file);
    ({ id } = await accepted);
    await finish(call, accepted);
  });
  const preview = await milliseconds(() => finish(call, call(`POST /imports/${id}/preview`, {})));
  const apply = await milliseconds(async () => {
    const { result } = await finish(call, call(`POST /imports/${id}/confirm`, {}));
    assert.equal(result?.create, records);
  });
  return {
    ms: read + preview + apply,
    steps: `read ${duration(read)}, preview ${duration(preview)}, apply ${duration(apply)}`,
  };
}

/** The floor: COPY of the rows that the import made, into the same tables with their indexes and constraints. */
export async function bulkLoad(cluster: Cluster, database: string): Promise<number> {
  cluster.run("pg_dump", "--schema-only", "-f", "schema.sql", database);
  cluster.run("pg_dump", "--data-only", "--exclude-table=channels", "-f", "rows.sql", database);
  cluster.run("createdb", "floor");
  cluster.run("psql", "-v", "ON_ERROR_STOP=1", "-f", "schema.sql", "floor");
  const ms = await milliseconds(() => cluster.run("psql", "-v", "ON_ERROR_STOP=1", "-1", "-f", "rows.sql", "floor"));
  cluster.run("dropdb", "floor");
  return ms;
}
