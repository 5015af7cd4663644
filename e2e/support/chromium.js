import { existsSync } from "node:fs";
import path from "node:path";

/** `CHROMIUM_PATH`, or a Chromium on the PATH. Without either, Playwright uses its own. */
export function chromiumPath() {
  const candidates = (process.env.PATH ?? "")
    .split(path.delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => path.join(folder, name)));
  return process.env.CHROMIUM_PATH || candidates.find((file) => existsSync(file));
}
