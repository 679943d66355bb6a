// `kind.as-written`: the kind of a type that has already been checked, read off its head before any unfolding.

import type { Evaluator } from "./evaluator.js";
import { apply, DATA, extendAll, TYPE, type Value } from "./values.js";

/** What `value` infers as it is written, if it has a form that can be, or lead to, a type. */
export function typeOfHead(evaluator: Evaluator, value: Value): Value | undefined {
  const written = evaluator.asWritten(value);
  switch (written.kind) {
    case "variable":
    case "annotated":
      return written.type;
    case "thunk":
      return typeOfHead(evaluator, evaluator.open(written));
    case "application":
      return resultType(evaluator, typeOfHead(evaluator, written.head), written.args);
    case "call": {
      const { declaration } = written.definition;
      if (declaration === undefined) return undefined;
      const declared = declaration.kind === "datatype" ? declaration.sort : declaration.type;
      if (declaration.kind === "datatype" && declaration.parameters.length > 0) return undefined;
      return resultType(evaluator, evaluator.evaluate(declared, undefined), written.args);
    }
    case "datatype": {
      const declaration = evaluator.definitions.get(written.name).declaration;
      if (declaration?.kind !== "datatype" || declaration.parameters.length !== written.args.length) return undefined;
      return evaluator.evaluate(declaration.sort, extendAll(undefined, written.args));
    }
    case "rewrite": {
      const evidenceType = typeOfHead(evaluator, written.evidence);
      const equation = evidenceType && evaluator.whnf(evidenceType);
      if (equation?.kind !== "equation") return undefined;
      return apply(evaluator.evaluate(written.term.motive, written.environment), [equation.right, written.evidence]);
    }
    case "equation":
    case "hole":
      return DATA;
    case "functionType":
    case "kind":
    case "quant":
      return TYPE;
    default:
      return undefined;
  }
}

function resultType(evaluator: Evaluator, functionType: Value | undefined, args: readonly Value[]): Value | undefined {
  let type = functionType;
  for (const argument of args) {
    const shape = type && evaluator.whnf(type);
    type = shape?.kind === "functionType" ? shape.codomain(argument) : undefined;
  }
  return type;
}
