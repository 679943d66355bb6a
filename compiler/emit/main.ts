// `run`: a program's `main`, compiled to one script.

import type { Def, Law } from "../core/declarations.js";
import { root } from "../core/names.js";
import { CompileError, compile } from "../ir/compile.js";
import type { Func } from "../ir/expressions.js";
import type { Host } from "../program/host.js";
import type { Program } from "../program/program.js";
import { foreignMain, mainWithParameters, noMain, unprintableMain } from "../report/building.js";
import type { Layout } from "./code.js";
import type { CompileOptions } from "./entry.js";
import { type Script, scriptAt } from "./foreign.js";
import { link } from "./project.js";
import { ResultPrinter, Unprintable } from "./result.js";
import { writeFunctionBody } from "./script.js";

export type Main = Readonly<{
  /** The body of a function that takes the `imports`, loaded, as its parameter `$`, and returns `{ main }`. */
  code: Layout;
  /** Each is a part of the runtime, such as `bendts/runtime/core`, or a foreign script. */
  imports: readonly (string | Script)[];
  /** The text of `main`'s value. Absent if that is an action. */
  print: ((value: unknown) => string) | undefined;
}>;

function findMain({ book, entry }: Program): Def | Law {
  const main = book.global(root.name("main"));
  if (main === undefined || main.kind === "datatype") throw new CompileError(noMain(entry.source));
  const body = book.body(main.name);
  if (body?.foreign.length) throw new CompileError(foreignMain(main));
  if (body?.arity) throw new CompileError(mainWithParameters(main));
  return main;
}

/** May throw a `CompileError`, and so may its `print`. */
export function compileMain(program: Program, host: Host, options: CompileOptions = {}): Main {
  const main = findMain(program);
  const ir = compile(program, [main], options);
  const func = ir.roots.get(main) as Func;
  const exports = [{ name: "main", func, checks: new Map(), comment: [] }];
  const entry = { program, functions: ir.functions, exports, unions: [], warnings: [] };
  const linked = link([entry], { host, isTyped: false, isOneModule: true });
  const [module] = linked.modules;
  const imports = module.imports.map(({ from }) => scriptAt(linked, from) ?? from);
  const code = writeFunctionBody(module);
  if (func.result.kind === "io") return { code, imports, print: undefined };

  const type = program.kernel.evaluator().delay(main.type, undefined);
  const printer = new ResultPrinter(program, ir.representations, main.span);
  const refusingTheRest = <Result>(work: () => Result): Result => {
    try {
      return work();
    } catch (error) {
      throw error instanceof Unprintable ? new CompileError(unprintableMain(main, error.message)) : error;
    }
  };
  refusingTheRest(() => printer.shapeOf(type));
  return { code, imports, print: (value) => refusingTheRest(() => printer.print(value, type)) };
}
