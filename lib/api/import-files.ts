// Files go in and out of an import through plain handlers, because oRPC would hold a whole body in memory.
import type { z } from "zod";
import { byId } from "@/lib/contract/fields";
import { templateQuery, upload } from "@/lib/contract/imports";
import { Refusal } from "@/lib/domain/errors";
import { checkFileSize } from "@/lib/domain/imports/file-sizes";
import { templateHeadings } from "@/lib/domain/imports/templates";
import { withScratchFile } from "@/lib/platform/scratch-files";
import { csvStream } from "@/lib/platform/tables/write-csv";
import { type Actor, authorize } from "@/lib/services/actor";
import { refusedTable } from "@/lib/services/imports/refused-rows";
import { uploadImport } from "@/lib/services/imports/upload-import";
import { authenticate } from "./authenticate";
import { csvDownload } from "./csv-download";
import { invalidInput, problemResponse } from "./problems";

type Handler = (request: Request, context?: { params: Promise<object> }) => Promise<Response>;

/** `authenticate` also refuses a cookie that another site's page sent. */
function handler<Input>(
  schema: z.ZodType<Input>,
  respond: (actor: Actor, input: Input, request: Request) => Promise<Response> | Response,
): Handler {
  return async (request, context) => {
    try {
      const actor = await authenticate(request);
      authorize(actor, "records.admin");
      const query = Object.fromEntries(new URL(request.url).searchParams);
      const parsed = schema.safeParse({ ...query, ...(await context?.params) });
      if (!parsed.success) throw invalidInput(parsed.error.issues);
      return await respond(actor, parsed.data, request);
    } catch (error) {
      return problemResponse(error);
    }
  };
}

/** The body, which must stay within the limit and arrive whole. */
async function* receive({ body, headers }: Request, fileName: string): AsyncGenerator<Uint8Array> {
  const announced = Number(headers.get("content-length") ?? 0);
  checkFileSize(announced, fileName);
  const cutShort = new Refusal("bad_request", "The upload was cut short. Send the file again.");
  const reader = body?.getReader();
  let received = 0;
  while (reader) {
    const { value } = await reader.read().catch(() => Promise.reject(cutShort));
    if (!value) break;
    received += value.length;
    checkFileSize(received, fileName);
    yield value;
  }
  if (received < announced) throw cutShort;
}

export const receiveUpload = handler(upload, async (actor, input, request) => {
  if (/^multipart\//i.test(request.headers.get("content-type") ?? ""))
    throw new Refusal("unsupported_media_type", "Send the file itself as the body, not a form.");
  const accepted = await withScratchFile(receive(request, input.fileName), (file) =>
    uploadImport(actor, { ...input, file }),
  );
  return Response.json(accepted, { status: 202 });
});

export const sendRefusedRows = handler(byId, async (actor, input) => {
  const { headings, rows } = await refusedTable(actor, input);
  return csvDownload("refused-rows.csv", csvStream(headings, rows));
});

export const sendTemplate = handler(templateQuery, (_, { kind }) =>
  csvDownload(`${kind}-template.csv`, csvStream(templateHeadings(kind), [])),
);
