// A BagIt bag, as RFC 8493 describes it, in a zip that unpacks to one folder.
import { createHash } from "node:crypto";
import { type PassThrough, Readable } from "node:stream";
import { ZipFile } from "yazl";

type Chunks = () => AsyncIterable<Uint8Array | string> | string[];
/** `path` is within the bag's data folder, and is made of `safeName`s. */
export type Payload = { path: string; chunks: Chunks };

const LONGEST_NAME = 150;

/** A name that any system can unpack and that no manifest has to escape. It keeps its end, for the extension's sake. */
export function safeName(name: string): string {
  const characters = [
    ...name
      .normalize()
      .replace(/[^\p{L}\p{M}\p{N}._-]+/gu, "_")
      .replace(/\.+$/, "_"),
  ];
  while (Buffer.byteLength(characters.join("")) > LONGEST_NAME) characters.shift();
  return characters.join("");
}

export function writeBag(name: string, info: Record<string, string>, payload: Payload[]): Readable {
  const zip = new ZipFile();
  const output = zip.outputStream as PassThrough;
  const manifests = { payload: "", tags: "" };
  let octets = 0;

  async function* summed(
    path: string,
    chunks: Chunks,
    into: keyof typeof manifests,
  ): AsyncGenerator<Uint8Array | string> {
    const hash = createHash("sha256");
    for await (const chunk of chunks()) {
      hash.update(chunk);
      if (into === "payload") octets += Buffer.byteLength(chunk);
      yield chunk;
    }
    manifests[into] += `${hash.digest("hex")}  ${path}\n`;
  }

  let source: Readable | undefined;
  output.on("close", () => source?.destroy());
  zip.on("error", (error) => output.destroy(error));
  function add(path: string, chunks: Chunks, into: keyof typeof manifests): void {
    // Most files are compressed already.
    zip.addReadStreamLazy(`${name}/${path}`, { compress: path.endsWith(".jsonl") }, (ready) => {
      source = Readable.from(summed(path, chunks, into), { objectMode: false });
      ready(
        null,
        source.on("error", (error) => output.destroy(error)),
      );
    });
  }
  const labeled = (fields: Record<string, string>): string[] =>
    Object.entries(fields).map(([label, value]) => `${label}: ${value.replace(/\s+/g, " ")}\n`);

  add("bagit.txt", () => labeled({ "BagIt-Version": "1.0", "Tag-File-Character-Encoding": "UTF-8" }), "tags");
  for (const { path, chunks } of payload) add(`data/${path}`, chunks, "payload");
  add("bag-info.txt", () => labeled({ ...info, "Payload-Oxum": `${octets}.${payload.length}` }), "tags");
  add("manifest-sha256.txt", () => [manifests.payload], "tags");
  add("tagmanifest-sha256.txt", () => [manifests.tags], "tags");
  zip.end();
  return output;
}
