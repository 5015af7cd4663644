import { expect, it, onTestFinished } from "vitest";
import { transaction } from "@/lib/platform/database/client";
import { inbox } from "./classes/inbox";
import { BOUNDED_TABLES, PERMANENT_TABLES } from "./kept-tables";
import { listClasses, registerClass, registerHistory, unregisterClass } from "./registry";

it("gives every table a class, or a reason why it is permanent or bounded", async () => {
  const tables = await transaction(
    {},
    (tx) => tx.$queryRaw`SELECT tablename::text FROM pg_tables WHERE schemaname = 'public'`,
  );
  const pruned = new Set(listClasses().flatMap((each) => each.tables));
  const accountedFor = [...pruned, ...Object.keys(PERMANENT_TABLES), ...Object.keys(BOUNDED_TABLES)];
  expect(accountedFor.sort(), "Add a class to classes/built-in.ts, or a reason to kept-tables.ts").toEqual(
    tables.map(({ tablename }) => tablename).sort(),
  );
});

it("replaces a class that is registered again, and forgets one that is unregistered", () => {
  const titles = () => listClasses().flatMap(({ name, title }) => (name === "extra" ? [title] : []));
  onTestFinished(() => unregisterClass("extra"));
  registerClass({ ...inbox, name: "extra", title: "First" });
  registerClass({ ...inbox, name: "extra", title: "Second" });
  expect(titles()).toEqual(["Second"]);
  unregisterClass("extra");
  expect(titles()).toEqual([]);
});

it("refuses a class for a permanent table, a name that no setting could carry, and a history of every key", () => {
  expect(() => registerClass({ ...inbox, name: "extra", tables: ["role_grants"] })).toThrow("permanent");
  expect(() => registerClass({ ...inbox, name: "Extra rows" })).toThrow("lower-case");
  expect(() => registerHistory({ name: "extra", title: "Extra", prefix: "", days: 1 })).toThrow("prefix");
});
