import { Refusal } from "@/lib/domain/errors";
import { MEGABYTE } from "@/lib/domain/imports/file-sizes";
import { formatCount } from "@/lib/domain/text";

export const MAX_ROWS = 2_000_000;
export const MAX_UNPACKED_BYTES = 250 * MEGABYTE;
export const MAX_ROW_BYTES = MEGABYTE;
/** As many as Excel has. */
export const MAX_COLUMNS = 16_384;

export function tooMany(limit: number, things: string): Refusal {
  return new Refusal(
    "too_large",
    `This file has more than ${formatCount(limit)} ${things}. Split it into smaller files.`,
  );
}

export function unreadable(message: string): Refusal {
  return new Refusal("unreadable_file", message);
}
