// Turns the bytes of a safetensors file into tensors, and back. It needs nothing from Node.

import { unwrapTensor } from "../boundary.js";
import type { Writable } from "../create.js";
import { blank } from "../memory.js";
import { sizeOf } from "../nest.js";
import { showShape, showValue } from "../print.js";
import { type Shape, Tensor } from "../tensor.js";
import {
  type Entry,
  isMetadata,
  isRecord,
  LENGTH_BYTES,
  METADATA_KEY,
  type Metadata,
  MOST_HEADER_BYTES,
  readHeader,
  type Source,
  showName,
} from "./header.js";

/** The contents of a safetensors file. */
export interface Safetensors {
  readonly names: readonly string[];
  readonly metadata: Metadata;
  /** The tensor of that name, widened to F32. With `shape`, it is an error if the stored shape is another. */
  get(name: string): Tensor;
  get<const S extends Shape>(name: string, shape: S): Tensor<Writable<S>>;
}

export type NamedTensors = Readonly<Record<string, Tensor>>;

const READABLE = ["F32", "F16", "BF16"];
const MOST_NAMES_SHOWN = 12;

export function decodeSafetensors(data: Uint8Array | ArrayBuffer): Safetensors {
  if (!ArrayBuffer.isView(data) && !(data instanceof ArrayBuffer)) {
    throw new TypeError(`decodeSafetensors: expected a Uint8Array or an ArrayBuffer, found ${showValue(data)}`);
  }
  const bytes = ArrayBuffer.isView(data)
    ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
    : new Uint8Array(data);
  // Constructing copies, where a Node buffer's `slice` would not.
  const read = (begin: number, end: number): Uint8Array => new Uint8Array(bytes.subarray(begin, end));
  return readSafetensors({ label: "the data", size: bytes.length, read });
}

export function readSafetensors(source: Source): Safetensors {
  const { label } = source;
  const { entries, metadata } = readHeader(source);
  const dataOf = ({ dtype, begin, end }: Entry): Uint8Array | undefined =>
    READABLE.includes(dtype) ? source.read(begin, end) : undefined;
  const stored = new Map(entries.map((entry) => [entry.name, { ...entry, bytes: dataOf(entry) }]));
  const names = [...stored.keys()];

  function get(name: string, expected?: Shape): Tensor {
    const entry = stored.get(name);
    if (!entry) throw new RangeError(`${label} has no tensor ${showName(String(name))}; it has ${listNames(names)}`);
    const { dtype, shape, bytes } = entry;
    if (!bytes) throw new TypeError(`${label}: ${showName(name)} is ${dtype}; only F32, F16 and BF16 can be read`);
    if (expected && showShape(expected) !== showShape(shape)) {
      throw new RangeError(`${label}: ${showName(name)} has the shape ${showShape(shape)}, not ${showShape(expected)}`);
    }
    const buffer = blank(sizeOf(shape));
    widen(dtype, bytes, buffer.values);
    return new Tensor(buffer, shape.slice());
  }
  return { names, metadata, get };
}

function listNames(names: readonly string[]): string {
  const more = names.length > MOST_NAMES_SHOWN ? ` and ${names.length - MOST_NAMES_SHOWN} more` : "";
  return names.length === 0 ? "none" : names.slice(0, MOST_NAMES_SHOWN).map(showName).join(", ") + more;
}

function widen(dtype: string, bytes: Uint8Array, values: Float32Array): void {
  if (dtype === "F32") {
    values.set(new Float32Array(bytes.buffer));
    return;
  }
  const halves = new Uint16Array(bytes.buffer);
  const words = new Int32Array(values.buffer, values.byteOffset, values.length);
  for (let at = 0; at < halves.length; at++) {
    const half = halves[at];
    const sign = (half & 0x8000) << 16;
    const magnitude = half & 0x7fff;
    if (dtype === "BF16") words[at] = half << 16;
    else if (magnitude < 0x0400) values[at] = (sign ? -magnitude : magnitude) * 2 ** -24;
    else if (magnitude < 0x7c00) words[at] = sign | ((magnitude << 13) + ((127 - 15) << 23));
    else words[at] = sign | 0x7f800000 | (magnitude << 13);
  }
}

/** The bytes of a file that holds the tensors as F32, in the order given. */
export function encodeSafetensors(tensors: NamedTensors, metadata?: Metadata): Uint8Array<ArrayBuffer> {
  const parts = [...encodeInParts("encodeSafetensors", tensors, metadata)];
  const bytes = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let at = 0;
  for (const part of parts) {
    bytes.set(part, at);
    at += part.length;
  }
  return bytes;
}

/** The header, once everything is checked, and then each tensor's data. */
export function* encodeInParts(callee: string, tensors: NamedTensors, metadata?: Metadata): Generator<Uint8Array> {
  if (!isRecord(tensors) || tensors instanceof Tensor || typeof tensors.$ === "string") {
    const examples = "{ weight, bias } or nameParams(params, names)";
    throw new TypeError(`${callee}: expected a plain object of named tensors, such as ${examples}`);
  }
  if (metadata !== undefined && !isMetadata(metadata))
    throw new TypeError(`${callee}: metadata must hold only strings, in a plain object`);
  const fields: [string, unknown][] = metadata ? [[METADATA_KEY, metadata]] : [];
  let end = 0;
  for (const [name, tensor] of Object.entries(tensors)) {
    if (name === METADATA_KEY) throw new RangeError(`${callee}: the format reserves the name ${METADATA_KEY}`);
    unwrapTensor(tensor, undefined, callee, showName(name));
    const begin = end;
    end += 4 * sizeOf(tensor.shape);
    fields.push([name, { dtype: "F32", shape: tensor.shape, data_offsets: [begin, end] }]);
  }
  const json = new TextEncoder().encode(JSON.stringify(Object.fromEntries(fields)));
  // Spaces align the data, for readers that map the file.
  const length = 8 * Math.ceil(json.length / 8);
  if (length > MOST_HEADER_BYTES) throw new RangeError(`${callee}: the header is over ${MOST_HEADER_BYTES} bytes`);
  const header = new Uint8Array(LENGTH_BYTES + length).fill(" ".charCodeAt(0));
  new DataView(header.buffer).setBigUint64(0, BigInt(length), true);
  header.set(json, LENGTH_BYTES);
  yield header;
  for (const tensor of Object.values(tensors)) yield new Uint8Array(tensor.data().buffer);
}
