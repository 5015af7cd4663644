import { expect, test } from "./support/fixtures";

test("a manager does the whole job: policy, filing, digest, hold, extension, Trash and purge", async ({
  page,
  api,
}) => {
  const click = (name) => page.getByRole("button", { name, exact: true }).click();
  const open = (name) => page.getByRole("navigation").getByRole("link", { name }).first().click();

  await page.goto("/admin/settings");
  await page.getByLabel("Days in Trash").fill("0");
  await click("Save settings");
  await expect(page.getByText("Settings saved.")).toBeVisible();

  await page.goto("/policies/new");
  await page.getByLabel("Code").fill("FIN");
  await page.getByRole("textbox", { name: "Title" }).fill("Invoices");
  await page.getByLabel("years").fill("7");
  await page.getByLabel("Cutoff").selectOption("End of the calendar year");
  await page.getByRole("radio", { name: "Destroy A person" }).check();
  await click("Create policy");
  await expect(page.getByText("FIN, version 1")).toBeVisible();

  await open("Records");
  await page.getByRole("link", { name: "File a record" }).click();
  await page.getByLabel("Reference", { exact: true }).fill("HELD");
  await page.getByLabel("Title").fill("Invoices for 2015");
  await page.getByRole("combobox", { name: "Policy" }).click();
  await page.getByRole("option", { name: "Invoices" }).click();
  await page.getByLabel("Record date").fill("2015-03-15");
  await click("File record");
  await click("Publish");
  await expect(page.getByText("It had to be kept until 31 Dec 2022")).toBeVisible();
  for (const reference of ["EXTENDED", "RESTORED", "PURGED"]) await api.record({ reference, policyCode: "FIN" });

  await api.sweep();
  await open("Inbox");
  await page.getByRole("link", { name: "4 records are due for disposition" }).click();
  await expect(page.getByText("1–4 of 4")).toBeVisible();

  await page.getByRole("link", { name: "HELD", exact: true }).click();
  await click("Hold");
  await page.getByLabel("Name", { exact: true }).fill("Tax audit");
  await page.getByLabel("Reason").fill("Notice of audit");
  await click("Hold 1 record");
  await expect(page.getByRole("link", { name: "Tax audit" })).toBeVisible();
  await click("More actions");
  await page.getByRole("menuitem", { name: "Move to Trash" }).click();
  await click("Move to Trash");
  await expect(page.getByRole("dialog")).toContainText("HELD cannot be moved to Trash. It is under a legal hold");
  await click("Cancel");

  await open("Disposition");
  await page.getByLabel("Select EXTENDED").check();
  await click("Extend");
  await click("1 year from today");
  await page.getByLabel("Reason").fill("Still in use");
  await click("Extend 1 record");
  await expect(page.getByText("1–2 of 2")).toBeVisible();
  await page.getByLabel("Select this page").check();
  await click("Move to Trash");
  await page.getByLabel("Reason").fill("Retention has ended");
  await click("Move 2 records to Trash");
  await expect(page.getByText("Nothing is due")).toBeVisible();

  await open("Trash");
  await page.getByLabel("Select RESTORED").check();
  await click("Restore");
  await expect(page.getByText("1–1 of 1")).toBeVisible();
  await page.getByLabel("Select PURGED").check();
  await click("Purge");
  await page.getByRole("combobox", { name: "Method" }).fill("Securely erased");
  await page.getByLabel("to confirm").fill("destroy 1");
  await page.getByLabel("to confirm").press("Enter");
  expect((await api.get("/runs?kind=purge")).total, "Enter does not destroy").toBe(0);
  await click("Destroy 1 record");
  await expect(page.getByText("Destroyed 1 record")).toBeVisible();

  const { items } = await api.get("/records");
  expect(items.map(({ reference, status, due }) => [reference, status, due])).toEqual([
    ["EXTENDED", "published", false],
    ["HELD", "published", false],
    ["PURGED", "destroyed", false],
    ["RESTORED", "published", true],
  ]);
});
