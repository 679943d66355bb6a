// Compiles a program that uses the tensor package, and gives its exports in this process.

import { compileFunction } from "node:vm";
import { compileEntry } from "../../compiler/emit/entry.js";
import { link } from "../../compiler/emit/project.js";
import { writeFunctionBody } from "../../compiler/emit/script.js";
import { DiskHost } from "../../compiler/node/disk-host.js";
import * as core from "../../runtime/core/index.js";
import * as tensors from "../../runtime/tensor/index.js";
import { expectAccepted } from "../support/check.js";

export const PACKAGE = "bendts-tensor@1.0.0.0";

const MODULES = {
  T: "tensor",
  E: "elementwise",
  Ids: "indices",
  NN: "nn",
  Ad: "grad",
  ...Object.fromEntries(
    "Shape Axes Span Math Layout Reduce Attention Conv Random Checked Rule Steps Model Layers Optim"
      .split(" ")
      .map((alias) => [alias, alias.toLowerCase()]),
  ),
};

/** The text under the imports of every public module, by the aliases that the docs use. */
export function withImports(text: string): string {
  const imports = Object.entries(MODULES).map(([alias, stem]) => `import ${PACKAGE}/${stem}.bend as ${alias}\n`);
  return `import Base\n${imports.join("")}\n${text}\n`;
}

export function compiled(text: string, options: { kernels?: boolean } = {}) {
  const entry = compileEntry(expectAccepted(withImports(text)), options);
  const [module] = link([entry], { host: new DiskHost(), isTyped: false, isOneModule: true }).modules;
  const runtime = { "bendts/runtime/core": core, "bendts/runtime/tensor": tensors };
  return compileFunction(writeFunctionBody(module).text, ["$"])(module.imports.map(({ from }) => runtime[from]));
}

/** A `Model.Tensors` value. */
export function tuple(items) {
  return items.reduceRight((snd, fst) => ({ $: "Tuple", fst, snd }), { $: "Unit" });
}

export function itemsOf(value) {
  return value.$ === "Tuple" ? [value.fst, ...itemsOf(value.snd)] : [];
}

export function listOf(items) {
  return items.reduceRight((tail, head) => ({ $: "Con", head, tail }), { $: "Nil" });
}
