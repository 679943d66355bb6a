// A function of the IR as a `function` declaration.

import type { Expression, Func, Variable } from "../ir/expressions.js";
import { printExpression } from "./body/expressions.js";
import { Frame } from "./body/frame.js";
import { printBody } from "./body/statements.js";
import { isTagCheck } from "./boundary/glue.js";
import { from } from "./code.js";
import type { Linker } from "./linker.js";
import type { FunctionDeclaration } from "./module.js";
import { typeText } from "./types.js";

/** Called for all functions before any is declared, since a parameter gives a long type a better name than a result. */
export function nameParameterTypes(linker: Linker, { parameters }: Func): void {
  for (const { name, type } of parameters) typeText(type, { linker, parameters: new Map() }, name);
}

/** `checks` holds, for a parameter of an export, the value that takes its place before the body runs. */
export function declareFunction(
  linker: Linker,
  func: Func,
  comment: readonly string[],
  checks: ReadonlyMap<Variable, Expression> = new Map(),
): FunctionDeclaration {
  const name = linker.func(func);
  const frame = new Frame(func, linker, [...checks.values()]);
  const parameters = func.parameters.map((parameter) => {
    const isSilent = frame.usesOf(parameter) > 0 || checks.has(parameter) || parameter.name.startsWith("_");
    return {
      name: frame.declare(parameter, isSilent ? parameter.name : `_${parameter.name || "unused"}`),
      type: frame.isTyped ? typeText(parameter.type, frame) : undefined,
    };
  });
  const prelude = [...checks].map(([parameter, check]) => {
    const isKept = frame.usesOf(parameter) > 0 && !isTagCheck(check);
    const target = isKept ? [frame.read(parameter).code, " = "] : "";
    return from(func.span, [target, printExpression(frame, check, parameter.type).code, ";"]);
  });
  const result = frame.isTyped ? typeText(func.result, frame, `${func.declaration.name.text}.result`) : undefined;
  return {
    kind: "function",
    name,
    isExported: false,
    comment,
    span: func.span,
    isGenerator: func.isGenerator,
    typeParameters: frame.isTyped ? [...frame.parameters.values()] : [],
    parameters,
    returnType: func.isGenerator && result !== undefined ? `Generator<unknown, ${result}, unknown>` : result,
    statements: [...prelude, ...printBody(frame, func.body, func.result, func.parameters)],
  };
}
