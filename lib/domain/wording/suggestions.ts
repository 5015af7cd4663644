// Help for the person who settles wording. Nothing here is applied until they choose it.
import type { Terms } from "@/lib/domain/rule";
import { readRowTerms } from "./row-terms";
import { SCHEDULE_FIELDS } from "./schedule-fields";
import { type Token, textOf, tokenize } from "./tokens";
import type { TokenKind } from "./vocabulary";

export type WordedTerms = Omit<Terms, "status">;
export type Suggestion = { terms: WordedTerms; caveat: string };

const LONGEST_SUGGESTED = 1000;
const LABELS = Object.values(SCHEDULE_FIELDS).map(({ label }) => `${label.replace(/ \(.*/, "")}: `);

/** Text is the reason that it was not understood. */
export function readTypedTerms(text: string): WordedTerms | string {
  const { rule, action, permanent, problems } = readRowTerms({ retention: text });
  return problems[0]?.message ?? { rule, action, permanent };
}

/** A policy's wording is its retention cell, then the row's other cells under their labels. */
function retentionTokens(wording: string): Token[] {
  const lines = wording.split("\n").filter((line) => !LABELS.some((label) => line.startsWith(label)));
  return wording.length > LONGEST_SUGGESTED ? [] : tokenize(lines.join("\n"));
}

function has(tokens: Token[], ...kinds: TokenKind[]): boolean {
  return tokens.some(({ kind }) => kinds.includes(kind));
}

function asLater(tokens: Token[]): Suggestion[] {
  const listed = textOf(tokens.filter(({ kind }) => kind !== "asApplicable" && kind !== "aside"));
  const terms = readTypedTerms(`${listed.replace(/[\s.,;]+$/, "")}, whichever is later`);
  return typeof terms === "string" ? [] : [{ terms, caveat: "Takes the later of its alternatives." }];
}

/** The instruction without the note that follows it, unless that note could hold a longer period. */
function withoutNote(tokens: Token[]): Suggestion[] {
  const end = tokens.findLastIndex(({ kind }, index) => {
    if (kind !== "stop" && kind !== "destroy") return false;
    return typeof readTypedTerms(textOf(tokens.slice(0, index + 1))) !== "string";
  });
  const rest = tokens.slice(end + 1);
  const terms = readTypedTerms(textOf(tokens.slice(0, end + 1)));
  if (typeof terms === "string" || has(rest, "span", "permanent", "age", "until", "keep")) return [];
  const action = terms.action === "destroy" ? "review" : terms.action;
  return [
    { terms: { ...terms, action }, caveat: `Leaves out “${textOf(rest.filter(({ kind }) => kind !== "mark"))}”.` },
  ];
}

export function suggestTerms(wording: string): Suggestion[] {
  const tokens = retentionTokens(wording);
  if (typeof readTypedTerms(textOf(tokens)) !== "string") return [];
  return [...asLater(tokens), ...withoutNote(tokens)];
}

/** What "Paper: 1 year; electronic: 7 years" says of each medium, where it names each once and names it first. */
export function wordingByMedium(wording: string): { physical: string; electronic: string } | null {
  const [before, ...parts] = textOf(retentionTokens(wording)).split(
    /\b(paper|hard[ -]?cop(?:y|ies)|physical|electronic|digital)\b(?: (?:records?|cop(?:y|ies)|files?))? ?[:–—-]?/i,
  );
  const [first = "", firstRule = "", second = "", secondRule = ""] = parts.map((part) =>
    part.replace(/^ |[ .,;/]+$/g, ""),
  );
  const [firstIsElectronic, secondIsElectronic] = [first, second].map((name) => /electronic|digital/i.test(name));
  if (before || parts.length !== 4 || firstIsElectronic === secondIsElectronic) return null;
  return firstIsElectronic
    ? { electronic: firstRule, physical: secondRule }
    : { physical: firstRule, electronic: secondRule };
}
