import { type DestinationStream, type Logger, pino } from "pino";
import type { Config } from "../config.ts";
import { describeError, hideSecretsOf, scrub } from "./scrub.ts";

/** Log ids, names of commands and errors (as `err`); never what a person wrote. */
export type Log = Logger;

/** Each string of a line is scrubbed by itself, so that escapes hide no secret and the line stays JSON. */
const JSON_STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/g;

/** Libraries hang whole requests on their errors, with tokens and message text, so only these three parts are kept. */
const serializeError = (error: unknown) =>
  error instanceof Error
    ? { type: error.name, message: describeError(error), stack: error.stack }
    : { message: describeError(error) };

/** One JSON object a line, on standard error unless told otherwise. */
export function createLog(config: Config, destination: DestinationStream = process.stderr): Log {
  hideSecretsOf(config);
  return pino(
    {
      level: config.LOG_LEVEL,
      base: { pid: process.pid },
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      serializers: { err: serializeError, error: serializeError },
      redact: { paths: ["text", "card", "replyHandle", "*.text", "*.card", "*.replyHandle"], remove: true },
      hooks: {
        streamWrite: (line) => line.replace(JSON_STRING, (quoted) => JSON.stringify(scrub(JSON.parse(quoted)))),
      },
    },
    destination,
  );
}
