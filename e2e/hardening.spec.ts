import { expect, test } from "./support/fixtures";

test("a page runs its own scripts and no injected one", async ({ browser, baseURL }) => {
  const page = await browser.newPage({ baseURL });
  await page.route("/sign-in", async (route) => {
    const response = await route.fetch();
    const injected = `<script>window.injected = 1</script><img src="/icon.svg" onload="window.injected = 2"></body>`;
    await route.fulfill({ response, body: (await response.text()).replace("</body>", injected) });
  });
  const response = await page.goto("/sign-in");
  await expect(page.getByLabel("Email address")).toBeVisible();
  expect(await page.evaluate(() => window.injected)).toBeUndefined();
  expect(response.headers()).toMatchObject({ "x-content-type-options": "nosniff", "referrer-policy": "same-origin" });

  const again = await page.request.get("/sign-in");
  expect(again.headers()["content-security-policy"]).not.toBe(response.headers()["content-security-policy"]);
  await page.close();
});

test("tries of links and passwords are limited by the address that a trusted proxy reports", async ({ request }) => {
  const from = (address) => ({
    "x-forwarded-for": `${Math.random()}, ${address}`,
    "x-muniment-client": `${Math.random()}`,
  });
  const tryLink = async (address) =>
    (await request.post("/api/v1/invitations/inspect", { headers: from(address), data: { secret: "x" } })).status();
  for (let tried = 0; tried < 120; tried++) expect(await tryLink("192.0.2.1")).toBe(410);
  expect(await tryLink("192.0.2.1")).toBe(429);
  expect(
    (await request.post("/api/auth/callback/credentials", { headers: from("192.0.2.1"), form: {} })).status(),
  ).toBe(429);
  expect(await tryLink("192.0.2.2")).toBe(410);
});

test("an idle connection is offered for longer than a load balancer's minute", async ({ baseURL }) => {
  const { headers } = await fetch(`${baseURL}/api/health`);
  expect(headers.get("keep-alive")).toBe("timeout=75");
});
