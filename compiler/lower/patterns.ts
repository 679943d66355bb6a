// Patterns: a term read as a variable, or as a constructor over patterns (`pat.*`).

import type { Constructor } from "../core/declarations.js";
import { literalNames, type Name } from "../core/names.js";
import type { Binder } from "../core/terms.js";
import type { Span } from "../source/source.js";
import { largestNumeral } from "../syntax/literals.js";
import type * as Surface from "../syntax/tree.js";
import { isTerm } from "../syntax/tree.js";
import type { Context } from "./context.js";
import { fail } from "./problems.js";
import { asBinder, peel } from "./shapes.js";
import { mostSuccessors } from "./sugar.js";
import { lowerTerm } from "./terms.js";

export type VariablePattern = Readonly<{ kind: "variable"; span: Span; binder: Binder }>;
/** A literal is its whole tree (`lit.meaning`), which may be huge, so its `fields` are made on demand. */
export type ConstructorPattern = Readonly<{
  kind: "constructor";
  span: Span;
  declared: Constructor;
  fields: Fields;
  /** The value of a `Nat` literal. */
  numeral: number | undefined;
}>;
type Fields = readonly Pattern[] | (() => readonly Pattern[]);
export type Pattern = VariablePattern | ConstructorPattern;

export function fieldsOf({ fields }: ConstructorPattern): readonly Pattern[] {
  return typeof fields === "function" ? fields() : fields;
}

export function lowerPatterns(context: Context, terms: readonly Surface.Term[]): Pattern[] {
  const patterns = new Array<Pattern>(terms.length);
  for (let index = 0; index < terms.length; index++) patterns[index] = lowerPattern(context, terms[index]);
  return patterns;
}

/** `pat.form` */
function lowerPattern(context: Context, term: Surface.Term): Pattern {
  if (term.kind === "constructor") return constructorPattern(context, term);
  const binder = asBinder(context, term);
  if (binder === undefined) return sugarPattern(context, term);
  return { kind: "variable", span: binder.span, binder: requireVariable(context, binder) };
}

function constructorPattern(context: Context, { name, args, start, end }: Surface.Constructor): Pattern {
  const { source, globals } = context;
  const nameSpan = source.span(start, name.end);
  const resolved = globals.resolve("constructor", name.text, nameSpan);
  const declared = globals.constructorNamed(resolved) ?? failUnknown(context, resolved, nameSpan, args.length, false);
  return withFields(context, declared, args.length, lowerPatterns(context, args), source.span(start, end), undefined);
}

function sugarPattern(context: Context, term: Surface.Term): Pattern {
  const node = peel(context, term);
  const span = context.span(node);
  const { globals } = context;
  switch (node.kind) {
    case "constructor":
      return constructorPattern(context, node);
    case "nat":
      return natPattern(context, node.value, span);
    case "u32":
      return wordPattern(context, literalNames.U32, node.value, span);
    case "f32":
      return wordPattern(context, literalNames.F32, node.value, span);
    case "char":
      return charPattern(context, node.value, span);
    case "string":
      return stringPattern(context, node.codes, 0, span);
    case "successor": {
      let pattern = lowerPattern(context, node.term);
      const sum = (pattern.kind === "constructor" ? (pattern.numeral ?? Number.NaN) : Number.NaN) + node.count;
      if (sum <= largestNumeral) return natPattern(context, sum, span);
      if (node.count > mostSuccessors) break;
      for (let left = node.count; left > 0; left--) pattern = over(context, literalNames.Succ, [pattern], span);
      return pattern;
    }
    case "list": {
      const items = lowerPatterns(context, node.items);
      return chain(context, "Con", items, over(context, globals.sugar("constructor", "Nil", span), [], span), span);
    }
    case "group": {
      const { leading, last, type } = node;
      if (!isTerm(last)) break;
      if (type !== undefined) context.dropping(() => lowerTerm(context, type));
      return chain(context, "Tuple", lowerPatterns(context, leading), lowerPattern(context, last), span);
    }
    case "operation":
      if (node.operator.spelling !== "<>") break;
      return chain(context, "Con", [lowerPattern(context, node.left)], lowerPattern(context, node.right), span);
    case "name":
      requireVariable(context, context.binder(node, "affine"));
  }
  fail({ code: "not-a-pattern", span: context.span(term) });
}

/** `pat.binder` */
export function requireVariable(context: Context, binder: Binder): Binder {
  const { name, span } = binder;
  const declared = context.globals.constructorNamed(context.globals.find("constructor", name, span));
  if (declared !== undefined) fail({ code: "constructor-as-variable", span, name, fieldCount: declared.fields.length });
  return binder;
}

function over(context: Context, name: Name, fields: readonly Pattern[], span: Span): Pattern {
  return layer(context, name, fields.length, fields, span);
}

/** A constructor that sugar or a literal stands for. */
function layer(context: Context, name: Name, found: number, fields: Fields, span: Span, numeral?: number): Pattern {
  const declared = context.globals.constructorNamed(name) ?? failUnknown(context, name, span, found, true);
  return withFields(context, declared, found, fields, span, numeral);
}

/** `pat.ctor` */
function withFields(
  context: Context,
  declared: Constructor,
  found: number,
  fields: Fields,
  span: Span,
  numeral: number | undefined,
): Pattern {
  if (declared.fields.length === found) return { kind: "constructor", span, declared, fields, numeral };
  const name = context.globals.spelling(declared.name) ?? declared.name.text;
  fail({ code: "pattern-fields", span, name, fields: declared.fields.map((field) => field.binder.name), found });
}

function failUnknown({ globals }: Context, name: Name, span: Span, found: number, implicit: boolean): never {
  const written = globals.spelling(name) ?? name.text;
  return globals.failOver(name, { code: "unknown-pattern", span, name: written, implicit, found });
}

function chain(context: Context, link: string, items: readonly Pattern[], last: Pattern, span: Span): Pattern {
  if (items.length === 0) return last;
  const name = context.globals.sugar("constructor", link, span);
  return items.reduceRight((rest, item) => over(context, name, [item, rest], span), last);
}

function natPattern(context: Context, value: number, span: Span): Pattern {
  if (value === 0) return layer(context, literalNames.Zero, 0, [], span, 0);
  return layer(context, literalNames.Succ, 1, () => [natPattern(context, value - 1, span)], span, value);
}

function wordPattern(context: Context, name: Name, bits: number, span: Span): Pattern {
  const from = (index: number): Pattern => {
    if (index === 32) return over(context, literalNames.WNil, [], span);
    const bit = (bits >>> index) & 1 ? literalNames.True : literalNames.False;
    return layer(context, literalNames.WCon, 2, () => [over(context, bit, [], span), from(index + 1)], span);
  };
  return layer(context, name, 1, () => [from(0)], span);
}

function charPattern(context: Context, code: number, span: Span): Pattern {
  return over(context, literalNames.Chr, [wordPattern(context, literalNames.U32, code, span)], span);
}

function stringPattern(context: Context, codes: readonly number[], index: number, span: Span): Pattern {
  if (index === codes.length) return over(context, literalNames.SNil, [], span);
  const fields = (): Pattern[] => [
    charPattern(context, codes[index], span),
    stringPattern(context, codes, index + 1, span),
  ];
  return layer(context, literalNames.SCon, 2, fields, span);
}

/** The variables that `patterns` bind, from left to right. */
export function variablesOf(patterns: readonly Pattern[]): Binder[] {
  return patterns.flatMap((pattern) => {
    if (pattern.kind === "variable") return [pattern.binder];
    return pattern.numeral === undefined ? variablesOf(fieldsOf(pattern)) : [];
  });
}
