import { Refusal } from "@/lib/domain/errors";
import { formatCount } from "@/lib/domain/text";

export const MEGABYTE = 1024 * 1024;

export const MAX_CSV_BYTES = 256 * MEGABYTE;
/** Workbooks and JSON files are read whole. */
export const MAX_WORKBOOK_BYTES = 25 * MEGABYTE;

export function checkSize(bytes: number, limit: number, what: string, advice: string): void {
  if (bytes <= limit) return;
  const size = formatCount(Math.ceil(bytes / MEGABYTE));
  throw new Refusal("too_large", `${what} is ${size} MB, and the limit is ${limit / MEGABYTE} MB. ${advice}`);
}

export function checkWorkbookSize(bytes: number): void {
  checkSize(bytes, MAX_WORKBOOK_BYTES, "This file", "Save it as CSV, which can be larger, or split it.");
}

/** Needs only the name, so an upload can be refused before it has arrived. */
export function checkFileSize(bytes: number, fileName: string): void {
  if (/\.(xls[xmb]?|ods|json)$/i.test(fileName)) checkWorkbookSize(bytes);
  checkSize(bytes, MAX_CSV_BYTES, "This file", "Split it into smaller files.");
}
