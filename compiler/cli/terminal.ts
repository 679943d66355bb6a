// How commands speak. Writes go straight to the descriptors: that works in a worker, loses nothing at exit, and
// spares every run the start-up of Node's streams.

import { writeSync } from "node:fs";

export const SUCCESS = 0;
export const FAILURE = 1;
export const WRONG_CALL = 2;

const STDOUT = 1;
const STDERR = 2;

/** A wrong call, or an entry file that cannot be read. The frame prints the message and exits with `WRONG_CALL`. */
export class UsageError extends Error {}

let isUnread = false;

/** Whether something that was written found its pipe closed. */
export function readerHasLeft(): boolean {
  return isUnread;
}

/** Writes `text` and a newline to standard output. */
export function print(text: string): void {
  write(STDOUT, `${text}\n`);
}

export function printError(text: string): void {
  write(STDERR, `${text}\n`);
}

export function write(descriptor: typeof STDOUT | typeof STDERR, text: string): void {
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(descriptor, bytes, written);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      // A reader that has left, as `head` does, wants no more. One that is slow is waited for.
      if (code === "EPIPE" || code === "ECONNRESET" || code === "EOF") {
        isUnread = true;
        return;
      }
      if (code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

export function usesColour(descriptor: typeof STDOUT | typeof STDERR): boolean {
  const { NO_COLOR, TERM } = process.env;
  return !NO_COLOR && TERM !== "dumb" && process.getBuiltinModule("node:tty").isatty(descriptor);
}
