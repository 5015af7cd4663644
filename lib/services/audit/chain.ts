import canonicalize from "canonicalize";
import type { AuditEntry } from "@/lib/platform/generated/client";
import { sha256 } from "@/lib/platform/secrets";

export const AUDIT_FORMAT = 1;

function hashJson(value: object): string {
  return sha256(canonicalize(value) ?? "");
}

export function hashEntry(entry: Omit<AuditEntry, "hash">): string {
  const {
    format,
    organizationId,
    sequence,
    at,
    kind,
    actorId,
    actorName,
    subjectId,
    data,
    recordCount,
    recordsHash,
    previousHash,
  } = entry;
  return hashJson({
    format,
    organizationId,
    sequence,
    at,
    kind,
    actorId,
    actorName,
    subjectId,
    data,
    recordCount,
    recordsHash,
    previousHash,
  });
}

export function hashDetails(salt: string, details: unknown): string {
  return hashJson({ salt, details });
}

/** Commits an entry to its records, in any order, and to the hash of each one's details. */
export function hashRecords(records: { recordId: string; detailsHash: string | null }[]): string | null {
  if (records.length === 0) return null;
  return sha256(
    records
      .map(({ recordId, detailsHash }) => `${recordId}:${detailsHash ?? ""}\n`)
      .sort()
      .join(""),
  );
}
