// Compiles defs that use the tensor package, for specs that read the emitted code or run it on every backend.

import { compileEntry } from "../../../compiler/emit/entry.js";
import { link } from "../../../compiler/emit/project.js";
import { writeFunctionBody } from "../../../compiler/emit/script.js";
import { DiskHost } from "../../../compiler/node/disk-host.js";
import { withImports } from "../../stdlib/tensor-programs.js";
import { exportsOf } from "../../support/built.js";
import { expectAccepted } from "../../support/check.js";

/** All the emitted JavaScript, as one module. */
export function emitted(defs: string): string {
  const entry = compileEntry(expectAccepted(withImports(defs)), {});
  return writeFunctionBody(link([entry], { host: new DiskHost(), isTyped: false, isOneModule: true }).modules[0]).text;
}

/** The code of one def, behind its export's checks, on one line. */
export function bodyOf(module: string, name: string): string {
  const [, body] = new RegExp(`^function ${name}\\$unchecked\\([^)]*\\) \\{\\n([^]*?)\\n\\}`, "m").exec(module) ?? [];
  if (body === undefined) throw new Error(`no function ${name} in\n${module}`);
  return body
    .replace(/\s+/g, " ")
    .replace(/(?<=[([]) |, (?=[)\]])/g, "")
    .trim();
}

/** What a body calls to make buffers, in order: `elementwise`, `reducing` or `folding` for a kernel of the module. */
export function loopsOf(module: string, name: string): string[] {
  const calls = bodyOf(module, name).matchAll(
    /\b(\w+Kernel\d*|view|contract(?:Windows)?|gather|concat|scatterAdd|windows(?:Add)?|tabulate|fold|reduce)\(/g,
  );
  return [...calls].map(
    ([, callee]) => new RegExp(`const ${callee} = /\\S+ \\S+ \\S+ (\\w+)`).exec(module)?.[1] ?? callee,
  );
}

export function withAndWithoutKernels(defs: string) {
  const source = withImports(defs);
  return { fast: exportsOf(source), plain: exportsOf(source, { kernels: false }) };
}
