import { z } from "zod";
import { id, storedDate } from "./fields";
import { pageOf } from "./paging";

/** What a change would do to the dates of published records and those in Trash. */
export const impact = z.object({
  later: z.int().describe("Dates that move later, or become unknown."),
  earlier: z.int().describe("Dates that move earlier, or become known."),
  unchanged: z.int(),
  newlyDue: z.int().describe("Records that fall due at once."),
  weakened: z.int().describe("Records that are kept less long, or stop being permanent or for transfer."),
  shorterWait: z.int().describe("Other records that await an event, and are kept less long if it happens today."),
  newlyDueRecords: pageOf(
    z.object({ id, reference: z.string(), title: z.string(), before: storedDate.nullable(), after: storedDate }),
  ),
});
export type Impact = z.infer<typeof impact>;
