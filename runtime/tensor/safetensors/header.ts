// The header of a safetensors file: its length in eight bytes, then JSON that gives each tensor's type, shape and
// range of the bytes that follow. Every claim is held against the file's size before any data is read.

import { isShape } from "../create.js";
import { sizeOf } from "../nest.js";
import { showShape, showValue } from "../print.js";
import type { Shape } from "../tensor.js";

export const LENGTH_BYTES = 8;
export const METADATA_KEY = "__metadata__";
/** The limit of the format's own reader. */
export const MOST_HEADER_BYTES = 100_000_000;

export type Metadata = Readonly<Record<string, string>>;

export interface Entry {
  readonly name: string;
  readonly dtype: string;
  readonly shape: Shape;
  /** Offsets from the start of the file. */
  readonly begin: number;
  readonly end: number;
}

/** A file, or bytes in memory. */
export interface Source {
  /** What errors call it. */
  readonly label: string;
  readonly size: number;
  read(begin: number, end: number): Uint8Array;
}

export function readHeader(source: Source): { entries: Entry[]; metadata: Metadata } {
  const fail = (reason: string): never => {
    throw new Error(`${source.label} is not a valid safetensors file: ${reason}`);
  };
  if (source.size < LENGTH_BYTES) fail(`it has only ${source.size} bytes, and the length of its header takes 8`);
  const claimed = new DataView(source.read(0, LENGTH_BYTES).buffer).getBigUint64(0, true);
  if (claimed > MOST_HEADER_BYTES) {
    // It is most likely another kind of file, such as an error page or a Git LFS pointer, and its start tells which.
    const start = String.fromCharCode(...source.read(0, Math.min(source.size, 40))).replace(/[^ -~]/g, ".");
    fail(`its header claims ${claimed} bytes, over the limit of ${MOST_HEADER_BYTES}; it begins ${showName(start)}`);
  }
  const dataStart = LENGTH_BYTES + Number(claimed);
  if (dataStart > source.size) fail(`it is truncated: its header ends at byte ${dataStart} of ${source.size}`);

  const { [METADATA_KEY]: metadata, ...tensors } = parseHeader(source.read(LENGTH_BYTES, dataStart), fail);
  if (metadata != null && !isMetadata(metadata)) fail(`${METADATA_KEY} must map names to strings`);
  const entries = Object.entries(tensors).map(([name, fields]) => entryOf(name, fields, dataStart, fail));

  let covered = dataStart;
  for (const { name, begin, end } of entries.toSorted((a, b) => a.begin - b.begin || a.end - b.end)) {
    if (begin < covered) fail(`the data of ${showName(name)} overlaps that of another tensor`);
    if (end > source.size) fail(`it is truncated: ${showName(name)} ends at byte ${end} of ${source.size}`);
    if (begin > covered) fail(`${begin - covered} bytes before ${showName(name)} belong to no tensor`);
    covered = end;
  }
  if (covered < source.size) fail(`its last ${source.size - covered} bytes belong to no tensor`);
  return { entries, metadata: isMetadata(metadata) ? metadata : {} };
}

export const showName = (name: string): string => JSON.stringify(name.length > 200 ? `${name.slice(0, 200)}...` : name);

/** A `Map` or a promise is none: it has no fields, and would be saved as nothing. */
export const isRecord = (value: unknown): value is Record<string, unknown> =>
  Object.prototype.toString.call(value) === "[object Object]";

export const isMetadata = (value: unknown): value is Metadata =>
  isRecord(value) && Object.values(value).every((text) => typeof text === "string");

type Fail = (reason: string) => never;

function parseHeader(bytes: Uint8Array, fail: Fail): Record<string, unknown> {
  if (bytes[0] !== "{".charCodeAt(0)) fail("its header does not begin with {");
  let text: string;
  let header: Record<string, unknown>;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    header = JSON.parse(text);
  } catch {
    fail("its header is not JSON in UTF-8");
  }
  const repeated = repeatedKey(text);
  if (repeated !== undefined) fail(`its header names ${showName(repeated)} twice`);
  return header;
}

/** A key that the outermost object of some valid JSON has twice, which `JSON.parse` would hide. */
function repeatedKey(json: string): string | undefined {
  const keys = new Set<string>();
  let depth = 0;
  let lastString = "";
  for (let at = 0; at < json.length; at++) {
    if (json[at] === '"') {
      const start = at++;
      while (json[at] !== '"') at += json[at] === "\\" ? 2 : 1;
      lastString = json.slice(start, at + 1);
    } else if (json[at] === "{") depth++;
    else if (json[at] === "}") depth--;
    else if (json[at] === ":" && depth === 1) {
      const key: string = JSON.parse(lastString);
      if (keys.has(key)) return key;
      keys.add(key);
    }
  }
  return undefined;
}

function entryOf(name: string, fields: unknown, dataStart: number, fail: Fail): Entry {
  const subject = showName(name);
  if (!isRecord(fields)) fail(`${subject} must be described by an object, not ${showValue(fields)}`);
  const { dtype, shape, data_offsets: offsets } = fields;
  const bits = typeof dtype === "string" ? bitsOf(dtype) : undefined;
  if (typeof dtype !== "string" || !bits) fail(`${subject} has the unknown dtype ${showValue(dtype)}`);
  if (!isShape(shape)) fail(`the shape of ${subject} must be an array of whole numbers`);
  if (!isShape(offsets) || offsets.length !== 2 || offsets[0] > offsets[1]) {
    fail(`the data_offsets of ${subject} must be two whole numbers in increasing order`);
  }
  const [begin, end] = offsets;
  const needed = (sizeOf(shape) * bits) / 8;
  if (needed !== end - begin) {
    fail(
      `${subject} is ${dtype} ${showShape(shape)}, which takes ${needed} bytes, but its offsets span ${end - begin}`,
    );
  }
  return { name, dtype, shape, begin: dataStart + begin, end: dataStart + end };
}

/** Every name but `BOOL` states its width: `I64`, `BF16`, `F8_E4M3`. */
function bitsOf(dtype: string): number | undefined {
  return dtype === "BOOL" ? 8 : Number(/^(?:BF|[FIUC])(4|6|8|16|32|64)(?:_[A-Z\d]{1,12})?$/.exec(dtype)?.[1]);
}
