import pino, { type Logger } from "pino";
import { config } from "./config";
import { shared } from "./shared";

/** JSON lines on standard error, which leaves standard output to a command's result. */
export function log(): Logger {
  return shared("log", () =>
    pino({ level: config().logLevel, base: null, timestamp: pino.stdTimeFunctions.isoTime }, process.stderr),
  );
}
