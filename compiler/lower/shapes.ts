// The shape of a term after expansion (`gram.group`), where a name or a binder is required.

import type { Binder } from "../core/terms.js";
import type * as Surface from "../syntax/tree.js";
import { unwrap, wrapped } from "../syntax/tree.js";
import type { Context } from "./context.js";
import { fail, type LowerProblem } from "./problems.js";
import { lowerTerm } from "./terms.js";

/** `term` without its wrappers. The types in those are resolved, as all text is, and dropped. */
export function peel(context: Context, term: Surface.Term): Surface.Term {
  let inner = term;
  for (let next = wrapped(inner); next !== undefined; next = wrapped(inner)) {
    const type = inner.kind === "group" ? inner.type : undefined;
    if (type !== undefined) context.dropping(() => lowerTerm(context, type));
    inner = next;
  }
  return inner;
}

/** `term` as the binder `x` or `+x`, if it is one. */
export function asBinder(context: Context, term: Surface.Term): Binder | undefined {
  if (term.kind === "name" && !term.text.includes(".")) return context.binder(term, "affine");
  let inner = term;
  let isMarked = false;
  let isCalled = false;
  while (inner.kind !== "name") {
    const next = inner.kind === "plus" ? inner.term : wrapped(inner);
    if (next === undefined) return undefined;
    isMarked ||= inner.kind === "plus";
    isCalled ||= inner.kind === "call";
    inner = next;
  }
  if ((isCalled || inner.text.includes(".")) && !context.variableNamed(inner.text)) return undefined; // name.local
  const binder = context.binder(inner, isMarked ? "reusable" : "affine");
  const { globals } = context;
  if (isMarked && globals.datatype(globals.find("global", inner.text, binder.span))) return undefined; // sugar.plus
  for (let rest = peel(context, term); rest.kind === "plus"; ) rest = peel(context, rest.term);
  return binder;
}

type BinderPlace = Extract<LowerProblem, { code: "not-a-binder" }>["place"];

export function requireBinder(context: Context, term: Surface.Term, place: BinderPlace): Binder {
  return asBinder(context, term) ?? fail({ code: "not-a-binder", span: context.span(term), place });
}

/** The name at the head of `D`, `D(..)`, `D<..>` or `+D<..>`. */
export function headName(type: Surface.Term): Surface.Name | undefined {
  const inner = unwrap(type);
  if (inner.kind === "call") return headName(inner.callee);
  if (inner.kind === "typeApplication") return headName(inner.head);
  if (inner.kind === "plus") return headName(inner.term);
  return inner.kind === "name" ? inner : undefined;
}
