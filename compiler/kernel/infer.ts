// Inference, `t ⇒ T`. Each rule stands under its id. `live` is the mode: dead code uses nothing and may call anything.

import type { Parameter } from "../core/declarations.js";
import type { Binder, CallTerm, DatatypeTerm, Term, VariableTerm } from "../core/terms.js";
import { check } from "./check.js";
import { checkLiveMention, checkTemplateArgument, inferGlobal, templateCountOf } from "./globals.js";
import { bind, type Judgement } from "./judgement.js";
import { typeOfHead } from "./kinds.js";
import {
  type Context,
  DATA,
  type Environment,
  extend,
  extendAll,
  type Local,
  NOTHING,
  QUANT,
  TYPE,
  type Value,
} from "./values.js";

export function infer(j: Judgement, written: Term, context: Context, live: boolean): Value {
  const term = j.session.substitution.contract(written);
  j.observer?.enter(term, context, live, undefined);
  const type = inferEntered(j, term, context, live);
  j.observer?.leave();
  return type;
}

/** For a term that is contracted, and that the observer has entered. */
export function inferEntered(j: Judgement, term: Term, context: Context, live: boolean): Value {
  j.evaluator.budget.spend();
  const type = inferForm(j, term, context, live);
  j.observer?.inferred(type);
  return type;
}

function inferForm(j: Judgement, term: Term, context: Context, live: boolean): Value {
  switch (term.kind) {
    case "variable":
      return inferVariable(j, term, context, live);
    case "global": {
      const type = inferGlobal(j, term, context);
      if (live) checkLiveMention(j, term, term, NOTHING, context);
      return type;
    }
    case "call":
      return inferCall(j, term, context, live);
    case "datatype":
      return inferDatatype(j, term, context, live);
    // `infer.quant`
    case "grade":
      return QUANT;
    case "meet":
      check(j, term.left, QUANT, context, live);
      check(j, term.right, QUANT, context, live);
      return QUANT;
    // `infer.kind`
    case "quant":
      return TYPE;
    case "kind":
      check(j, term.grade, QUANT, context, false);
      return TYPE;
    // `infer.function`
    case "functionType":
      check(j, term.codomain, TYPE, checkBinder(j, term.binder, term.domain, context), false);
      return TYPE;
    // `infer.equation`
    case "equation": {
      const type = checkType(j, term.type, context);
      check(j, term.left, type, context, false);
      check(j, term.right, type, context, false);
      return DATA;
    }
    // `infer.annotation`
    case "annotation": {
      const type = checkType(j, term.type, context);
      check(j, term.term, type, context, live);
      return type;
    }
    case "strayMark":
      return j.reject(term, context, { code: "stray-mark", name: term.name });
    // `infer.none`
    default:
      return j.reject(term, context, { code: "cannot-infer" });
  }
}

/** `T ⇐ Type`, dead, and then `T` as a value. */
export function checkType(j: Judgement, term: Term, context: Context): Value {
  check(j, term, TYPE, context, false);
  return j.evaluator.evaluate(term, context);
}

/** Checks the type of a parameter, and binds it. `kind.reusable`: a `+` needs that type to be `Data`. */
export function checkBinder(j: Judgement, binder: Binder, domain: Term, context: Context): Local {
  const type = checkType(j, domain, context);
  if (binder.quantity === "reusable") requireReusable(j, binder, type, domain, context);
  return bind(context, binder, binder.quantity, type);
}

/** `kind.reusable`, for a type that has already been checked against `Type`. */
export function requireReusable(j: Judgement, binder: Binder, type: Value, term: Term, context: Context): void {
  if (j.unsafe) return;
  const kind = typeOfHead(j.evaluator, type);
  if (kind !== undefined && j.conversion.fits(kind, DATA)) return;
  j.reject(term, context, { code: "not-reusable", binder, type }, binder.span);
}

/** `infer.variable`, and `usage.once` for this occurrence. */
function inferVariable(j: Judgement, term: VariableTerm, context: Context, live: boolean): Value {
  let local = context;
  for (let steps = term.index; steps > 0; steps--) local = local?.parent;
  if (local === undefined) throw new Error("a variable is out of scope");
  if (local.isTemplate) return local.type;
  if (local.level < j.barrier) j.reject(term, context, { code: "template-local", local });
  if (!live || local.quantity === "reusable") return local.type;
  if (local.quantity === "erased") j.reject(term, context, { code: "erased-use", local });
  if (local.usedAt !== undefined) j.reject(term, context, { code: "used-twice", local, firstUse: local.usedAt });
  j.usage.add(local, term.span);
  return local.type;
}

/** `infer.apply`, for each argument in turn. An argument counts once, whatever receives it (`usage.unscaled`). */
function inferCall(j: Judgement, term: CallTerm, context: Context, live: boolean): Value {
  const { callee, args } = term;
  const isLiveGlobal = live && callee.kind === "global";
  let type: Value;
  if (isLiveGlobal) {
    // The mention is judged below, together with its arguments.
    j.observer?.enter(callee, context, live, undefined);
    type = inferGlobal(j, callee, context);
    j.observer?.inferred(type);
    j.observer?.leave();
  } else {
    type = infer(j, callee, context, live);
  }
  const templateCount = isLiveGlobal ? templateCountOf(j.evaluator.definitions.get(callee.name)) : 0;
  for (let index = 0; index < args.length; index++) {
    const shape = j.evaluator.whnf(type);
    if (shape.kind !== "functionType") j.reject(term, context, { code: "not-a-function", type, applied: index });
    if (index < templateCount) checkTemplateArgument(j, args[index], shape.domain, context);
    else check(j, args[index], shape.domain, context, live && shape.binder.quantity !== "erased");
    type = shape.codomain(j.evaluator.delay(args[index], context));
  }
  if (isLiveGlobal) checkLiveMention(j, term, callee, args, context);
  return type;
}

/** `infer.datatype` */
function inferDatatype(j: Judgement, term: DatatypeTerm, context: Context, live: boolean): Value {
  const { name, args } = term;
  const { declaration } = j.mention(name);
  if (declaration === undefined) j.reject(term, context, { code: "unknown-name", name });
  if (declaration.kind !== "datatype") j.reject(term, context, { code: "def-as-datatype", name });
  const expected = declaration.parameters.length;
  if (args.length !== expected)
    j.reject(term, context, { code: "type-argument-count", name, expected, found: args.length });
  return j.evaluator.evaluate(
    declaration.sort,
    checkArguments(j, args, declaration.parameters, NOTHING, context, live),
  );
}

/** Checks `args` in order against `parameters`, whose types also see the values `before`. Gives all those values. */
export function checkArguments(
  j: Judgement,
  args: readonly Term[],
  parameters: readonly Parameter[],
  before: readonly Value[],
  context: Context,
  live: boolean,
): Environment {
  let values = extendAll(undefined, before);
  for (let index = 0; index < args.length; index++) {
    const { binder, type } = parameters[index];
    check(j, args[index], j.evaluator.evaluate(type, values), context, live && binder.quantity !== "erased");
    values = extend(values, j.evaluator.delay(args[index], context));
  }
  return values;
}
