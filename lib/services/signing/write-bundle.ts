import { createHash } from "node:crypto";
import { type PassThrough, pipeline, Readable } from "node:stream";
import { ZipFile } from "yazl";
import { BUNDLE_FORMAT, type BundleLabel, KEY_FILE, LABEL_FILE, SIGNATURE_FILE, SUMS_FILE } from "./bundle-format";
import type { Signer } from "./signing-keys";
import { CHECKSUM_BLANK, fillChecksum } from "./zip-checksum";

type Chunk = Uint8Array | string;

/** A function is called when its file's turn comes, once the files before it are written. */
export type BundleFile = { name: string; content: Chunk | (() => AsyncIterable<Chunk> | Iterable<Chunk>) };

export type NewBundle = {
  /** Chooses the further checks in `bundle-kinds.ts`. */
  kind: string;
  organization: { id: string; name: string };
  signedAt: Date;
  files: BundleFile[];
};

/** Streams a signed zip. A file that fails destroys the stream, which then has no signature. */
export function writeBundle(signer: Signer, { kind, organization, signedAt, files }: NewBundle): Readable {
  const zip = new ZipFile();
  const output = zip.outputStream as PassThrough;
  let sums = "";

  async function* summed({ name, content }: BundleFile): AsyncGenerator<Chunk> {
    const hash = createHash("sha256");
    for await (const chunk of typeof content === "function" ? content() : [content]) {
      hash.update(chunk);
      yield chunk;
    }
    sums += `${hash.digest("hex")}  ${name}\n`;
  }

  let source: Readable | undefined;
  output.on("close", () => source?.destroy());
  zip.on("error", (error) => output.destroy(error));
  function add(name: string, chunks: () => AsyncIterable<Chunk> | Chunk[]): void {
    zip.addReadStreamLazy(name, { mtime: signedAt }, (ready) => {
      source = Readable.from(chunks(), { objectMode: false }).on("error", (error) => output.destroy(error));
      ready(null, source);
    });
  }

  const label: BundleLabel = {
    format: BUNDLE_FORMAT,
    kind,
    organization: { id: organization.id, name: organization.name },
    signedAt: signedAt.toISOString(),
    keyId: signer.keyId,
  };
  const own = [
    { name: LABEL_FILE, content: `${JSON.stringify(label, null, 2)}\n` },
    { name: KEY_FILE, content: signer.publicKey },
  ];
  for (const file of [...own, ...files]) add(file.name, () => summed(file));
  add(SUMS_FILE, () => [sums]);
  add(SIGNATURE_FILE, () => [signer.sign(Buffer.from(sums))]);
  zip.end({ comment: CHECKSUM_BLANK, forceZip64Format: false });
  // The reader of the stream gets any error.
  return pipeline(output, fillChecksum(), () => {});
}
