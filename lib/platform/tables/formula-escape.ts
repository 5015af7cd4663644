// Text that a spreadsheet would run as a formula. Apostrophes before it count, so that the escape can be undone exactly.
const FORMULA = /^'*[=+\-@\t\r＝＋－＠]/;

export function escapeFormula(text: string): string {
  return FORMULA.test(text) ? `'${text}` : text;
}

export function unescapeFormula(text: string): string {
  return text.startsWith("'") && FORMULA.test(text) ? text.slice(1) : text;
}
