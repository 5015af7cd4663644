/** A line of output. One that `failed` goes to standard error, and makes the exit status 1. */
export type Line = { text: string; failed?: boolean };

export function printLine({ text, failed }: Line): void {
  (failed ? console.error : console.log)(text);
  if (failed) process.exitCode = 1;
}
