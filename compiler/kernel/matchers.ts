// Checking matchers: the only place where a type is refined, and the only test of coverage.

import type { Constructor } from "../core/declarations.js";
import type { ConstructorTerm, EmptyMatcherTerm, MatcherTerm } from "../core/terms.js";
import { check } from "./check.js";
import { armType } from "./fields.js";
import type { Judgement } from "./judgement.js";
import { type Context, type Data, depthOf, type FunctionType, type Value, type Whnf } from "./values.js";

/** `check.matcher` and `check.empty`, as far as they agree. */
export function checkMatcher(
  j: Judgement,
  term: MatcherTerm | EmptyMatcherTerm,
  goal: Value,
  context: Context,
  live: boolean,
  open: number,
): void {
  const shape = j.evaluator.whnf(goal);
  if (shape.kind !== "functionType") j.reject(term, context, { code: "wrong-form", expected: goal });
  const scrutineeSpan = term.scrutinee?.span;
  if (isTemplateColumn(j, open)) j.reject(term, context, { code: "template-split" }, scrutineeSpan);
  // `check.erased-scrutinee`
  if (live && shape.binder.quantity === "erased") {
    j.reject(term, context, { code: "erased-scrutinee", binder: shape.binder }, scrutineeSpan);
  }
  const type = j.evaluator.whnf(shape.domain);
  const all = constructorsOf(j, type);
  if (type.kind !== "datatype" || all === undefined) {
    j.reject(term, context, { code: "not-matchable", type: shape.domain }, scrutineeSpan);
  }
  const left = all.length - type.excluded.length;
  if (term.kind === "matcher") checkBranches(j, term, shape, type, left === 1, context, live, open);
  else if (left > 0 && !hasContradiction(j, context)) {
    j.problems.push(j.problem(term, context, { code: "missing-cases", type, missing: notExcluded(all, type) }));
  }
}

function checkBranches(
  j: Judgement,
  term: MatcherTerm,
  goal: FunctionType,
  type: Data,
  isLast: boolean,
  context: Context,
  live: boolean,
  open: number,
): void {
  const declared = constructorOf(j, term, type, context);
  const fieldCount = declared.fields.length;
  const armStart = j.usage.beginArm();
  const { quantity } = goal.binder;
  if (open > 0) j.path.push({ binder: term.scrutinee, quantity, variable: undefined, name: term.name, fieldCount });
  check(j, term.arm, armType(j.evaluator, declared, type, goal), context, live, open > 0 ? open - 1 + fieldCount : 0);
  if (open > 0) j.path.pop();
  // `check.last-default`
  if (isLast && j.session.substitution.contract(term.otherwise).kind !== "matcher") return;
  const armUses = j.usage.endArm(armStart, depthOf(context));
  const domain: Data = { kind: "datatype", name: type.name, args: type.args, excluded: [...type.excluded, term.name] };
  const narrowed: FunctionType = { kind: "functionType", binder: goal.binder, domain, codomain: goal.codomain };
  check(j, term.otherwise, narrowed, context, live, open);
  j.usage.restore(armUses);
}

/** The constructor that `term` names, which must be one that `type` has left. */
export function constructorOf(
  j: Judgement,
  term: ConstructorTerm | MatcherTerm,
  type: Data,
  context: Context,
): Constructor {
  const { name } = term;
  const declared = j.evaluator.definitions.book.constructorNamed(name);
  if (declared === undefined) j.reject(term, context, { code: "unknown-constructor", name, expected: type });
  const { declaration } = j.mention(declared.datatype);
  const isWellFormed = declaration?.kind === "datatype" && declaration.parameters.length === type.args.length;
  if (declared.datatype !== type.name || !isWellFormed || type.excluded.includes(name)) {
    j.reject(term, context, { code: "wrong-constructor", name, type });
  }
  return declared;
}

/** Whether the next column of a def's tree is a `~` parameter (`template.generic`). */
export function isTemplateColumn(j: Judgement, open: number): boolean {
  return open > 0 && j.subject.kind === "declaration" && j.path.length < j.subject.templateCount;
}

/** All the constructors of `type`, if it is a datatype. Those that it excludes are distinct, and among them. */
function constructorsOf(j: Judgement, type: Whnf): readonly Constructor[] | undefined {
  const declaration = type.kind === "datatype" ? j.evaluator.definitions.get(type.name).declaration : undefined;
  return declaration?.kind === "datatype" ? declaration.constructors : undefined;
}

function notExcluded(constructors: readonly Constructor[], type: Data): Constructor[] {
  const excluded = new Set(type.excluded);
  return constructors.filter(({ name }) => !excluded.has(name));
}

/** `check.empty`: whether some variable that is not erased can have no value. */
function hasContradiction(j: Judgement, context: Context): boolean {
  for (let local = context; local !== undefined && local.level >= j.barrier; local = local.parent) {
    if (local.quantity === "erased") continue;
    const type = j.evaluator.whnf(local.type);
    if (type.kind === "datatype" && constructorsOf(j, type)?.length === type.excluded.length) return true;
  }
  return false;
}
