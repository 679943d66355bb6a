// Checking declarations: a signature first, and then a body against it.

import type { Body, Datatype, Def, Global, Law } from "../core/declarations.js";
import { root } from "../core/names.js";
import type { Binder, Term } from "../core/terms.js";
import { check } from "./check.js";
import { checkBinder, checkType } from "./infer.js";
import { bind, type Judgement } from "./judgement.js";
import { type Context, DATA, type Kind, TYPE, variable } from "./values.js";

export function checkSignature(j: Judgement, declaration: Global): void {
  if (declaration.kind === "datatype") checkDatatype(j, declaration);
  else checkType(j, declaration.type, undefined);
}

/** `def.check`, once the type of `claim` has been checked. A body without a tree has had its error in lowering. */
export function checkBody(j: Judgement, claim: Def | Law, body: Body): void {
  if (body.foreign.length > 0) checkForeignType(j, claim.type);
  if (body.tree === undefined) return;
  checkTemplateNames(j, body.tree, claim.templateCount);
  check(j, body.tree, j.evaluator.evaluate(claim.type, undefined), undefined, true, body.arity);
}

/** `data.signature` and `data.fields` */
function checkDatatype(j: Judgement, { parameters, sort, constructors }: Datatype): void {
  let scope: Context;
  for (const { binder, type } of parameters) scope = checkBinder(j, binder, type, scope);
  const kind = finalKind(j, sort, scope);
  for (const { fields } of constructors) {
    let context = scope;
    for (const { binder, type } of fields) {
      const required = binder.quantity === "erased" ? TYPE : binder.quantity === "reusable" ? DATA : kind;
      check(j, type, required, context, false);
      context = bind(context, binder, binder.quantity, j.evaluator.evaluate(type, context));
    }
  }
}

/** The kind that `sort` reduces to, or that it ends in if it is a function type. */
function finalKind(j: Judgement, sort: Term, context: Context): Kind {
  const found = checkType(j, sort, context);
  let shape = j.evaluator.whnf(found);
  while (shape.kind === "functionType") shape = j.evaluator.whnf(shape.codomain(variable(shape.binder, -1)));
  return shape.kind === "kind" ? shape : j.reject(sort, context, { code: "not-a-kind", found });
}

/** `foreign.type` */
function checkForeignType(j: Judgement, type: Term): void {
  let result = j.session.substitution.contract(type);
  while (result.kind === "functionType" || result.kind === "annotation") {
    result = j.session.substitution.contract(result.kind === "functionType" ? result.codomain : result.term);
  }
  const head = result.kind === "call" && result.callee.kind === "global" ? result.callee.name : undefined;
  if (head === root.name("IO") && j.evaluator.definitions.get(head).declaration?.inBase) return;
  j.reject(type, undefined, { code: "foreign-type" }, result.span);
}

/** `template.generic`: the `~` parameters need distinct names. */
function checkTemplateNames(j: Judgement, tree: Term, templateCount: number): void {
  const seen: Binder[] = [];
  for (let term = tree; seen.length < templateCount && term.kind === "lambda"; term = term.body) {
    const { binder } = term;
    if (seen.some(({ name }) => name === binder.name))
      j.reject(tree, undefined, { code: "template-names", binder }, binder.span);
    seen.push(binder);
  }
}
