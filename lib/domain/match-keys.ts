/** What two references, subject keys or names share when they are the same but for case and spacing. */
export function matchKey(text: string): string {
  return text.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();
}

/** Policy codes also match across separators: `GRS_1.1.001` is `GRS 1.1.001`, but `1.11` is not `11.1`. */
export function codeKey(code: string): string {
  return matchKey(code)
    .replace(/[\s_./:\p{Pd}]+/gu, " ")
    .replace(/(?<=\p{L})(?=\p{N})|(?<=\p{N})(?=\p{L})/gu, " ")
    .trim();
}

/** An event type as rules name it: "Contract expiry" is `contract_expiry`. */
export function eventTypeKey(name: string): string {
  return (matchKey(name).match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join("_");
}

// Longer runs are compared by their start, since PostgreSQL refuses very long search words.
const LONGEST_WORD = 100;

/** The words that search compares, without case or accents. Han characters count one by one, having no spaces. */
export function searchWords(text: string): string[] {
  const plain = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const words = plain.match(/\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{N}])+/gu) ?? [];
  return [...new Set(words.map((word) => word.slice(0, LONGEST_WORD)))];
}
