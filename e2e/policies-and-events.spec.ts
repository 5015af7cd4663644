import { expect, test } from "./support/fixtures";

const figure = (page, name) => page.getByRole("term").filter({ hasText: name }).locator("+ dd");

test("a manager builds a rule of two clauses, reads it back and tries dates", async ({ page, api }) => {
  await page.goto("/policies/new");
  await page.getByLabel("Code").fill("LEG-1");
  await page.getByRole("textbox", { name: "Title" }).fill("Case files");
  await page.getByRole("button", { name: "Create policy" }).click();
  await expect(page.getByText("Enter the years, months or days")).toBeVisible();

  await page.getByRole("group", { name: "Clause 1" }).getByLabel("years").fill("6");
  await page.getByRole("button", { name: "Add a clause" }).click();
  const second = page.getByRole("group", { name: "Clause 2" });
  await second.getByLabel("months").fill("18");
  await second.getByLabel("Counted from").selectOption("Event: Closed");
  await second.getByLabel("Cutoff").selectOption("End of the quarter");
  await page.getByRole("radio", { name: "Destroy A person" }).check();

  const words = page.getByRole("region", { name: "The rule in words" });
  await expect(words).toContainText(
    "Keep until 6 years after the record’s date, or 18 months after the end of the quarter of the event “Closed”, whichever is later, then destroy.",
  );
  await words.getByLabel("Record date").fill("2019-03-01");
  await words.getByLabel("Closed").fill("2024-05-10");
  await expect(words).toContainText("Kept until 31 Dec 2025");
  await words.getByLabel("Closed").fill("");
  await expect(words).toContainText("no date yet");

  await page.getByRole("button", { name: "Create policy" }).click();
  await expect(page.getByRole("heading", { name: "Case files" })).toBeVisible();
  expect((await api.get("/policies")).items[0].rule).toEqual({
    combine: "later",
    clauses: [
      { trigger: "record_date", cutoff: "none", period: "P6Y" },
      { trigger: "event:closed", cutoff: "quarter", period: "P18M" },
    ],
  });
});

test("a manager records an event for one policy, corrects it and withdraws it", async ({ page, api }) => {
  const rule = { clauses: [{ trigger: "event:closed", period: "P5Y" }] };
  await api.policy({ code: "CONTRACT", rule });
  await api.policy({ code: "CASE", rule });
  const contract = await api.record({ policyCode: "CONTRACT", subjectKey: "1042" });
  const lawsuit = await api.record({ policyCode: "CASE", subjectKey: "1042" });

  await page.goto("/events");
  await page.getByRole("button", { name: "Record an event" }).click();
  await page.getByRole("dialog").getByRole("combobox", { name: "Event" }).fill("Closed");
  await page.getByLabel("Date", { exact: true }).fill("2020-06-30");
  await page.getByRole("dialog").getByLabel("Subject keys").fill("1042");
  await expect(page.getByText("This event reaches 2 records")).toBeVisible();
  await page.getByRole("checkbox", { name: "CONTRACT" }).check();
  await expect(page.getByText("This event reaches 1 record")).toBeVisible();
  await page.getByRole("button", { name: "Record event" }).click();
  await expect(page.getByRole("link", { name: "1042" })).toBeVisible();
  expect((await api.get(`/records/${lawsuit.id}`)).retentionUntil).toBeNull();

  await page.goto(`/records/${contract.id}`);
  await expect(page.getByText("kept until 30 Jun 2025")).toBeVisible();
  await page.getByRole("link", { name: "Closed" }).click();
  await page.getByRole("button", { name: "Correct" }).click();
  await page.getByLabel("Date", { exact: true }).fill("2024-06-30");
  await page.getByLabel("Reason").fill("The contract was renewed");
  await page.getByRole("button", { name: "Save correction" }).click();
  await expect(page.getByText("from 30 Jun 2020 to 30 Jun 2024")).toBeVisible();
  expect((await api.get(`/records/${contract.id}`)).retentionUntil).toBe("2029-06-30");

  await page.getByRole("button", { name: "Withdraw" }).click();
  await page.getByLabel("Reason").fill("It is still running");
  await page.getByRole("button", { name: "Withdraw event" }).click();
  await expect(page.getByText("Withdrawn", { exact: true })).toBeVisible();
  await page.goto(`/records/${contract.id}`);
  await expect(page.getByText("it awaits the event “Closed”")).toBeVisible();
});

test("a shorter policy needs the tick even where every record still awaits its event", async ({ page, api }) => {
  const { id } = await api.policy({ code: "HR", rule: { clauses: [{ trigger: "event:left", period: "P30Y" }] } });
  await api.record({ policyCode: "HR", subjectKey: "E-1" });

  await page.goto(`/policies/${id}/edit`);
  await page.getByRole("group", { name: "Clause 1" }).getByLabel("years").fill("3");
  await page.getByRole("button", { name: "Preview changes" }).click();
  await expect(page.getByText("1 record would be kept for less time")).toBeVisible();
  await page.getByLabel("Reason").fill("Revised schedule");
  await page.getByRole("button", { name: "Save new version" }).click();
  await expect(page.getByText("Tick this to go on.")).toBeVisible();
  expect((await api.get(`/policies/${id}`)).version).toBe(1);
});

test("a manager previews a shorter policy, must confirm it, and sees it applied", async ({ page, api }) => {
  const { id } = await api.policy({ code: "FIN", rule: { clauses: [{ trigger: "record_date", period: "P90Y" }] } });
  await api.record({ reference: "OLD", policyCode: "FIN" });
  await api.record({ reference: "NEW", policyCode: "FIN", recordDate: "2900-01-01" });
  await api.record({ reference: "UNDATED", policyCode: "FIN", recordDate: null });

  await page.goto(`/policies/${id}/edit`);
  await page.getByRole("group", { name: "Clause 1" }).getByLabel("years").fill("7");
  await page.getByRole("button", { name: "Preview changes" }).click();
  await expect(figure(page, "Move earlier")).toHaveText("2");
  await expect(figure(page, "Unchanged")).toHaveText("1");
  await expect(page.getByRole("table", { name: "Records that fall due at once" }).getByRole("link")).toHaveText([
    "OLD",
  ]);

  await page.getByLabel("Reason").fill("Revised schedule");
  await page.getByRole("button", { name: "Save new version" }).click();
  await expect(page.getByText("Tick this to go on.")).toBeVisible();
  await page.getByLabel("I confirm the shorter retention").check();
  await page.getByRole("button", { name: "Save new version" }).click();

  await expect(page.getByText("The retention of 2 records changed.")).toBeVisible();
  await expect(page.getByRole("region", { name: "Versions" })).toContainText(
    "90 years after the record’s date → 7 years",
  );
  expect((await api.get("/disposition/due")).items).toMatchObject([{ reference: "OLD", retentionUntil: "2017-06-15" }]);
});
