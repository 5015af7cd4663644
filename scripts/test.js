import { existsSync } from "node:fs";
import { chromiumPath } from "../e2e/support/chromium.js";
import { build, install, run } from "./steps.js";

function installBrowser() {
  // Debian's own build also comes through a package mirror, where Playwright's download may not.
  if (process.getuid?.() === 0 && existsSync("/etc/debian_version") && !existsSync("/etc/lsb-release")) {
    run("apt-get", ["update", "-qq"]);
    run("apt-get", ["install", "-y", "-qq", "--no-install-recommends", "chromium-headless-shell"], {
      DEBIAN_FRONTEND: "noninteractive",
    });
  }
  if (!chromiumPath()) run("npx", ["playwright", "install", "--only-shell", "chromium"]);
}

await install();
await build();
if (!chromiumPath()) installBrowser();
run("npx", ["vitest", "run"]);
run("npx", ["playwright", "test"]);
