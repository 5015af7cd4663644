import { expect, test } from "./support/fixtures";
import { claimOrganization, PASSWORD } from "./support/organizations";

const click = (within, name) => within.getByRole("button", { name, exact: true }).click();

async function choosePassword(page, label, password) {
  await page.getByLabel(label).fill(password);
  await page.getByLabel("Type it again").fill(password);
}

async function signInWithForm(page, email, password) {
  await page.getByLabel("Email address").fill(email);
  await page.getByLabel("Password").fill(password);
  await click(page, "Sign in");
}

test("a person is invited, joins, takes a position, has their password reset, and is deactivated", async ({
  page,
  openPage,
  organization,
}) => {
  const email = `clerk.${organization.id}@example.org`;
  const dialog = page.getByRole("dialog");
  await page.goto("/admin/departments");
  await click(page, "New department");
  await page.getByLabel("Name").fill("Finance");
  await click(page, "Create department");

  await page.getByRole("link", { name: "People" }).click();
  await click(page, "Invite a person");
  await page.getByLabel("Email address").fill(email);
  await dialog.getByLabel("Departments", { exact: true }).click();
  await page.getByRole("option", { name: "Finance" }).click();
  await click(page, "Create invitation");
  const invitation = await page.getByLabel("Invitation link").inputValue();

  const clerk = await openPage();
  await clerk.goto(invitation);
  await clerk.getByLabel("Your name").fill("Casey Example");
  await choosePassword(clerk, "Choose a password", PASSWORD);
  await click(clerk, "Accept invitation");
  await expect(clerk.getByRole("button", { name: "Account menu" })).toContainText("Casey Example");
  await expect(clerk.getByRole("link", { name: "Holds" })).toBeHidden();
  await clerk.goto(invitation);
  await expect(clerk.getByRole("heading", { name: "This link no longer works" })).toBeVisible();

  await page.goto("/admin/positions");
  await click(page, "New position");
  await page.getByLabel("Name").fill("Solicitor");
  await page.getByLabel("Held by").fill("casey");
  await page.getByLabel("Held by").blur();
  await page.getByRole("checkbox", { name: /^Legal/ }).check();
  await click(page, "Create position");
  await expect(page.getByText("“casey” is not on offer.")).toBeVisible();
  await page.getByLabel("Held by").click();
  await page.getByRole("option", { name: "Casey Example" }).click();
  await click(page, "Create position");
  await page.getByRole("link", { name: "Casey Example" }).click();
  await expect(page.getByText("Legal (as Solicitor)")).toBeVisible();
  await expect(page.getByText("added Casey Example to the department “Finance”")).toBeVisible();

  await click(page, "Reset password");
  await click(page, "Create link");
  await clerk.goto(await page.getByLabel("Reset link").inputValue());
  await click(page, "Done");
  await choosePassword(clerk, "New password", "a newer password");
  await click(clerk, "Set password");
  await expect(clerk.getByRole("navigation").getByRole("link", { name: "Holds" })).toBeVisible();

  await click(page, "Deactivate");
  await click(dialog, "Deactivate");
  await expect(page.getByRole("button", { name: "Reactivate" })).toBeVisible();
  await clerk.reload();
  await signInWithForm(clerk, email, PASSWORD);
  await expect(clerk.getByText("The email address or the password is wrong.")).toBeVisible();
  await signInWithForm(clerk, email, "a newer password");
  await expect(clerk.getByText("This account is not active in any organization.")).toBeVisible();
});

test("someone with an account joins a second organization with their own password", async ({
  api,
  openPage,
  organization,
}) => {
  const { email, name: home } = claimOrganization();
  const { url } = await api.post("/invitations", { email, roles: ["auditor"] });
  const page = await openPage();
  await page.goto(url);
  await page.getByLabel("Password").fill("a guess");
  await click(page, "Accept invitation");
  await expect(page.getByText("This is not the account’s password.")).toBeVisible();
  await page.getByLabel("Password").fill(PASSWORD);
  await click(page, "Accept invitation");

  const menu = page.getByRole("button", { name: "Account menu" });
  await expect(menu).toContainText(organization.name);
  await menu.click();
  await page.getByRole("menuitem", { name: `Switch to ${home}` }).click();
  await expect(menu).toContainText(home);
});

test("a person makes a token, ends a session and signs out; the last administrator cannot leave", async ({
  page,
  openPage,
  organization,
  request,
}) => {
  const elsewhere = await openPage(organization);
  await page.goto("/account");
  await click(page, "New token");
  await page.getByLabel("Name").fill("Scanner");
  await click(page, "Create token");
  const token = await page.getByRole("textbox", { name: "API token" }).inputValue();
  const statusWithToken = async () =>
    (await request.get("/api/v1/me", { headers: { authorization: `Bearer ${token}` } })).status();
  expect(await statusWithToken()).toBe(200);
  await click(page, "Done");
  await click(page.getByRole("row", { name: "Scanner" }), "Revoke");
  await click(page, "Revoke token");
  await expect.poll(statusWithToken).toBe(401);

  await click(page, "End session");
  await expect.poll(async () => (await elsewhere.request.get("/api/v1/me")).status()).toBe(401);

  await click(page, "Request deletion");
  await page.getByLabel("Your password").fill(PASSWORD);
  await click(page.getByRole("dialog"), "Request deletion");
  await expect(page.getByText("with no administrator")).toBeVisible();
  await click(page, "Cancel");

  await page.getByRole("button", { name: "Account menu" }).click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
  await page.goto("/admin/sign-ins");
  await signInWithForm(page, organization.email, PASSWORD);
  await expect(page.getByRole("cell", { name: "Signed in" })).toHaveCount(3);
});
