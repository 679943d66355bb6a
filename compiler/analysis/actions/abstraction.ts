// Finding a value inside a term, to put something else in its place: the `_` of a motive, or a lambda's variable.

import type { Term } from "../../core/terms.js";
import { mapSubterms } from "../../core/traverse.js";
import type { Value } from "../../kernel/values.js";
import type { View } from "../../report/view.js";

export const MOST_UNFOLDINGS = 4;
const MOST_COMPARISONS = 2000;

export type Abstraction = Readonly<{
  target: Value;
  /** How many calls and lets, one inside another, may be unfolded to bring an occurrence to light. */
  unfoldings: number;
  /** `view` is that of the occurrence. */
  replace: (occurrence: Term, view: View) => Term;
  /** Subterms to leave alone. */
  spared?: ReadonlySet<Term>;
}>;

/** `whole` with each subterm that equals the target replaced, if it has any. */
export function abstract(outer: View, whole: Term, how: Abstraction): Term | undefined {
  let comparisons = 0;
  const mark = (view: View, term: Term, unfoldings: number): Term | undefined => {
    if (comparisons++ > MOST_COMPARISONS || how.spared?.has(term)) return undefined;
    const value = view.evaluate(term);
    if (view.equal(value, how.target)) return how.replace(term, view);
    let isMarked = false;
    const rebuilt = mapSubterms(term, (subterm, passed) => {
      if (term.kind === "call" && subterm === term.callee) return subterm;
      const marked = mark(passed > 0 && "binder" in term ? view.under(term.binder) : view, subterm, unfoldings);
      isMarked ||= marked !== undefined;
      return marked ?? subterm;
    });
    if (isMarked) return rebuilt;
    if (unfoldings === 0 || (term.kind !== "call" && value.kind !== "annotated")) return undefined;
    const head = value.kind === "annotated" ? value.value : view.whnf(value);
    const unfolded = head && view.folded(head);
    return unfolded && view.print(unfolded) !== view.print(term) ? mark(view, unfolded, unfoldings - 1) : undefined;
  };
  return mark(outer, whole, how.unfoldings);
}

/** A function that gives `result` for `argument`, if `result` has it as a part. */
export function functionFrom(view: View, argument: Value, result: Value): Term | undefined {
  const span = view.folded(argument)?.span;
  if (span === undefined) return undefined;
  let name = "x";
  for (let count = 2; view.names.includes(name); count++) name = `x${count}`;
  const binder = { name, quantity: "affine", span } as const;
  const inner = view.under(binder);
  const replace = (_: Term, at: View): Term => ({
    kind: "variable",
    index: at.names.length - inner.names.length,
    span,
  });
  const whole = inner.folded(result);
  const body = whole && abstract(inner, whole, { target: argument, unfoldings: MOST_UNFOLDINGS, replace });
  return body && { kind: "lambda", binder, body, span };
}
