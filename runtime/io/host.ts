// The host: Node's modules where there are any, its event loop, and UTF-8. Nothing imports `node:`, so this bundles.

import { textOut } from "../core/characters.js";
import { type List, listOf, NIL, toArray, type U32 } from "../core/values.js";

type Builtins = {
  child_process: typeof import("node:child_process");
  dgram: typeof import("node:dgram");
  fs: typeof import("node:fs");
  module: typeof import("node:module");
  net: typeof import("node:net");
  os: typeof import("node:os");
  tty: typeof import("node:tty");
};

/** Node's `process`, or undefined in a browser. */
export function nodeProcess(): NodeJS.Process | undefined {
  return typeof globalThis.process?.getBuiltinModule === "function" ? globalThis.process : undefined;
}

/** A module of Node. Elsewhere it throws the error that an effect reports as "not supported". */
export function builtin<Id extends keyof Builtins>(id: Id): Builtins[Id] {
  const node = nodeProcess();
  if (node === undefined) throw Object.assign(new Error(`this host has no "${id}" module`), { code: "ENOTSUP" });
  return node.getBuiltinModule(id) as Builtins[Id];
}

/** Lets the host deliver the events that it has. */
export function hostTurn(): Promise<void> {
  return new Promise((resolve) => (nodeProcess() ? setImmediate(resolve) : setTimeout(resolve)));
}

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
