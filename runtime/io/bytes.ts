// Text and byte lists as the host's bytes.

import { textOut } from "../core/characters.js";
import { type List, listOf, NIL, toArray, type U32 } from "../core/values.js";

const encoder = /* @__PURE__ */ new TextEncoder();
const decoder = /* @__PURE__ */ new TextDecoder("utf-8", { ignoreBOM: true });

export function encode(text: string): Uint8Array {
  return encoder.encode(textOut(text));
}

export function decode(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

export type Bytes = List<U32>;

export function listOfBytes(bytes: Uint8Array): Bytes {
  return listOf(bytes, NIL);
}

/** Null if some value is above 255. */
export function bytesOfList(list: Bytes): Uint8Array | null {
  const values = toArray(list);
  return values.every((value) => value <= 255) ? new Uint8Array(values) : null;
}
