// Which globals a stretch of text names.

import type { Global } from "../core/declarations.js";
import type { Module, Program } from "../program/program.js";
import type { Span } from "../source/source.js";
import { declarationOf } from "./declared.js";
import { occurrencesIn } from "./occurrences.js";

/** Sugar included, in the order written. A constructor counts as its datatype. */
export function usesIn(program: Program, module: Module, span: Span): Global[] {
  const used = new Set<Global>();
  for (const { role, target } of occurrencesIn(program, module, span)) {
    const found = role === "refers" ? declarationOf(program, target) : undefined;
    const global = found !== undefined && "datatype" in found ? program.book.global(found.datatype) : found;
    if (global !== undefined) used.add(global);
  }
  return [...used];
}
