import { hash, randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import { config } from "./config";
import { shared } from "./shared";

export function sha256(text: string): string {
  return hash("sha256", text);
}

export function randomSecret(): string {
  return randomBytes(32).toString("base64url");
}

function secretFile(): string {
  return path.join(config().dataDir, "secret");
}

export function existingSecret(): string | null {
  return config().secret ?? (existsSync(secretFile()) ? readFileSync(secretFile(), "utf8") : null);
}

/** `MUNIMENT_SECRET`, or else one made at first use and kept in the data folder. */
export function serverSecret(): string {
  const { secret, dataDir } = config();
  return (
    secret ??
    shared(`secret ${dataDir}`, () => {
      mkdirSync(dataDir, { recursive: true, mode: 0o700 });
      if (!existsSync(secretFile())) writeFileSync(secretFile(), randomSecret(), { mode: 0o600, flag: "wx" });
      return readFileSync(secretFile(), "utf8");
    })
  );
}

/** Makes this the data folder's secret, before its first use. Any earlier one is set aside, never lost. */
export function keepSecret(secret: string): void {
  mkdirSync(config().dataDir, { recursive: true, mode: 0o700 });
  if (existsSync(secretFile())) renameSync(secretFile(), `${secretFile()}.until-${Date.now()}`);
  writeFileSync(secretFile(), secret, { mode: 0o600 });
}
