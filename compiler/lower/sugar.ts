// Builders for the core terms that sugar stands for.

import type { Datatype } from "../core/declarations.js";
import { literalNames, type Name } from "../core/names.js";
import { type Binder, call, type Term } from "../core/terms.js";
import type { Span } from "../source/source.js";
import { largestNumeral } from "../syntax/literals.js";
import type { Context } from "./context.js";
import { fail } from "./problems.js";

/** `kn+e` is written out as constructors up to this count (`sugar.succ`). */
export const mostSuccessors = 256;

export function global(name: Name, span: Span): Term {
  return { kind: "global", span, name, offloaded: false };
}

export function construct(name: Name, fields: readonly Term[], span: Span): Term {
  return { kind: "constructor", span, name, fields };
}

export function grade(grade: 0 | 1 | 2, span: Span): Term {
  return { kind: "grade", span, grade };
}

/** A global that the sugar at `span` introduces. */
export function sugarGlobal(context: Context, text: string, span: Span): Term {
  return global(context.globals.sugar("global", text, span), span);
}

export function sugarCall(context: Context, text: string, args: readonly Term[], span: Span): Term {
  return call(sugarGlobal(context, text, span), args, span);
}

/** `sugar.exists` */
export function exists(context: Context, binder: Binder, domain: Term, body: Term, span: Span): Term {
  return sugarCall(context, "Exists", [domain, { kind: "lambda", span, binder, body }], span);
}

/** `sugar.tuple`, `sugar.list`: `link{a, link{b, last}}`. */
export function chain(context: Context, link: string, items: readonly Term[], last: Term, span: Span): Term {
  if (items.length === 0) return last;
  const name = context.globals.sugar("constructor", link, span);
  return items.reduceRight((rest, item, index) => {
    return construct(name, [item, rest], index === 0 ? span : span.source.span(item.span.start, span.end));
  }, last);
}

/** `sugar.succ` */
export function successors(context: Context, count: number, term: Term, span: Span): Term {
  if (term.kind === "nat" && term.value + count <= largestNumeral) {
    return { kind: "nat", span, value: term.value + count };
  }
  if (count > mostSuccessors) return sugarCall(context, "Nat.add", [{ kind: "nat", span, value: count }, term], span);
  let result = term;
  for (let left = count; left > 0; left--) result = construct(literalNames.Succ, [result], span);
  return result;
}

/** `sugar.array`: the depth of an array with `size` slots. */
export function arrayDepth(size: Term): Term {
  const slots = numeral(size);
  const depth = Math.round(Math.log2(slots));
  if (slots === 0 || 2 ** depth !== slots) fail({ code: "bad-array-size", span: size.span });
  return { kind: "nat", span: size.span, value: depth };
}

/** The value of a literal, or of `Succ` and `Zero` over one. Anything else gives NaN. */
function numeral(term: Term): number {
  if (term.kind === "nat") return term.value;
  if (term.kind !== "constructor" || term.rebuilds !== undefined) return Number.NaN;
  if (term.name === literalNames.Succ && term.fields.length === 1) return 1 + numeral(term.fields[0]);
  return term.name === literalNames.Zero && term.fields.length === 0 ? 0 : Number.NaN;
}

/** The number of leading parameters whose type is `Quant`. */
export function quantityPrefix({ parameters }: Datatype): number {
  let count = 0;
  while (count < parameters.length && parameters[count].type.kind === "quant") count++;
  return count;
}

/** `sugar.fill` */
export function fillQuantities(datatype: Datatype | undefined, args: Term[], span: Span): Term[] {
  if (datatype === undefined || args.length === datatype.parameters.length) return args;
  const prefix = quantityPrefix(datatype);
  if (args.length + prefix !== datatype.parameters.length) return args;
  return new Array<Term>(prefix).fill(grade(1, span)).concat(args);
}

export function datatypeTerm(name: Name, args: readonly Term[], span: Span): Term {
  return { kind: "datatype", span, name, args, excluded: noNames };
}

const noNames: readonly Name[] = [];
