import { defineConfig } from "@playwright/test";
import { chromiumPath } from "./e2e/support/chromium.js";

// A development server compiles each page when it is first asked for.
const patience = process.env.E2E_DEV || process.env.E2E_URL ? 4 : 1;

export default defineConfig({
  testDir: "e2e",
  globalSetup: "./e2e/support/global-setup.ts",
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  reporter: "list",
  timeout: 90_000 * patience,
  expect: { timeout: 15_000 * patience },
  use: {
    locale: "en-US",
    actionTimeout: 15_000 * patience,
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: chromiumPath(),
      args: ["--disable-background-networking", "--disable-component-update", "--disable-sync"],
    },
  },
});
