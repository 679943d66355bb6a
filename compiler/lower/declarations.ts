// Datatypes, laws, defs and fills (`decl.*`).

import type { Body, Constructor, Datatype, Def, Fill, Law, Parameter } from "../core/declarations.js";
import type { Binder, Term } from "../core/terms.js";
import type { Span } from "../source/source.js";
import type * as Surface from "../syntax/tree.js";
import { unwrap } from "../syntax/tree.js";
import { lowerBody, translate } from "./bodies.js";
import { type Context, quantityOf, Variable } from "./context.js";
import { prepend } from "./open.js";
import { fail } from "./problems.js";
import { exists } from "./sugar.js";
import { lowerTerm } from "./terms.js";

/** `decl.type` */
export function lowerDatatype(context: Context, node: Surface.Datatype): Datatype {
  const { globals } = context;
  const { inBase } = globals.scope;
  const nameSpan = context.span(node.name);
  const name = globals.fresh("global", node.name.text, nameSpan);
  countTemplates(context, node.parameters, false);
  const parameters = lowerParameters(context, node.parameters);
  const sort = lowerTerm(context, node.sort);
  const constructors: Constructor[] = [];
  const span = context.span(node);
  const datatype: Datatype = { kind: "datatype", name, nameSpan, span, inBase, parameters, sort, constructors };
  globals.pending = datatype;
  for (const variant of node.variants) {
    const nameSpan = context.span(variant.name);
    const own = globals.fresh("constructor", variant.name.text, nameSpan);
    countTemplates(context, variant.fields, false);
    requireDistinct(context, variant.fields);
    const mark = context.mark();
    const fields = lowerParameters(context, variant.fields);
    context.leave(mark);
    const member = { name: own, nameSpan, span: context.span(variant), inBase, datatype: name, fields };
    constructors.push(member);
    globals.pendingConstructors.set(own, member);
  }
  return datatype;
}

/** `decl.law` */
export function lowerLaw(context: Context, node: Surface.Law): Law {
  const nameSpan = context.span(node.name);
  const name = context.globals.fresh("global", node.name.text, nameSpan);
  const templateCount = countTemplates(context, node.clauses, true);
  const clauses = node.clauses.map((clause) => {
    const binder = context.binder(clause.name, quantityOf(clause.sign));
    const type = lowerTerm(context, clause.type);
    context.bind(binder);
    if (clause.where === undefined) return { clause, binder, domain: type };
    // In the condition the name is the value, and afterwards the pair. Either way it is the nearest binder.
    const condition = lowerTerm(context, clause.where);
    return {
      clause,
      binder,
      domain: exists(context, { ...binder, quantity: "affine" }, type, condition, context.span(clause)),
    };
  });
  const type = clauses.reduceRight(
    (rest, { clause, binder, domain }): Term => {
      const span = context.source.span(clause.start, node.end);
      if (clause.kind === "exs") return exists(context, binder, domain, rest, span);
      return { kind: "functionType", span, binder, domain, codomain: rest };
    },
    lowerBody(context, node.claim),
  );
  const firstExs = node.clauses.findIndex((clause) => clause.kind === "exs");
  const arity = firstExs < 0 ? clauses.length : firstExs;
  const { inBase } = context.globals.scope;
  return { kind: "law", name, nameSpan, span: context.span(node), inBase, type, templateCount, arity };
}

/** The law that a def of this name would fill (`decl.fill`). */
export function lawToFill(context: Context, written: Surface.Name): Law | undefined {
  const { globals } = context;
  const law = globals.global(globals.find("global", written.text, context.span(written)));
  if (law?.kind !== "law" || (law.inBase && !globals.scope.inBase)) return undefined;
  return globals.scope.book.fill(law.name) === undefined ? law : undefined;
}

/** A fill of `law` that has no tree yet. */
export function fillOf(context: Context, law: Law, written: Surface.Name, node: Surface.Range, body: Body): Fill {
  const nameSpan = context.span(written);
  context.globals.resolve("global", written.text, nameSpan, "fills");
  return {
    kind: "fill",
    name: law.name,
    nameSpan,
    span: context.span(node),
    inBase: context.globals.scope.inBase,
    body,
  };
}

/** `decl.fill` */
export function requireFillHeader(context: Context, law: Law, node: Surface.Def): void {
  const name = node.name.text;
  const typed = node.parameters.find(isTyped) ?? node.result;
  if (typed !== undefined) {
    const parameters = node.parameters.map((parameter) => parameter.name.text);
    const end = node.result?.end ?? context.source.text.indexOf(")", node.parameters[parameters.length - 1].end) + 1;
    const signature = context.source.span(node.name.end + (node.unsafe === "?" ? 1 : 0), end);
    fail({ code: "typed-fill", span: context.span(typed), name, law: law.nameSpan, parameters, signature });
  }
  if (node.parameters.length < law.templateCount) {
    fail({ code: "short-fill", span: context.span(node.name), name, templateCount: law.templateCount });
  }
}

function isTyped({ sign, type }: Surface.Parameter): boolean {
  return type !== undefined && (sign === "~" || unwrap(type).kind !== "Quant");
}

/** `decl.def`: a def that has no tree yet. */
export function lowerDefHeader(context: Context, node: Surface.Def, body: Body): Def {
  const { globals } = context;
  const nameSpan = context.span(node.name);
  if (node.result === undefined) failWithoutResult(context, node, nameSpan);
  const name = globals.fresh("global", node.name.text, nameSpan);
  const templateCount = countTemplates(context, node.parameters, true);
  const mark = context.mark();
  const parameters = lowerParameters(context, node.parameters);
  let type = lowerTerm(context, node.result);
  context.leave(mark);
  for (let index = parameters.length - 1; index >= 0; index--) {
    const { binder, type: domain } = parameters[index];
    const span = context.source.span(node.parameters[index].start, node.result.end);
    type = { kind: "functionType", span, binder, domain, codomain: type };
  }
  const { inBase } = globals.scope;
  return { kind: "def", name, nameSpan, span: context.span(node), inBase, type, templateCount, body };
}

function failWithoutResult(context: Context, node: Surface.Def, span: Span): never {
  const { globals } = context;
  const { text } = node.name;
  const name = globals.find("global", text, span);
  const fill = globals.scope.book.fill(name);
  if (fill !== undefined && !fill.inBase) fail({ code: "duplicate-fill", span, name: text, first: fill.nameSpan });
  const first = globals.global(name);
  if (first !== undefined)
    fail({ code: "duplicate-name", span, name: text, first: first.nameSpan, inBase: first.inBase });
  const bare = !node.parameters.some(isTyped);
  return globals.failOver(name, { code: "missing-result-type", span, name: text, bare });
}

const notForeign: Body["foreign"] = [];

/** A body whose tree is filled in last, since a def is declared from the end of its header. */
export function bodyOf(context: Context, node: Surface.Def): Body & { tree: Term | undefined } {
  const foreign =
    node.foreign.length === 0
      ? notForeign
      : node.foreign.map((item) => ({ path: item.path, span: context.span(item) }));
  return { arity: node.parameters.length, unsafe: node.unsafe !== "", tree: undefined, foreign };
}

/** The case tree of a def or a fill, whose parameters start open. */
export function lowerTree(context: Context, node: Surface.Def, body: Surface.Body): Term {
  const { listener } = context.globals;
  if (node.result !== undefined) context.globals.listener = undefined; // The header has declared them.
  const parameters: Variable[] = [];
  for (let index = 0; index < node.parameters.length; index++) {
    const { text, start, end } = node.parameters[index].name;
    parameters.push(new Variable("parameter", text, context.source.span(start, end)));
    context.alias(text, parameters[index].span, parameters[index]);
  }
  context.globals.listener = listener;
  return translate(context, body, 0, prepend(parameters, undefined), undefined);
}

/** `decl.param`. The parameters stay in scope. */
function lowerParameters(context: Context, nodes: readonly Surface.Parameter[]): Parameter[] {
  const parameters = new Array<Parameter>(nodes.length);
  for (let index = 0; index < nodes.length; index++) {
    const node = nodes[index];
    const binder: Binder = context.binder(node.name, node.type === undefined ? "erased" : quantityOf(node.sign));
    const type: Term = node.type === undefined ? { kind: "quant", span: binder.span } : lowerTerm(context, node.type);
    context.bind(binder);
    parameters[index] = { binder, type };
  }
  return parameters;
}

/** The number of leading `~` signs. One anywhere else is an error. */
function countTemplates(
  context: Context,
  nodes: readonly (Surface.Parameter | Surface.Clause)[],
  allowed: boolean,
): number {
  let count = 0;
  for (let index = 0; index < nodes.length; index++) {
    if (nodes[index].sign !== "~") continue;
    if (!allowed || index > count++) fail({ code: "misplaced-template", span: context.span(nodes[index]) });
  }
  return count;
}

function requireDistinct(context: Context, fields: readonly Surface.Parameter[]): void {
  const seen = new Map<string, Surface.Name>();
  for (const { name } of fields) {
    const first = seen.get(name.text);
    if (first) fail({ code: "duplicate-field", span: context.span(name), name: name.text, first: context.span(first) });
    seen.set(name.text, name);
  }
}
