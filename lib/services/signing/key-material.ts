import {
  createCipheriv,
  createDecipheriv,
  createHash,
  createPrivateKey,
  hkdfSync,
  type KeyObject,
  randomBytes,
} from "node:crypto";
import { serverSecret } from "@/lib/platform/secrets";

/** The SHA-256 of the public key in DER, as `openssl pkey -pubin -outform DER | sha256sum` gives it. */
export function fingerprintOf(publicKey: KeyObject): string {
  return createHash("sha256")
    .update(publicKey.export({ type: "spki", format: "der" }))
    .digest("hex");
}

export function keyIdOf(fingerprint: string): string {
  return fingerprint.slice(0, 16);
}

function sealingKey(organizationId: string): Buffer {
  return Buffer.from(hkdfSync("sha256", serverSecret(), organizationId, "muniment signing key", 32));
}

export function sealPrivateKey(privateKey: KeyObject, organizationId: string): string {
  const nonce = randomBytes(12);
  const cipher = createCipheriv("aes-256-gcm", sealingKey(organizationId), nonce);
  const sealed = Buffer.concat([cipher.update(privateKey.export({ type: "pkcs8", format: "der" })), cipher.final()]);
  return Buffer.concat([nonce, cipher.getAuthTag(), sealed]).toString("base64");
}

/** Null where the key was sealed under another secret. */
export function unsealPrivateKey(sealed: string, organizationId: string): KeyObject | null {
  const bytes = Buffer.from(sealed, "base64");
  const key = sealingKey(organizationId);
  try {
    const decipher = createDecipheriv("aes-256-gcm", key, bytes.subarray(0, 12)).setAuthTag(bytes.subarray(12, 28));
    const der = Buffer.concat([decipher.update(bytes.subarray(28)), decipher.final()]);
    return createPrivateKey({ key: der, type: "pkcs8", format: "der" });
  } catch {
    return null;
  }
}
