// What the boundary needs to know about the code behind it, so that it converts only what may need converting.

import { codeWidth } from "../../../runtime/core/characters.js";
import { TENSOR_PACKAGE } from "../../ir/erase/representations.js";
import type { Expression, Func } from "../../ir/expressions.js";
import { isBuffer } from "../../ir/mentions.js";
import { walk } from "../../ir/traverse.js";
import type { Program } from "../../program/program.js";
import type { Hazards } from "./crossing.js";

export type Survey = Readonly<{
  hazards: Hazards;
  /** The functions that some function calls. */
  called: ReadonlySet<Func>;
  /** The functions that may make buffers. */
  usingBuffers: ReadonlySet<Func>;
}>;

/** Generic code makes a plain array, which may turn out to hold numbers. So may a foreign script. */
function makesPlainArray(node: Expression): boolean {
  if (node.kind !== "operation") return false;
  const { form, typeParameters, result } = node.primitive;
  const element = typeParameters.length > 0 && result.kind === "array" ? node.typeArguments[0]?.kind : "f32";
  return form.kind === "foreign" || element === "parameter" || element === "unknown";
}

/** A character whose code is not a Unicode scalar value. */
function makesOddCharacter(node: Expression): boolean {
  if (node.kind === "operation") return node.primitive.name === "Char.from_u32";
  if (node.kind !== "literal" || (node.type.kind !== "char" && node.type.kind !== "string")) return false;
  return [node.value as number | number[]].flat().some((code) => codeWidth(code) > 2);
}

export function survey({ modules }: Program, functions: readonly Func[]): Survey {
  const callers = new Map<Func, Func[]>();
  const usingBuffers = new Set<Func>();
  const buffers = modules.some((module) => module.package === TENSOR_PACKAGE);
  const hazards = { plainArrays: false, oddCharacters: false, buffers };
  for (const func of functions) {
    walk(func.body, (node) => {
      if (node.kind === "call" && callers.get(node.callee)?.push(func) === undefined) callers.set(node.callee, [func]);
      if (node.kind === "operation" && isBuffer(node.primitive.result)) usingBuffers.add(func);
      hazards.plainArrays ||= makesPlainArray(node);
      hazards.oddCharacters ||= makesOddCharacter(node);
    });
  }
  for (const func of usingBuffers) for (const caller of callers.get(func) ?? []) usingBuffers.add(caller);
  return { hazards, called: new Set(callers.keys()), usingBuffers };
}
