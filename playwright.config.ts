import { defineConfig } from "@playwright/test";
import { chromiumPath } from "./e2e/support/chromium.js";

// These only end a test that hangs. They leave room for slow, busy cores, and for a development server's compiling.
const STEP_MS = 60_000;
const TEST_MS = 360_000;

export default defineConfig({
  testDir: "e2e",
  globalSetup: "./e2e/support/global-setup.ts",
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  reporter: "list",
  timeout: TEST_MS,
  expect: { timeout: STEP_MS },
  use: {
    locale: "en-US",
    actionTimeout: STEP_MS,
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: chromiumPath(),
      args: ["--disable-gpu", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
    },
  },
});
