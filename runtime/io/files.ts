// Files. A handle is a descriptor, so foreign scripts can use ours and make their own.

import { MAX_U32 } from "../core/integers.js";
import { type Pair, pair, type U32, UNIT, type Unit } from "../core/values.js";
import { effect, type IO } from "./actions.js";
import { type Bytes, bytesOfList, decode, encode, listOfBytes } from "./bytes.js";
import { attempt, errorName, refuse, type Try } from "./failures.js";
import { builtin } from "./host.js";
import { blocking, writeAll } from "./output.js";

export type File = number;

/** `ahead` holds what `File.read_line` took from the descriptor past the end of its line. */
type OpenFile = { readonly mode: string; readonly isRegular: boolean; ahead: Uint8Array };

const openFiles = /* @__PURE__ */ new Map<File, OpenFile>();
const FLAGS: Readonly<Record<string, string>> = { r: "r", "r+": "r+", w: "w", a: "a", x: "wx" };
const CHUNK = 0x1_0000;
const NEWLINE = 10;
const STANDARD_STREAMS = ["/dev/stdin", "/dev/stdout", "/dev/stderr"];

function openDescriptor(path: Buffer, flags: string): File {
  try {
    return builtin("fs").openSync(path, flags, 0o644);
  } catch (error) {
    // A parent such as Node passes sockets as standard streams, and Linux will not reopen those by name.
    const standard = STANDARD_STREAMS.indexOf(path.toString());
    if (errorName(error) === "ENXIO" && standard >= 0) return standard;
    throw error;
  }
}

function open(path: Uint8Array | null, mode: string): IO<Try<File>> {
  return effect(({ output, handles }) => {
    // Opening a named pipe waits for its other end.
    output.flush();
    return attempt(() => {
      if (path?.includes(0)) refuse("EILSEQ");
      if (path === null || !Object.hasOwn(FLAGS, mode)) refuse("EINVAL");
      const fs = builtin("fs");
      const file = openDescriptor(Buffer.from(path), FLAGS[mode]);
      const state: OpenFile = { mode, isRegular: fs.fstatSync(file).isFile(), ahead: new Uint8Array(0) };
      openFiles.set(file, state);
      handles.set(file, () => openFiles.get(file) === state && close(file));
      return file;
    });
  });
}

function close(file: File): void {
  openFiles.delete(file);
  if (file >= STANDARD_STREAMS.length) attempt(() => builtin("fs").closeSync(file));
}

function onFile<A>(file: File, work: () => A): IO<Pair<File, Try<A>>> {
  return effect(({ output }) => {
    // A pipe or a terminal may wait for the answer to a prompt, or be standard output by another name.
    if (!openFiles.get(file)?.isRegular) output.flush();
    return pair(file, attempt(work));
  });
}

function readOnce(file: File, most: number, offset: number | null): Uint8Array {
  const { readSync } = builtin("fs");
  const buffer = Buffer.allocUnsafe(Math.min(most, CHUNK));
  const count = blocking(() => readSync(file, buffer, 0, buffer.length, offset));
  return buffer.subarray(0, count);
}

/** Joins pieces up to the limit, the end of the file or the last piece. An error after some bytes answers those. */
function gather(limit: U32, piece: (size: number) => Uint8Array, isLast?: (bytes: Uint8Array) => boolean): Uint8Array {
  const pieces: Uint8Array[] = [];
  try {
    for (let size = 0; size < limit; ) {
      const bytes = piece(size);
      if (bytes.length === 0) break;
      pieces.push(bytes);
      size += bytes.length;
      if (isLast?.(bytes)) break;
    }
  } catch (error) {
    if (pieces.length === 0) throw error;
  }
  return pieces.length === 1 ? pieces[0] : Buffer.concat(pieces);
}

function takeAhead(state: OpenFile, most: number): Uint8Array {
  const taken = state.ahead.subarray(0, most);
  state.ahead = state.ahead.subarray(most);
  return taken;
}

function read(file: File, limit: U32): Uint8Array {
  const state = openFiles.get(file);
  return gather(limit, (size) => (state?.ahead.length ? takeAhead(state, limit) : readOnce(file, limit - size, null)));
}

function readLine(file: File, limit: U32): Uint8Array {
  const state = openFiles.get(file);
  const piece = (size: number): Uint8Array => {
    // Node cannot seek, so reading ahead would move the place of the next write.
    if (state?.mode !== "r") return readOnce(file, 1, null);
    if (state.ahead.length === 0) state.ahead = readOnce(file, CHUNK, null);
    return takeAhead(state, Math.min(limit - size, state.ahead.indexOf(NEWLINE) + 1 || CHUNK));
  };
  return gather(limit, piece, (bytes) => bytes.at(-1) === NEWLINE);
}

function write(file: File, bytes: Uint8Array | null, offset?: U32): Unit {
  if (bytes === null || (offset !== undefined && openFiles.get(file)?.mode === "a")) refuse("EINVAL");
  writeAll(file, bytes, offset);
  return UNIT;
}

export function fileOpen(path: string, mode: string): IO<Try<File>> {
  return open(encode(path), mode);
}

export function fileOpenBytes(path: Bytes, mode: string): IO<Try<File>> {
  return open(bytesOfList(path), mode);
}

export function fileRead(file: File, limit: U32): IO<Pair<File, Try<string>>> {
  return onFile(file, () => decode(read(file, limit)));
}

export function fileReadLine(file: File, limit: U32): IO<Pair<File, Try<string>>> {
  return onFile(file, () => decode(readLine(file, limit)));
}

export function fileReadBytes(file: File, limit: U32): IO<Pair<File, Try<Bytes>>> {
  return onFile(file, () => listOfBytes(read(file, limit)));
}

export function fileReadAt(file: File, offset: U32, limit: U32): IO<Pair<File, Try<Bytes>>> {
  return onFile(file, () => listOfBytes(gather(limit, (size) => readOnce(file, limit - size, offset + size))));
}

export function fileSize(file: File): IO<Pair<File, Try<U32>>> {
  return onFile(file, () => {
    const { size } = builtin("fs").fstatSync(file);
    return size > MAX_U32 ? refuse("EOVERFLOW") : size;
  });
}

export function fileWrite(file: File, text: string): IO<Pair<File, Try<Unit>>> {
  return onFile(file, () => write(file, encode(text)));
}

export function fileWriteBytes(file: File, bytes: Bytes): IO<Pair<File, Try<Unit>>> {
  return onFile(file, () => write(file, bytesOfList(bytes)));
}

export function fileWriteAt(file: File, offset: U32, bytes: Bytes): IO<Pair<File, Try<Unit>>> {
  return onFile(file, () => write(file, bytesOfList(bytes), offset));
}

export function fileClose(file: File): IO<Unit> {
  return effect(({ handles }) => {
    handles.delete(file);
    close(file);
    return UNIT;
  });
}
