import path from "node:path";
import { expect, test } from "./support/fixtures";
import { PASSWORD } from "./support/organizations";
import { startServer } from "./support/server";

test("a first start prints a link that sets Muniment up once, with a sample beside the real organization", async ({
  openPage,
}, { testId }) => {
  test.skip(Boolean(process.env.E2E_DEV || process.env.E2E_URL), "Next runs only one development server in a folder.");
  const server = await startServer(path.join(process.env.E2E_FOLDER, testId));
  const page = await openPage();
  try {
    const link = await server.printed(/http:\S+\/setup\/\S+/);
    await page.goto(server.url);
    await expect(page.getByRole("heading", { name: "Muniment is not set up yet" })).toBeVisible();

    await page.goto(link);
    await page.getByRole("textbox", { name: "Organization" }).fill("County of Example");
    await page.getByLabel("Time zone").fill("Edmonton");
    await page.getByRole("option", { name: "America/Edmonton" }).click();
    await page.getByLabel("Month").selectOption("March");
    await page.getByLabel("Your name", { exact: true }).fill("Ada Example");
    await page.getByLabel("Email address").fill("ada@example.org");
    await page.getByLabel("Password", { exact: true }).fill(PASSWORD);
    await page.getByLabel("Type it again").fill("something else");
    await page.getByLabel("Also add a sample organization").check();
    await page.getByRole("button", { name: "Finish setting up" }).click();
    await expect(page.getByText("The two passwords differ.")).toBeVisible();
    await page.getByLabel("Type it again").fill(PASSWORD);
    await page.getByRole("button", { name: "Finish setting up" }).click();

    const menu = page.getByRole("button", { name: "Account menu" });
    await expect(menu).toContainText("Town of Sampleford");
    await page.goto(`${server.url}/holds`);
    await expect(page.getByRole("link", { name: "Road safety inquiry" })).toBeVisible();

    await menu.click();
    await page.getByRole("menuitem", { name: "Switch to County of Example" }).click();
    await expect(page.getByRole("heading", { name: "First steps" })).toBeVisible();
    const settings = await page.request.get(`${server.url}/api/v1/settings`);
    expect(await settings.json()).toMatchObject({ timeZone: "America/Edmonton", fiscalYearEnd: "03-31" });

    await page.goto(link);
    await expect(page.getByText("Muniment is already set up.")).toBeVisible();
  } finally {
    await page.close();
    await server.stop();
  }
});
