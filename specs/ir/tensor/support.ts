// Compiles defs that use the tensor package, for specs that read the emitted code or run it on every backend.

import { withImports } from "../../stdlib/tensor-programs.js";
import { loaded } from "../../support/built.js";

const modules = new Map();

function moduleOf(defs: string, kernels: boolean) {
  const key = `${kernels} ${defs}`;
  if (!modules.has(key)) modules.set(key, loaded(withImports(defs), { kernels }));
  return modules.get(key);
}

/** All the emitted JavaScript, as one module. */
export const emitted = (defs: string): string => moduleOf(defs, true).text;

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
  return { fast: moduleOf(defs, true).exports, plain: moduleOf(defs, false).exports };
}
