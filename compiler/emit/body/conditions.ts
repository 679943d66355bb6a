// Tests, written the way round that reads best: `count !== 0` rather than `!(count === 0)`.

import type { Expression, Variable } from "../../ir/expressions.js";
import { BOOL } from "../../ir/types.js";
import { from } from "../code.js";
import { printExpression } from "./expressions.js";
import type { Frame } from "./frame.js";
import { printInfix } from "./operations.js";
import { type Printed, prefixed } from "./syntax.js";

const OPPOSITES: Readonly<Record<string, string>> = {
  "===": "!==",
  "!==": "===",
  "<": ">=",
  "<=": ">",
  ">": "<=",
  ">=": "<",
};

function operatorOf(expression: Expression): string | undefined {
  return expression.kind === "operation" && "operator" in expression.primitive.form
    ? expression.primitive.form.operator
    : undefined;
}

/** The test that `condition` is true, or, unless `holds`, that it is false. */
export function printTest(frame: Frame, condition: Expression, holds: boolean): Printed {
  const operator = operatorOf(condition);
  if (condition.kind === "operation" && operator === "!") return printTest(frame, condition.args[0], !holds);
  if (holds) return printExpression(frame, condition, BOOL);
  if (condition.kind === "operation" && operator !== undefined && operator in OPPOSITES) {
    // With NaN about, `a >= b` is not the opposite of `a < b`.
    if (operator.endsWith("==") || condition.primitive.parameters[0].type.kind !== "f32") {
      const { code, precedence } = printInfix(frame, condition, OPPOSITES[operator]);
      return { code: from(condition.span, code), precedence };
    }
  }
  return prefixed("!", printExpression(frame, condition, BOOL));
}

/** The variables to which `tsc` gives a literal's type, once it knows whether `condition` holds. */
export function narrowedBy(condition: Expression, holds: boolean): Variable[] {
  if (condition.kind === "variable") return [condition];
  if (condition.kind === "if") {
    const tests = [condition.condition, condition.yes, condition.no];
    return tests.flatMap((test) => [...narrowedBy(test, true), ...narrowedBy(test, false)]);
  }
  if (condition.kind !== "operation") return [];
  const operator = operatorOf(condition);
  if (operator === "!") return narrowedBy(condition.args[0], !holds);
  if (operator === "&&" || operator === "||") return condition.args.flatMap((arg) => narrowedBy(arg, holds));
  if (operator !== (holds ? "===" : "!==")) return [];
  return condition.args.filter((arg) => arg.kind === "variable");
}
