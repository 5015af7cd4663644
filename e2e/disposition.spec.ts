import { expect, test } from "./support/fixtures";

const row = (page, reference) => page.getByRole("row").filter({ hasText: reference });

test("a manager disposes of all that match, and is told what is left out", async ({ page, api }) => {
  await api.policy({ code: "FIN" });
  await api.policy({ code: "MIN", permanent: true });
  for (let number = 1; number <= 52; number++) {
    await api.record({ reference: `INV-${number}`, policyCode: "FIN", department: "Finance" });
  }
  await api.record({ reference: "MINUTES", policyCode: "MIN", department: "Finance" });
  await api.record({ reference: "OTHER", policyCode: "FIN" });

  await page.goto("/disposition");
  await page.getByLabel("Group", { exact: true }).selectOption("By department");
  await page.getByRole("link", { name: "Finance" }).click();
  await page.getByLabel("Select this page").check();
  await page.getByRole("button", { name: "Select all 53 matching" }).click();
  await page.getByRole("button", { name: "Move to Trash" }).click();
  await expect(page.getByRole("dialog")).toContainText("Permanent: MINUTES");
  await page.getByLabel("Reason").fill("Year-end disposal");
  await page.getByRole("button", { name: "Move 52 records to Trash" }).click();

  await expect(page.getByText("Moved 52 records to Trash, and left out 1.")).toBeVisible();
  await page.reload();
  await page.getByRole("link", { name: "Details" }).click();
  await expect(row(page, "MINUTES")).toContainText("Permanent");
  expect((await api.get("/disposition/due")).items.map(({ reference }) => reference).sort()).toEqual([
    "MINUTES",
    "OTHER",
  ]);
});

test("a manager keeps one waiting record another round, and ends the wait of another", async ({ page, api }) => {
  const rule = { clauses: [{ trigger: "event:no_longer_needed", period: "P0D" }] };
  await api.policy({ code: "REF", rule, checkInInterval: "P2Y" });
  await api.record({ reference: "ATLAS", policyCode: "REF" });
  const brochure = await api.record({ reference: "BROCHURE", policyCode: "REF" });

  await page.goto("/disposition/check-ins");
  await page.getByLabel("Select ATLAS").check();
  await page.getByRole("button", { name: "Keep another round" }).click();
  await page.getByRole("button", { name: "Keep 1 record" }).click();
  await expect(row(page, "ATLAS")).toBeHidden();

  await page.getByLabel("Select BROCHURE").check();
  await page.getByRole("button", { name: "Record the event" }).click();
  await page.getByRole("combobox", { name: "Event" }).fill("No longer needed");
  await page.getByLabel("Date", { exact: true }).fill("2020-01-31");
  await expect(page.getByText("This event reaches 1 record")).toBeVisible();
  await page.getByRole("button", { name: "Record event" }).click();
  await expect(page.getByText("Nothing is up for a check-in")).toBeVisible();
  expect(await api.get(`/records/${brochure.id}`)).toMatchObject({ retentionUntil: "2020-01-31", due: true });
});

test("a bar of the forecast leads to its records, and a gap is repaired in bulk", async ({ page, api }) => {
  const year = new Date().getUTCFullYear();
  await api.policy({ code: "FIN" });
  await api.record({ reference: "SOON", policyCode: "FIN", recordDate: `${year + 1}-03-01` });
  await api.record({ reference: "STRAY" });

  await page.goto("/disposition/forecast");
  await page.getByLabel("Span").selectOption("Next 10 years");
  await page.getByRole("link", { name: `${year + 2}: 1 record, 0 held` }).click();
  await expect(page.getByRole("table").getByRole("link")).toHaveText(["SOON"]);

  await page.getByRole("link", { name: "No policy 1" }).click();
  await page.getByLabel("Select STRAY").check();
  await page.getByRole("button", { name: "Edit" }).click();
  await page.getByRole("dialog").getByRole("combobox", { name: "Policy" }).fill("FIN");
  await page.getByRole("option", { name: "FIN" }).click();
  await page.getByRole("button", { name: "Preview" }).click();
  await page.getByLabel("Reason").fill("Classified");
  await page.getByLabel("I confirm the shorter retention").check();
  await page.getByRole("button", { name: "Change 1 record" }).click();
  await expect(page.getByText("Edited 1 record.")).toBeVisible();
  expect((await api.get("/disposition/due")).items).toMatchObject([{ reference: "STRAY" }]);
});
