import { capitalize, formatCount } from "@/lib/domain/text";

const SHARED = { unchanged: "unchanged", refused: "refused", skipped: "skipped" };

export const OUTCOME_WORDS = {
  planned: { create: "to create", update: "to update", ...SHARED },
  done: { create: "created", update: "updated", ...SHARED },
};

/** "1,596 created, 23 refused." */
export function describeCounts(counts: Partial<Record<string, number>>, tense: keyof typeof OUTCOME_WORDS): string {
  const parts = Object.entries(OUTCOME_WORDS[tense]).flatMap(([outcome, word]) => {
    const count = counts[outcome];
    return count ? `${formatCount(count)} ${word}` : [];
  });
  return `${parts.join(", ") || "No rows yet"}.`;
}

type Message = { column?: string; field?: string; message: string };

/** Under the column's heading, or else the field's name. */
export function describeMessage({ column, field, message }: Message): string {
  const place = column ?? (field && capitalize(field.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)));
  return place ? `${place}: ${message}` : message;
}
