import { spawnSync } from "node:child_process";
import { expect, test } from "./support/fixtures";

test("an auditor traces a record, verifies the chain, and checks an export offline", async ({
  api,
  hire,
  openPage,
}) => {
  await api.policy({ code: "FIN", authority: "Finance Act" });
  const { id } = await api.record({ reference: "INV-1", title: "Invoice", policyCode: "FIN" });
  await api.patch(`/records/${id}`, { title: "Bridge invoice" });
  await api.post("/holds", { name: "Bridge claim", reason: "Letter before action", recordIds: [id] });
  const page = await openPage(await hire("auditor"));

  await page.goto("/audit");
  await page.getByLabel("A record’s whole reference").fill("inv-1");
  await page.getByLabel("Kind").selectOption({ label: "Record: edited" });
  const log = page.getByRole("table", { name: "Audit log" });
  await expect(log.getByRole("row")).toHaveText([/What happened/, /edited 1 record.*Invoice → Bridge invoice/]);
  await page.getByRole("button", { name: "Verify chain" }).click();
  await expect(page.getByText("The chain is unbroken")).toBeVisible();

  await log.getByRole("link", { name: "INV-1" }).click();
  await page.getByRole("link", { name: "Evidence report" }).click();
  await expect(page.getByRole("region", { name: "Authority" })).toContainText("Finance Act");
  await expect(page.getByRole("region", { name: "Legal holds" })).toContainText("Bridge claim In force");

  await page.goto("/audit/keys");
  const fingerprint = await page.getByLabel("Fingerprint").inputValue();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Signed export" }).click(),
  ]);
  const file = await download.path();
  const verify = (key) =>
    spawnSync(process.execPath, ["bin/muniment.js", "verify", file, "--key", key], { encoding: "utf8" });
  expect(verify(fingerprint)).toMatchObject({ status: 0, stdout: expect.stringMatching(/^Verified/) });
  expect(verify("0".repeat(64))).toMatchObject({ status: 1, stdout: expect.stringContaining("not the one given") });
});
