import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";
import { serverSecret } from "./secrets";

/** Each organization and purpose has a key of its own, derived from the installation's secret. */
function keyFor(organizationId: string, purpose: string): Buffer {
  return Buffer.from(hkdfSync("sha256", serverSecret(), organizationId, `muniment ${purpose}`, 32));
}

export function seal(plain: Buffer | string, organizationId: string, purpose: string): string {
  const nonce = randomBytes(12);
  const cipher = createCipheriv("aes-256-gcm", keyFor(organizationId, purpose), nonce);
  const sealed = Buffer.concat([cipher.update(plain), cipher.final()]);
  return Buffer.concat([nonce, cipher.getAuthTag(), sealed]).toString("base64");
}

/** Null where it was sealed under another secret. */
export function unseal(sealed: string, organizationId: string, purpose: string): Buffer | null {
  const bytes = Buffer.from(sealed, "base64");
  const key = keyFor(organizationId, purpose);
  try {
    const decipher = createDecipheriv("aes-256-gcm", key, bytes.subarray(0, 12)).setAuthTag(bytes.subarray(12, 28));
    return Buffer.concat([decipher.update(bytes.subarray(28)), decipher.final()]);
  } catch {
    return null;
  }
}
