// Affine code hands back what it was lent: a lookup gives the map with its answer, and a reader the array.
// Where one half of the returned pair is always a parameter, a worker returns the other half alone, and the function
// becomes a wrapper that callers inline. A walk that rebuilt the structure on its way back is then a plain loop.

import { Builder } from "../builder.js";
import { equalType } from "../equality.js";
import {
  type Construct,
  derive,
  type Expression,
  type Func,
  isControl,
  newVariable,
  type Variable,
} from "../expressions.js";
import type { Summaries } from "../simplify/summaries.js";
import { copyBody, mapResults, mapTails, resultsOf } from "../traverse.js";
import { fieldTypes, type Variant } from "../types.js";

/** The field of the result that is always the parameter at `index`. */
type Echo = Readonly<{ pair: Construct; field: number; index: number }>;

/** `simplify` takes a function to a fixed point, and `optimise` finishes it. Gives whether there was an echo. */
export function splitEcho(
  func: Func,
  summaries: Summaries,
  simplify: (func: Func) => void,
  optimise: (func: Func) => void,
): boolean {
  const original = func.body;
  for (const echo of candidates(func)) {
    const { pair, field, index } = echo;
    const worker = derive(func, "answer", {
      ...copyBody(func.parameters, original),
      result: fieldTypes(pair.variant, pair.type)[1 - field],
    });
    const build = new Builder(func.span);
    const answer = newVariable("", worker.result);
    const args = [answer, answer].with(field, func.parameters[index]);
    // The worker's recursive calls go through the wrapper, so the echo is assumed of them: an induction.
    func.body = build.let(answer, build.call(worker, func.parameters), { ...pair, args });
    summaries.update(worker, true);
    summaries.update(func, false);
    simplify(worker);
    if (alwaysEchoes(worker.body, echo, worker.parameters[index], undefined)) {
      worker.body = mapResults(worker.body, (result) => (result as Construct).args[1 - field]);
      optimise(worker);
      summaries.update(func, false);
      return true;
    }
  }
  func.body = original;
  return false;
}

function mayBe(value: Expression, parameter: Variable): boolean {
  return value === parameter || (value.kind === "construct" && equalType(value.type, parameter.type));
}

/** For each field, the first parameter that some path returns there. */
function candidates({ body, parameters, result }: Func): Echo[] {
  if (result.kind !== "data" || result.union.variants.length !== 1 || result.union.variants[0].fields.length !== 2)
    return [];
  const pairs = resultsOf(body).filter(
    (pair): pair is Construct => pair.kind === "construct" && equalType(pair.type, result),
  );
  return [0, 1].flatMap((field) => {
    const indices = pairs.map(({ args }) => parameters.findIndex((parameter) => mayBe(args[field], parameter)));
    const at = indices.findIndex((index) => index >= 0);
    return at < 0 ? [] : [{ pair: pairs[at], field, index: indices[at] }];
  });
}

/** `known` is the parameter's constructor on this path. If that has no fields, the constructor is the parameter. */
function alwaysEchoes(node: Expression, echo: Echo, parameter: Variable, known: Variant | undefined): boolean {
  if (node.kind === "match" && node.scrutinee === parameter) {
    const inArms = node.arms.every(({ variant, body }) => alwaysEchoes(body, echo, parameter, variant));
    return inArms && (node.otherwise === undefined || alwaysEchoes(node.otherwise, echo, parameter, known));
  }
  if (isControl(node)) {
    let holds = true;
    mapTails(node, (tail) => {
      holds &&= alwaysEchoes(tail, echo, parameter, known);
      return tail;
    });
    return holds;
  }
  if (node.kind !== "construct" || node.variant !== echo.pair.variant) return false;
  const given = node.args[echo.field];
  return given === parameter || (given.kind === "construct" && given.variant === known);
}
