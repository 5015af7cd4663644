import { readFileSync } from "node:fs";
import { expect, test } from "./support/fixtures";

test("a manager settles wording by typing, by a suggestion and by a split, then exports", async ({ page, api }) => {
  const wordings = {
    A: "4-7",
    B: "Destroy when 3 years old or 1 year after the grant ends, as appropriate.",
    C: "Paper: 1 year; electronic: 7 years",
  };
  for (const [code, wording] of Object.entries(wordings))
    await api.policy({ code, wording, wordingProblem: "It was not understood.", status: "draft", rule: null });
  const record = await api.record({ policyCode: "B" });

  await page.goto("/policies");
  await page.getByRole("link", { name: "Review wording" }).click();
  const typed = page.getByLabel("Type the rule");
  await typed.pressSequentially("4 years if");
  await typed.press("Enter");
  await expect(page.getByText("Enter the years, months or days")).toBeVisible();
  await typed.fill("7 years after closure, then review");
  await typed.press("Enter");

  await page.getByRole("button", { name: "Takes the later of its alternatives" }).click();
  await page.getByRole("button", { name: "Save and go on" }).click();
  await page.getByRole("dialog").getByLabel("Reason").fill("Both must have passed");
  await page.getByRole("button", { name: "Save new version" }).click();

  await expect(page.getByRole("blockquote")).toContainText("Paper");
  await page.getByRole("button", { name: "Split by medium" }).click();
  await page.getByRole("button", { name: "Next: electronic records" }).click();
  await page.getByRole("button", { name: "Split the policy" }).click();
  await expect(page.getByText("No wording waits for review")).toBeVisible();
  await expect.poll(async () => (await api.get(`/records/${record.id}`)).undatedBecause).toBe("awaiting_event");

  await page.goto("/policies?status=active");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Export" }).click(),
  ]);
  const lines = readFileSync(await download.path(), "utf8")
    .trim()
    .split("\r\n");
  expect(lines.slice(1)).toEqual([
    expect.stringMatching(/^A,.*7 years after the event “Closed”,Review/),
    expect.stringMatching(
      /^B,.*3 years after the record’s date, or 1 year after the event “grant ends”, whichever is later",Destroy/i,
    ),
    expect.stringMatching(/^C-E,.*,7 years after the record’s date/),
    expect.stringMatching(/^C-P,.*,1 year after the record’s date/),
  ]);
});
