import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { certificateTitle, describeQuantity, describeSpan } from "@/lib/contract/certificate-words";
import { manifestLine, statement } from "@/lib/contract/certificates";
import type { OpenZip } from "@/lib/platform/zip/read-zip";
import type { BundleLabel } from "@/lib/services/signing/bundle-format";
import { MANIFEST_FILE, PDF_FILE, STATEMENT_FILE } from "./certificate-files";
import { addToQuantity, NO_QUANTITY } from "./quantity";

/** Checks that a bundle's parts agree with each other. It needs no database. */
export async function checkCertificate(
  bundle: OpenZip,
  label: BundleLabel,
): Promise<{ summary: string; problems: string[]; facts: Record<string, unknown> }> {
  const stated = await bundle.json(STATEMENT_FILE, statement);
  const hash = createHash("sha256");
  for await (const chunk of bundle.chunks(MANIFEST_FILE)) hash.update(chunk);
  if (hash.digest("hex") !== stated.manifestSha256)
    throw new Error(`${MANIFEST_FILE} is not the one that ${STATEMENT_FILE} names.`);
  let listed = NO_QUANTITY;
  for await (const line of bundle.lines(MANIFEST_FILE))
    listed = addToQuantity(listed, manifestLine.parse(JSON.parse(line)));

  const problems = [
    !bundle.names.includes(PDF_FILE) && `${PDF_FILE} is missing.`,
    !isDeepStrictEqual(listed, stated.quantity) &&
      `${MANIFEST_FILE} lists ${describeQuantity(listed)}, but ${STATEMENT_FILE} says ${describeQuantity(stated.quantity)}.`,
    (stated.keyId !== label.keyId || stated.organization.id !== label.organization.id) &&
      `${STATEMENT_FILE} names another key or organization than the bundle’s.`,
  ].filter((problem) => problem !== false);
  const { number, quantity, carriedOut, auditHead } = stated;
  return {
    summary: `${certificateTitle(stated)} ${number}: ${describeQuantity(quantity)}, ${describeSpan(carriedOut)}.`,
    problems,
    facts: { number, of: stated.particulars.of, ...quantity, auditHead },
  };
}
