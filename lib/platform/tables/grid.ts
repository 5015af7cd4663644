import { unescapeFormula } from "./formula-escape";

/** `row` is the number that a spreadsheet program shows beside it. */
export type GridRow = { row: number; cells: string[] };

/** Every row that holds something, from the top, before any is taken for the headings. Each call starts again. */
export type Grid = () => AsyncIterable<GridRow>;

export function cleanCell(text: string): string {
  // PostgreSQL cannot store a null character.
  return text && unescapeFormula(text.replaceAll("\0", "").replace(/\r\n?/g, "\n").trim());
}

/** 0 is A, 26 is AA. */
export function columnLetter(index: number): string {
  return (index < 26 ? "" : columnLetter(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}

export function commonest(values: number[]): number {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort(([a, timesA], [b, timesB]) => timesB - timesA || a - b)[0]?.[0] ?? 0;
}
