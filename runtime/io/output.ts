// Standard output and standard error: the buffer that keeps them in order, and where their text goes.

import { textOut } from "../core/characters.js";
import { errorName } from "./failures.js";
import { builtin, nodeProcess } from "./host.js";

export type Sink = (text: string) => void;

const BUFFER_UNITS = 0x1_0000;

export class Output {
  private buffered = "";

  constructor(
    private readonly stdout: Sink,
    private readonly stderr: Sink,
    private readonly isBuffered: boolean,
  ) {}

  write(text: string): void {
    this.buffered += text;
    if (!this.isBuffered || this.buffered.length >= BUFFER_UNITS) this.flush();
  }

  writeError(text: string): void {
    this.flush();
    this.stderr(textOut(text));
  }

  flush(): void {
    const text = this.buffered;
    this.buffered = "";
    if (text !== "") this.stdout(textOut(text));
  }
}

/** Where a program that is a guest in its process writes: Node's stream, or the console, a line at a time. */
export function sharedSink(stream: "stdout" | "stderr"): Readonly<{ write: Sink; end?: () => void }> {
  const node = nodeProcess();
  if (node) return { write: (text) => node[stream].write(text) };
  const log = (line: string) => console[stream === "stdout" ? "log" : "error"](line);
  let unfinished = "";
  return {
    write(text) {
      const lines = text.split("\n");
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() as string;
      lines.forEach(log);
    },
    end: () => unfinished && log(unfinished),
  };
}

/** Repeats a system call until the descriptor is ready: a parent may have left a shared one non-blocking. */
export function blocking<A>(call: () => A): A {
  while (true) {
    try {
      return call();
    } catch (error) {
      if (errorName(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

/** Writes at the offset if there is one, and otherwise at the descriptor's position. */
export function writeAll(descriptor: number, bytes: Uint8Array, offset?: number): void {
  const { writeSync } = builtin("fs");
  for (let written = 0; written < bytes.length; ) {
    const position = offset === undefined ? null : offset + written;
    written += blocking(() => writeSync(descriptor, bytes, written, bytes.length - written, position));
  }
}
