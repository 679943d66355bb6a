// The host: Node's modules where there are any, and its event loop. Nothing imports `node:`, so this bundles.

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
