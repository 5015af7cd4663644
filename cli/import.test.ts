import { existsSync } from "node:fs";
import path from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { startRunner } from "@/jobs/runner";
import { after, openOffice, setClock } from "@/testing/office";
import { saveFile } from "@/testing/table-files";
import { runImport } from "./import-run";

const DATA = path.resolve("../shared/data");

/** An office, whose `command` answers the lines that it prints. */
async function officeWithCommand() {
  const office = await openOffice();
  const [{ name }] = await office.sql("SELECT name FROM organizations WHERE id = $1::uuid", office.organizationId);
  const runner = startRunner();
  onTestFinished(runner.stop);
  const command = async (kind, file, flags = {}) => {
    const lines = [];
    await runImport(runner, { kind, file, flags: { org: name, ...flags } }, (line) => lines.push(line));
    return lines;
  };
  return { ...office, command };
}

it("stops, keeping nothing, until it is told the order of dates and that shortening is meant", async () => {
  const office = await officeWithCommand();
  await office.policy({ code: "P" });
  const { id } = await office.record({ reference: "A", policyCode: "P" });
  const file = saveFile("list.csv", "Reference,Title,Date\nA,Deeds,01/02/2003\nB,,\n");
  await expect(office.command("records", file, { map: [["title", "Nope"]] })).rejects.toThrow("no column “Nope”");
  await expect(office.command("records", file)).rejects.toThrow("--day-order");
  await expect(office.command("records", file, { dayOrder: "day-first" })).rejects.toThrow("--confirm-shortening");
  expect((await office.get("/imports")).total).toBe(0);

  expect(
    await office.command("records", file, { dayOrder: "day-first", confirmShortening: true, reason: "Misdated" }),
  ).toEqual([
    { text: "Row 3 was refused. Title: This is required.", failed: true },
    { text: "2 rows: 1 updated, 1 refused." },
  ]);
  expect((await office.get(`/records/${id}`)).retentionUntil).toBe("2004-02-01");
});

describe.skipIf(!existsSync(DATA))("published files", () => {
  it("loads Edmonton’s request log, of which 727 are due in 2026 and 1,145 in 2027", async () => {
    setClock("2026-06-01T12:00:00Z");
    const office = await officeWithCommand();
    await office.policy({ code: "FOI", rule: after("P12Y", "year") });
    const map = Object.entries({ reference: "identifier", title: "abstract", recordDate: "date" });
    const lines = await office.command("records", path.join(DATA, "inv-edmonton-foi-log.csv"), {
      map,
      set: [["policyCode", "FOI"]],
    });
    expect(lines).toEqual([{ text: "1,619 rows: 1,619 created." }]);
    expect(await office.sql("SELECT FROM retention_states WHERE retention_until IS NULL")).toHaveLength(23);
    expect((await office.get("/disposition/due")).total).toBe(727);
    setClock("2027-01-01T12:00:00Z");
    expect((await office.get("/disposition/due")).total).toBe(1145);
  });

  it("accounts for every row of Virginia’s schedule, and finds it unchanged the second time", async () => {
    const office = await officeWithCommand();
    const file = path.join(DATA, "va-gs-101.json");
    expect((await office.command("policies", file))[0].text).toBe("110 rows: 110 created.");
    expect(await office.command("policies", file)).toEqual([{ text: "110 rows: 110 unchanged." }]);
  });
});
