import canonicalize from "canonicalize";

export type Changes = Record<string, { before: unknown; after: unknown }>;

/** The fields of `after` that differ from `before`. One that is undefined was not mentioned, and is no change. */
export function changesBetween<Fields extends object>(before: Fields, after: Partial<Fields>): Changes {
  const changes: Changes = {};
  for (const [field, value] of Object.entries(after)) {
    const old = before[field as keyof Fields] ?? null;
    if (value === undefined || value === old) continue;
    if (typeof value !== "object" || canonicalize(old) !== canonicalize(value))
      changes[field] = { before: old, after: value };
  }
  return changes;
}

/** `before`, with the fields that `after` mentions. */
export function withChanges<Fields extends object>(before: Fields, after: Partial<Fields>): Fields {
  const changed = { ...before };
  for (const field in after) if (after[field] !== undefined) changed[field] = after[field];
  return changed;
}
