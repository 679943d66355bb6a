// An entry file, compiled: the functions that it needs, and what it exports.

import type { Def, Law } from "../core/declarations.js";
import { calleesOf, reachable } from "../ir/call-graph.js";
import { type CompileOptions, compile, exportsOf } from "../ir/compile.js";
import type { Expression, Func, Variable } from "../ir/expressions.js";
import type { Union } from "../ir/types.js";
import type { Program } from "../program/program.js";
import { unknownShape } from "../report/building.js";
import type { Diagnostic } from "../source/diagnostic.js";
import { writeExports } from "./boundary/exports.js";
import { publicUnion } from "./boundary/public-types.js";
import { Sizes } from "./boundary/sizes.js";

export type { CompileOptions };

export type Export = Readonly<{
  name: string;
  func: Func;
  /** For a parameter of `func`, the value that takes its place before the body runs. */
  checks: ReadonlyMap<Variable, Expression>;
  comment: readonly string[];
}>;

export type Entry = Readonly<{
  program: Program;
  /** Those of the exports included. */
  functions: readonly Func[];
  exports: readonly Export[];
  /** The datatypes that the entry file declares. */
  unions: readonly Union[];
  warnings: readonly Diagnostic[];
}>;

/** `extra` holds the defs that compute sizes for the boundary, which come to light only once it is written. */
export function compileEntry(program: Program, options: CompileOptions, extra: readonly (Def | Law)[] = []): Entry {
  const declarations = exportsOf(program);
  const ir = compile(program, [...declarations, ...extra], options);
  const { representations } = ir;
  const sizes = new Sizes(program.kernel.evaluator(), representations, ir.roots);
  const exports = writeExports(program, ir, sizes, declarations);
  const checkers = exports.flatMap(({ func, checks }) =>
    [...checks.values()].flatMap((body) => calleesOf({ ...func, body })),
  );
  const functions = reachable([...exports.map(({ func }) => func), ...checkers]);
  const missing = functions.filter((func) => sizes.missing.has(func)).map(({ declaration }) => declaration);
  if (missing.length > 0) return compileEntry(program, options, [...new Set([...extra, ...missing])]);
  const unions = program.entry.declarations.flatMap(({ kind, name }) => {
    const representation = kind === "datatype" ? representations.of(name) : undefined;
    return representation?.kind === "union" ? [publicUnion(representation.union)] : [];
  });
  const warnings = exports.filter(({ losesShape }) => losesShape).map(({ declaration }) => unknownShape(declaration));
  return { program, functions, exports, unions, warnings };
}
