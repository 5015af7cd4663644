import { createHash, randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { config } from "./config";
import { shared } from "./shared";

export function sha256(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

export function randomSecret(): string {
  return randomBytes(32).toString("base64url");
}

/** `MUNIMENT_SECRET`, or else one made at first use and kept in the data folder. */
export function serverSecret(): string {
  return shared("secret", () => {
    const { secret, dataDir } = config();
    if (secret) return secret;
    const file = path.join(dataDir, "secret");
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    if (!existsSync(file)) writeFileSync(file, randomSecret(), { mode: 0o600, flag: "wx" });
    return readFileSync(file, "utf8");
  });
}
