import { existsSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { readWhole } from "@/testing/table-files";

const DATA = path.resolve("../shared/data");

describe.skipIf(!existsSync(DATA))("published files", () => {
  test.each([
    ["nara-grs-transmittal36.csv", 308, "GRS ID"],
    ["nara-grs-transmittal34.csv", 306, "GRS ID"],
    ["nc-functional-schedule-2025.json", 1647, "agency_name"],
    ["tx-txdot-601.json", 463, "agency_name"],
    ["va-gs-101.json", 110, "agency_name"],
    ["inv-edmonton-foi-log.csv", 1619, "division_id"],
  ])("%s has %i rows", async (name, count, firstHeading) => {
    const { headings, rows } = await readWhole(path.join(DATA, name));
    expect(headings[0]).toBe(firstHeading);
    expect(rows).toHaveLength(count);
    expect(rows.filter((row) => row.problem)).toEqual([]);
    expect(JSON.stringify(rows)).not.toMatch(/\uFFFD|â€/);
  });
});
