import type { z } from "zod";
import { Refusal } from "@/lib/domain/errors";

/** Checks values that are keyed by the option or setting they came from, so that a refusal can name it. */
export function readOptions<Options>(shape: z.ZodType<Options>, given: Record<string, unknown>): Options {
  const { data, error } = shape.safeParse(given);
  if (error)
    throw new Refusal("invalid", error.issues.map(({ path, message }) => `${path.join()}: ${message}`).join("\n"));
  return data;
}
