import { randomUUID } from "node:crypto";
import { test as base, expect } from "@playwright/test";
import { apiClient } from "./api-client";
import { claimOrganization, PASSWORD } from "./organizations";

export { expect };

/** Signs a page's browser in without the form. */
export async function signIn({ request }, { email, password }) {
  const { csrfToken } = await (await request.get("/api/auth/csrf")).json();
  const response = await request.post("/api/auth/callback/credentials", {
    headers: { "X-Auth-Return-Redirect": "1" },
    form: { csrfToken, email, password },
  });
  await expect(response).toBeOK();
}

/** The browser logs every refusal by the API, though the page has handled it. */
function isRefusal(message) {
  return /^Failed to load resource.* 4\d\d/.test(message.text()) && message.location().url.includes("/api/");
}

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  baseURL: ({}, use) => use(process.env.E2E_BASE_URL),

  /** Collects the errors of a browser context, and fails the test if there were any. */
  // biome-ignore lint/correctness/noEmptyPattern: as above.
  watchConsole: async ({}, use) => {
    const errors = [];
    await use((context) => {
      context.on("weberror", (event) => errors.push(event.error().stack));
      context.on("console", (message) => {
        if (message.type() === "error" && !isRefusal(message))
          errors.push(`${message.text()} ${message.location().url}`);
      });
    });
    expect(errors, "errors in the browser’s console").toEqual([]);
  },

  /** The test's own organization: `{ id, name }`, and its administrator's `{ email, password, token }`. */
  // biome-ignore lint/correctness/noEmptyPattern: as above.
  organization: ({}, use) => use(claimOrganization()),

  /** The REST API, as the administrator. */
  api: ({ baseURL, organization }, use) => use(apiClient(baseURL, organization.token)),

  /** A page signed in as the administrator. */
  page: async ({ page, organization, watchConsole }, use) => {
    watchConsole(page.context());
    await signIn(page, organization);
    await use(page);
  },

  /** Opens a page in another browser: signed in as `person`, or else signed out. */
  openPage: async ({ browser, baseURL, watchConsole }, use) => {
    const contexts = [];
    await use(async (person) => {
      const context = await browser.newContext({ baseURL });
      contexts.push(context);
      watchConsole(context);
      const page = await context.newPage();
      if (person) await signIn(page, person);
      return page;
    });
    await Promise.all(contexts.map((context) => context.close()));
  },

  /** Adds a person with a role: `const page = await openPage(await hire("legal"))`. */
  hire: ({ api, baseURL }, use) =>
    use(async (role, { name = `Test ${role}`, departmentIds = [] } = {}) => {
      const person = { name, email: `${role}.${randomUUID().slice(0, 8)}@example.org`, password: PASSWORD };
      const { userId, url } = await api.post("/invitations", { email: person.email, roles: [role], departmentIds });
      const secret = url.split("/").at(-1);
      await apiClient(baseURL).post("/invitations/accept", { secret, name, password: PASSWORD });
      return { ...person, id: userId };
    }),
});
