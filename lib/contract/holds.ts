import { z } from "zod";
import { SEE_HOLDS } from "@/lib/domain/permissions";
import { byId, id, instant, optionalReason, reason, text, version } from "./fields";
import { historyEntry } from "./history";
import { operation } from "./operation";
import { pageOf, paging } from "./paging";
import { recordCriteria, selection } from "./selection";

export const hold = z.object({
  id,
  name: z.string(),
  reason: z.string(),
  status: z.enum(["active", "released"]),
  standing: z.boolean(),
  criteria: recordCriteria.nullable(),
  recordCount: z.int(),
  placedBy: z.string(),
  placedAt: instant,
  releasedBy: z.string().nullable(),
  releasedAt: instant.nullable(),
  releaseReason: z.string().nullable(),
  version: z.int(),
});
export type Hold = z.infer<typeof hold>;

export const holdInput = z.strictObject({
  name: text(200),
  reason,
  ...selection,
  standing: z.boolean().optional().describe("Keep the filter, and also hold records that come to match it."),
});
export type HoldInput = z.output<typeof holdInput>;

export const holdEdit = byId.extend({
  name: text(200).optional(),
  reason: reason.optional(),
  version: version.optional(),
});
export type HoldEdit = z.output<typeof holdEdit>;

export const holdQuery = z.strictObject({
  ...paging,
  q: text(500).optional(),
  status: z.enum(["active", "released"]).optional(),
});
export type HoldQuery = z.output<typeof holdQuery>;

export const releasePreview = z.object({ recordCount: z.int(), stillHeld: z.int(), fallingDue: z.int() });
export type ReleasePreview = z.infer<typeof releasePreview>;

export const holdsContract = {
  list: operation("GET /holds", SEE_HOLDS, "List holds, newest first").input(holdQuery).output(pageOf(hold)),
  place: operation(
    "POST /holds",
    "holds.manage",
    "Place a hold, with or without records; it is in force when this answers",
    201,
  )
    .input(holdInput)
    .output(hold),
  get: operation("GET /holds/{id}", SEE_HOLDS, "Read a hold").input(byId).output(hold),
  edit: operation("PATCH /holds/{id}", "holds.manage", "Edit a hold").input(holdEdit).output(hold),
  addRecords: operation("POST /holds/{id}/add-records", "holds.manage", "Add a selection to a hold")
    .input(byId.extend({ ...selection, reason: optionalReason }))
    .output(hold.extend({ added: z.int() })),
  removeRecords: operation("POST /holds/{id}/remove-records", "holds.manage", "Remove a selection from a hold")
    .input(byId.extend({ ...selection, reason }))
    .output(hold.extend({ removed: z.int() })),
  previewRelease: operation("GET /holds/{id}/release-preview", SEE_HOLDS, "See what a release would do")
    .input(byId)
    .output(releasePreview),
  release: operation("POST /holds/{id}/release", "holds.manage", "Release a hold, which destroys nothing")
    .input(byId.extend({ reason }))
    .output(hold),
  history: operation("GET /holds/{id}/history", SEE_HOLDS, "List what happened to a hold, newest first")
    .input(byId.extend(paging))
    .output(pageOf(historyEntry)),
};
