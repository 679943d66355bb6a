// Checking, `t ⇐ T`. Each rule stands under its id; those for matchers are in matchers.ts.

import { root } from "../core/names.js";
import type { Binder, ConstructorTerm, LambdaTerm, LetTerm, RewriteTerm, Term } from "../core/terms.js";
import { checkArguments, infer, inferEntered, requireReusable } from "./infer.js";
import { bind, define, type Judgement } from "./judgement.js";
import { type LiteralTerm, openLiteral } from "./literals.js";
import { checkMatcher, constructorOf, isTemplateColumn } from "./matchers.js";
import { apply, type Context, type Equation, REFL, TYPE, type Value } from "./values.js";

const LITERAL_TYPES = {
  nat: root.name("Nat"),
  u32: root.name("U32"),
  f32: root.name("F32"),
  string: root.name("String"),
};

/** In a def's tree, `open` counts the columns that no lambda or matcher has taken yet. Anywhere else it is 0. */
export function check(j: Judgement, written: Term, goal: Value, context: Context, live: boolean, open = 0): void {
  j.evaluator.budget.spend();
  const term = j.session.substitution.contract(written);
  const { kind } = term;
  if (kind === "nat" || kind === "u32" || kind === "f32" || kind === "string") {
    checkLiteral(j, term, goal, context, live);
    return;
  }
  j.observer?.enter(term, context, live, goal);
  switch (kind) {
    case "lambda":
      checkLambda(j, term, goal, context, live, open);
      break;
    case "matcher":
    case "emptyMatcher":
      checkMatcher(j, term, goal, context, live, open);
      break;
    case "constructor":
      checkConstructor(j, term, goal, context, live);
      break;
    case "let":
      checkLet(j, term, goal, context, live);
      break;
    case "refl":
      checkRefl(j, term, goal, context);
      break;
    case "rewrite":
      checkRewrite(j, term, goal, context, live);
      break;
    // `check.hole`
    case "hole":
      if (term.name !== "TODO") j.problems.push(j.problem(term, context, { code: "hole", name: term.name, goal }));
      break;
    // `check.infer`
    default: {
      const found = inferEntered(j, term, context, live);
      if (!j.conversion.fits(found, goal)) j.reject(term, context, { code: "type-mismatch", expected: goal, found });
    }
  }
  j.observer?.leave();
}

/** `check.lambda` */
function checkLambda(j: Judgement, term: LambdaTerm, goal: Value, context: Context, live: boolean, open: number): void {
  const type = j.evaluator.whnf(goal);
  if (type.kind !== "functionType") j.reject(term, context, { code: "wrong-form", expected: goal });
  const { binder } = term;
  const { quantity } = type.binder;
  const isPromoted = quantity === "affine" && binder.quantity === "reusable";
  if (isPromoted) requireReusable(j, binder, type.domain, term, context);
  const local = bind(context, binder, isPromoted ? "reusable" : quantity, type.domain, isTemplateColumn(j, open));
  if (open > 0) j.path.push({ binder, quantity, variable: local.value, name: undefined, fieldCount: 0 });
  check(j, term.body, type.codomain(local.value), local, live, Math.max(open - 1, 0));
  if (open > 0) j.path.pop();
}

/** `check.let` */
function checkLet(j: Judgement, term: LetTerm, goal: Value, context: Context, live: boolean): void {
  let inner = context;
  term.binders.forEach((binder, index) => {
    const value = term.values[index];
    const type = infer(j, value, context, live && binder.quantity !== "erased");
    if (binder.quantity === "reusable") requireReusable(j, binder, type, term, context);
    inner = define(inner, binder, type, j.evaluator.delay(value, context));
  });
  check(j, term.body, goal, inner, live);
}

/** `check.constructor` */
function checkConstructor(j: Judgement, term: ConstructorTerm, goal: Value, context: Context, live: boolean): void {
  const { name, fields } = term;
  const type = j.evaluator.whnf(goal);
  if (type.kind !== "datatype") {
    const isKnown = j.evaluator.definitions.book.constructorNamed(name) !== undefined;
    j.reject(
      term,
      context,
      isKnown ? { code: "wrong-form", expected: goal } : { code: "unknown-constructor", name, expected: goal },
    );
  }
  const declared = constructorOf(j, term, type, context);
  if (fields.length !== declared.fields.length) {
    j.reject(term, context, { code: "field-count", declared, found: fields.length });
  }
  checkArguments(j, fields, declared.fields, type.args, context, live);
}

/** `check.literal` */
function checkLiteral(j: Judgement, term: LiteralTerm, goal: Value, context: Context, live: boolean): void {
  const { definitions } = j.evaluator;
  const type = j.evaluator.whnf(goal);
  const isOwnType = type.kind === "datatype" && type.name === LITERAL_TYPES[term.kind] && type.excluded.length === 0;
  if (!isOwnType || !definitions.get(type.name).declaration?.inBase) {
    const tree = openLiteral(term);
    if (type.kind === "datatype" && definitions.book.constructorNamed(tree.name)?.datatype === type.name) {
      check(j, tree, goal, context, live);
      return;
    }
    j.observer?.enter(term, context, live, goal);
    j.reject(term, context, { code: "wrong-form", expected: goal });
  }
  j.observer?.enter(term, context, live, goal);
  j.observer?.leave();
}

/** `check.refl` */
function checkRefl(j: Judgement, term: Term, goal: Value, context: Context): void {
  const equation = j.evaluator.whnf(goal);
  if (equation.kind !== "equation") j.reject(term, context, { code: "wrong-form", expected: goal });
  if (!j.conversion.equal(equation.left, equation.right)) j.reject(term, context, { code: "not-equal", equation });
}

/** `check.rewrite` */
function checkRewrite(j: Judgement, term: RewriteTerm, goal: Value, context: Context, live: boolean): void {
  const { evaluator } = j;
  const type = infer(j, term.evidence, context, live);
  const equation = evaluator.whnf(type);
  if (equation.kind !== "equation") j.reject(term, context, { code: "not-an-equation", type }, term.evidence.span);
  check(j, term.motive, motiveType(equation, { name: "_", quantity: "affine", span: term.span }), context, false);
  const motive = evaluator.evaluate(term.motive, context);
  const found = evaluator.asWritten(apply(motive, [equation.right, evaluator.delay(term.evidence, context)]));
  if (!j.conversion.fits(found, goal)) {
    j.reject(term, context, { code: "rewrite-mismatch", goal, found, equation }, term.motive.span);
  }
  check(j, term.body, evaluator.asWritten(apply(motive, [equation.left, REFL])), context, live);
}

/** `@x: A -> @h: {a == x : A} -> Type` */
function motiveType({ left, type }: Equation, binder: Binder): Value {
  const codomain = (right: Value): Value => {
    const domain: Value = { kind: "equation", left, right, type };
    return { kind: "functionType", binder, domain, codomain: () => TYPE };
  };
  return { kind: "functionType", binder, domain: type, codomain };
}
