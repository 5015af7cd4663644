import type { OpenAPI } from "@orpc/openapi";
import { z } from "zod";
import { byId } from "@/lib/contract/fields";
import { templateQuery, upload, uploadAccepted } from "@/lib/contract/imports";

function schemaOf(schema: z.ZodType): OpenAPI.SchemaObject {
  return z.toJSONSchema(schema) as OpenAPI.SchemaObject;
}

function parametersOf({ shape }: z.ZodObject, place: "path" | "query"): OpenAPI.ParameterObject[] {
  return Object.entries(shape).map(
    ([name, field]) =>
      ({
        name,
        in: place,
        required: !field.safeParse(undefined).success,
        schema: schemaOf(field),
      }) as OpenAPI.ParameterObject,
  );
}

function download(summary: string, input: z.ZodObject): OpenAPI.OperationObject {
  const responses = { 200: { description: "A CSV file.", content: { "text/csv": {} } } };
  return { summary, tags: ["imports"], parameters: parametersOf(input, "path"), responses };
}

/** Adds the operations of import-files.ts, which are not in the contract. */
export function withImportFiles(paths: OpenAPI.PathsObject): OpenAPI.PathsObject {
  const post = {
    summary: "Upload a file, as the body, and start reading its rows",
    tags: ["imports"],
    parameters: parametersOf(upload, "query"),
    requestBody: { required: true, content: { "application/octet-stream": {} } },
    responses: {
      202: { description: "Accepted.", content: { "application/json": { schema: schemaOf(uploadAccepted) } } },
    },
  };
  return {
    ...paths,
    "/imports": { ...paths["/imports"], post },
    "/imports/{id}/refused-rows": { get: download("Download the refused rows, to fix and send again", byId) },
    "/import-templates/{kind}": {
      get: download("Download the headings of a file that needs no mapping", templateQuery),
    },
  } as OpenAPI.PathsObject;
}
