// The open binders of a body: those whose lambda has not been emitted yet.

import type { Binder, Term } from "../core/terms.js";
import type { Context, Variable } from "./context.js";
import type { Closure } from "./problems.js";

/** A list that the branches of a case tree can share. */
export type List<Item> = Readonly<{ head: Item; tail: List<Item> }> | undefined;

export type Open = List<Variable>;

export function prepend<Item>(items: readonly Item[], rest: List<Item>): List<Item> {
  let list = rest;
  for (let index = items.length - 1; index >= 0; index--) list = { head: items[index], tail: list };
  return list;
}

/** The part of `open` that starts with `variable`. */
export function openFrom(open: Open, variable: Variable): Open {
  let rest = open;
  while (rest !== undefined && rest.head !== variable) rest = rest.tail;
  return rest;
}

const none: readonly Binder[] = [];

/** Closes the binders of `open` that come before `rest`. Pass the result to `underLambdas`. */
export function close(context: Context, open: Open, rest: Open, closure: Closure | undefined): readonly Binder[] {
  if (open === rest) return none;
  const binders: Binder[] = [];
  for (let at = open; at !== undefined && at !== rest; at = at.tail) {
    const variable = at.head;
    if (variable.origin === "let") continue; // Its let has bound it already.
    variable.level = context.depth++;
    variable.closure = closure;
    binders.push(binderOf(variable));
  }
  return binders;
}

export function underLambdas(context: Context, binders: readonly Binder[], inner: Term): Term {
  let body = inner;
  for (let index = binders.length - 1; index >= 0; index--) {
    body = { kind: "lambda", span: binders[index].span, binder: binders[index], body };
  }
  context.depth -= binders.length;
  return body;
}

function binderOf({ name, marked, span }: Variable): Binder {
  return { name, quantity: marked ? "reusable" : "affine", span };
}
