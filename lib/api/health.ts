import { Refusal } from "@/lib/domain/errors";
import { transaction } from "@/lib/platform/database/client";
import { problemResponse } from "./problems";

export function health(): Promise<Response> {
  return transaction({}, async () => Response.json({ status: "ready" })).catch(() =>
    problemResponse(new Refusal("unavailable", "The database is not answering.")),
  );
}
