import { Readable } from "node:stream";
import { type HeadObjectOutput, S3, type S3ServiceException } from "@aws-sdk/client-s3";
import { Upload } from "@aws-sdk/lib-storage";
import type { S3Settings } from "@/lib/platform/config";
import type { FileStore } from "./file-store";

// A retried upload can leave a few versions of one key.
const MOST_VERSIONS = 10;

export function s3Store({ bucket: Bucket, endpoint, region, accessKeyId, secretAccessKey }: S3Settings): FileStore {
  const client = new S3({
    endpoint,
    region,
    credentials: { accessKeyId, secretAccessKey },
    defaultsMode: "standard",
    // Other makers' stores seldom have a host name for each bucket, and not all take Amazon's newer checksums.
    forcePathStyle: endpoint !== undefined,
    requestChecksumCalculation: "WHEN_REQUIRED",
    responseChecksumValidation: "WHEN_REQUIRED",
    requestHandler: { connectionTimeout: 10_000, socketTimeout: 300_000 },
  });

  async function head(Key: string): Promise<HeadObjectOutput | null> {
    try {
      return await client.headObject({ Bucket, Key });
    } catch (error) {
      if ((error as S3ServiceException).$metadata?.httpStatusCode === 404) return null;
      throw error;
    }
  }

  return {
    async write(Key, bytes) {
      const Body = Readable.from(bytes, { objectMode: false });
      await new Upload({ client, params: { Bucket, Key, Body }, queueSize: 2 }).done();
    },
    async *read(Key) {
      yield* (await client.getObject({ Bucket, Key })).Body as Readable;
    },
    size: async (Key) => (await head(Key))?.ContentLength ?? null,
    // By version, since in a bucket that keeps versions a plain delete only hides the bytes.
    async remove(Key) {
      for (let removed = 0; removed <= MOST_VERSIONS; removed++) {
        const found = await head(Key);
        if (found) await client.deleteObject({ Bucket, Key, VersionId: found.VersionId });
        else if (removed > 0) return;
        else {
          // An upload that a crash cut short has parts, but no object.
          const { Uploads = [] } = await client.listMultipartUploads({ Bucket, Prefix: Key });
          for (const { UploadId } of Uploads) await client.abortMultipartUpload({ Bucket, Key, UploadId });
          return;
        }
      }
      throw new Error(`The bucket ${Bucket} still has ${Key} after deleting it.`);
    },
    async requirePresent() {
      await client.headBucket({ Bucket }).catch((error: S3ServiceException) => {
        const cause = error.$metadata?.httpStatusCode ? `status ${error.$metadata.httpStatusCode}` : error.message;
        throw new Error(`The bucket ${Bucket} could not be reached (${cause}).`);
      });
    },
  };
}
