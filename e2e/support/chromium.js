import { existsSync } from "node:fs";
import path from "node:path";

// The headless shell comes first: a whole browser also draws its toolbar for every test, unseen.
const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

/** `CHROMIUM_PATH`, or a Chromium on the PATH. Without either, Playwright uses its own. */
export function chromiumPath() {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const candidates = NAMES.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  return process.env.CHROMIUM_PATH || candidates.find((file) => existsSync(file));
}
