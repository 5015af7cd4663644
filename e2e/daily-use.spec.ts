import { expect, test } from "./support/fixtures";

test("a manager goes from the home page to a view of their own, and finds it and a record in the palette", async ({
  page,
  api,
}) => {
  await api.policy({ code: "ADM" });
  await api.record({ reference: "A-1", title: "Harbour dues", policyCode: "ADM", department: "Finance", box: "Box 7" });
  await api.record({ reference: "A-2", title: "Planting plan", policyCode: "ADM", department: "Parks" });

  await page.goto("/");
  await page.getByRole("link", { name: "Decide on 2 due records" }).click();
  await page.getByLabel("Department", { exact: true }).selectOption("Finance");
  await page.getByRole("button", { name: "Columns" }).click();
  await page.getByRole("menuitemcheckbox", { name: "Box" }).click();
  await page.getByRole("menuitemcheckbox", { name: "Policy" }).click();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("cell", { name: "Box 7" })).toBeVisible();
  await expect(page.getByRole("columnheader", { name: "Policy" })).toBeHidden();
  await page.getByRole("button", { name: "Views" }).click();
  await page.getByRole("menuitem", { name: "Save this view" }).click();
  await page.getByLabel("Name", { exact: true }).fill("Finance to pull");
  await page.getByRole("button", { name: "Save view" }).click();
  await expect(page.getByRole("button", { name: "View: Finance to pull" })).toBeVisible();

  await page.goto("/disposition");
  await expect(page.getByText("1–2 of 2")).toBeVisible();
  await expect(page.getByRole("columnheader", { name: "Box" })).toBeVisible();

  await page.getByRole("button", { name: "Search", exact: true }).click();
  await page.keyboard.type("planti");
  await expect(page.getByRole("option", { name: "A-2 Planting plan", selected: true })).toBeVisible();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Planting plan");

  await page.keyboard.press("ControlOrMeta+k");
  await page.getByRole("option", { name: "Finance to pull" }).click();
  await expect(page.getByText("1–1 of 1")).toBeVisible();
  await page.getByRole("button", { name: "View: Finance to pull" }).click();
  await page.getByRole("menuitem", { name: "Delete this view" }).click();
  await expect(page.getByRole("button", { name: "Views" })).toBeVisible();
});
