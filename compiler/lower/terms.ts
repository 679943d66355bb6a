// Surface terms to core terms (section 5 of the syntax).

import { literalNames } from "../core/names.js";
import { call, type Term } from "../core/terms.js";
import type * as Surface from "../syntax/tree.js";
import { unwrap } from "../syntax/tree.js";
import { lowerBody } from "./bodies.js";
import { type Context, nameless, quantityOf } from "./context.js";
import { lowerDo } from "./do-blocks.js";
import { lowerOperation, type Methods, reachesArguments } from "./operators.js";
import { fail } from "./problems.js";
import { asBinder, peel, requireBinder } from "./shapes.js";
import * as sugar from "./sugar.js";

/** `methods` is the namespace of the operators that can be reached from `node`. */
export function lowerTerm(context: Context, node: Surface.Term, methods?: Methods): Term {
  switch (node.kind) {
    case "name": {
      const { text } = node;
      const span = context.source.span(node.start, node.end);
      const variable = context.lookup(text, span);
      if (variable !== undefined) return context.use(variable, text, span);
      return sugar.global(context.globals.resolve("global", text, span), span);
    }
    case "call":
      return lowerCall(context, node, methods);
    case "constructor":
      return lowerConstructor(context, node);
    default:
      return lowerRarerTerm(context, node, methods);
  }
}

/** Apart from the commonest forms, so that the engine can optimise those early and once. */
function lowerRarerTerm(
  context: Context,
  node: Exclude<Surface.Term, Surface.Name | Surface.Call | Surface.Constructor>,
  methods: Methods | undefined,
): Term {
  const span = context.span(node);
  switch (node.kind) {
    case "typeApplication":
      return lowerTypeApplication(context, node);
    case "operation":
      return lowerOperation(context, node, methods);
    case "lambda": {
      const mark = context.mark();
      const binder = requireBinder(context, node.binder, "lambda");
      context.bind(binder);
      const body = lowerBody(context, node.body);
      context.leave(mark);
      return { kind: "lambda", span, binder, body };
    }
    case "group":
      return lowerGroup(context, node, methods);
    case "refl":
      return { kind: "refl", span };
    case "equation": {
      const left = lowerTerm(context, node.left);
      const right = lowerTerm(context, node.right);
      const type = lowerTerm(context, node.type);
      const domain: Term = { kind: "equation", span, left, right, type };
      if (!node.negated) return domain;
      const codomain = sugar.sugarGlobal(context, "Empty", span); // sugar.unequal
      return { kind: "functionType", span, binder: nameless(span), domain, codomain };
    }
    case "annotation":
      return { kind: "annotation", span, term: lowerTerm(context, node.term), type: lowerTerm(context, node.type) };
    case "rewrite":
      return lowerRewrite(context, node);
    case "nat":
      return { kind: "nat", span, value: node.value };
    case "u32":
    case "f32":
      return { kind: node.kind, span, bits: node.value };
    case "char":
      return sugar.construct(literalNames.Chr, [{ kind: "u32", span, bits: node.value }], span);
    case "string":
      return { kind: "string", span, codes: node.codes };
    case "successor": {
      const term = lowerTerm(context, node.term, node.count === 0 ? methods : undefined);
      return sugar.successors(context, node.count, term, span);
    }
    case "Type":
    case "Data":
      return { kind: "kind", span, grade: sugar.grade(node.kind === "Type" ? 1 : 2, span) }; // sugar.kinds
    case "Kind":
      return { kind: "kind", span, grade: lowerTerm(context, node.grade) };
    case "Quant":
      return { kind: "quant", span };
    case "grade":
      return sugar.grade(node.grade, span);
    case "forall":
    case "exists":
      return lowerQuantifier(context, node);
    case "plus":
      return lowerPlus(context, node);
    case "list": {
      const items = lowerTerms(context, node.items);
      const nil = sugar.construct(context.globals.sugar("constructor", "Nil", span), [], span);
      return sugar.chain(context, "Con", items, nil, span);
    }
    case "array": {
      const type = lowerTerm(context, node.type);
      const value = lowerTerm(context, node.value, { written: node.type, type }); // op.other-namespaces
      const size = lowerTerm(context, node.size);
      const depth = node.measure === "^" ? size : sugar.arrayDepth(size);
      return sugar.sugarCall(context, "Array.new", [type, depth, value], span);
    }
    case "index": {
      const type = sugar.sugarGlobal(context, "U32", span);
      const args = [type, lowerTerm(context, node.array), lowerTerm(context, node.index, { written: undefined, type })];
      if (node.value === undefined) return sugar.sugarCall(context, "Array.get", args, span);
      return sugar.sugarCall(context, "Array.set", [...args, lowerTerm(context, node.value)], span);
    }
    case "matcher":
      return lowerMatcher(context, node, methods);
    case "hole":
      if (node.name === "TODO" && !context.isCopy) context.todos.push(span); // term.hole
      return { kind: "hole", span, name: node.name };
    case "do":
      return lowerDo(context, node);
  }
}

export function lowerTerms(context: Context, nodes: readonly Surface.Term[], methods?: Methods): Term[] {
  const terms = new Array<Term>(nodes.length);
  for (let index = 0; index < nodes.length; index++) terms[index] = lowerTerm(context, nodes[index], methods);
  return terms;
}

const noFields = new Array<Term>(0);

function lowerConstructor(context: Context, { name, args, start, end }: Surface.Constructor): Term {
  const { source, globals } = context;
  const resolved = globals.resolve("constructor", name.text, source.span(start, name.end)); // name.heads
  return sugar.construct(resolved, args.length === 0 ? noFields : lowerTerms(context, args), source.span(start, end));
}

/** `sugar.call`, `sugar.bang` */
function lowerCall(context: Context, node: Surface.Call, methods: Methods | undefined): Term {
  let callee = lowerTerm(context, node.callee, methods);
  if (node.offloaded) {
    if (callee.kind !== "global") fail({ code: "bad-offload", span: callee.span });
    callee = { ...callee, offloaded: true };
  }
  if (node.tildes > 0) requireTemplate(context, node, callee);
  const span = context.source.span(node.start, node.end);
  const isReached = methods !== undefined && reachesArguments(context, node.callee, callee);
  return call(callee, lowerTerms(context, node.args, isReached ? methods : undefined), span);
}

/** `sugar.tilde` */
function requireTemplate(context: Context, node: Surface.Call, callee: Term): void {
  const claim = callee.kind === "global" ? context.globals.global(callee.name) : undefined;
  const templateCount = claim === undefined || claim.kind === "datatype" ? 0 : claim.templateCount;
  if (node.tildes <= templateCount) return;
  const fault = { code: "bad-tilde", span: context.span(node.args[templateCount]), templateCount } as const;
  if (callee.kind === "global") context.globals.failOver(callee.name, fault);
  fail(fault);
}

function lowerTypeApplication(context: Context, node: Surface.TypeApplication): Term {
  const { globals } = context;
  const span = context.span(node);
  const head = peel(context, node.head);
  const headSpan = context.span(head);
  if (head.kind !== "name") fail({ code: "bad-type-head", span: headSpan }); // op.less
  const name = globals.resolve("global", head.text, headSpan); // name.heads
  if (head.text.includes(".")) globals.requireDeclared("global", name, headSpan);
  const args = sugar.fillQuantities(globals.datatype(name), lowerTerms(context, node.args), headSpan);
  return sugar.datatypeTerm(name, args, span);
}

/** `gram.group`, `sugar.tuple`, `op.not-annotation` */
function lowerGroup(context: Context, node: Surface.Group, methods: Methods | undefined): Term {
  const written = node.type;
  const leading = lowerTerms(context, node.leading);
  const inherited = leading.length === 0 ? methods : undefined;
  const own = written && { written, type: context.dropping(() => lowerTerm(context, written)) };
  return sugar.chain(context, "Tuple", leading, lowerBody(context, node.last, own ?? inherited), context.span(node));
}

function lowerQuantifier(context: Context, node: Surface.Quantifier): Term {
  const span = context.span(node);
  const domain = lowerTerm(context, node.domain);
  const binder = context.binder(node.name, quantityOf(node.sign));
  const mark = context.mark();
  context.bind(binder);
  const body = lowerTerm(context, node.body);
  context.leave(mark);
  if (node.kind === "exists") return sugar.exists(context, binder, domain, body, span);
  return { kind: "functionType", span, binder, domain, codomain: body };
}

/** `sugar.plus` */
function lowerPlus(context: Context, node: Surface.Plus): Term {
  const { globals } = context;
  const span = context.span(node);
  const binder = asBinder(context, node);
  if (binder !== undefined) return { kind: "strayMark", span, name: binder.name };
  let inner = peel(context, node.term);
  while (inner.kind === "plus") inner = peel(context, inner.term);
  const type =
    inner.kind === "name"
      ? sugar.datatypeTerm(globals.resolve("global", inner.text, context.span(inner)), [], span)
      : lowerTerm(context, inner);
  if (type.kind !== "datatype") fail({ code: "bad-plus", span, datatype: undefined });
  const datatype = globals.datatype(type.name);
  const prefix = datatype === undefined ? 0 : sugar.quantityPrefix(datatype);
  if (prefix === 0 || (inner.kind === "name" && prefix !== datatype?.parameters.length)) {
    globals.failOver(type.name, { code: "bad-plus", span, datatype: datatype && globals.spelling(type.name) });
  }
  const reusable = sugar.grade(2, span);
  const args = inner.kind === "name" ? new Array<Term>(prefix).fill(reusable) : type.args;
  return { ...type, span, args: args.map((arg, index) => (index < prefix ? reusable : arg)) };
}

/** `sugar.matcher` */
function lowerMatcher(context: Context, node: Surface.Matcher, methods: Methods | undefined): Term {
  const span = context.span(node);
  const arms = node.arms.map(({ label, value }) => {
    const written = peel(context, label) as Surface.Name;
    const name = context.globals.resolve("constructor", written.text, context.span(written));
    if (written.text.includes(".")) context.globals.requireDeclared("constructor", name, context.span(written));
    return { name, arm: lowerTerm(context, value), patternSpan: context.span(written) };
  });
  const last: Term =
    node.otherwise === undefined
      ? { kind: "emptyMatcher", span }
      : lowerTerm(context, node.otherwise, arms.length === 0 ? methods : undefined);
  return arms.reduceRight<Term>((otherwise, { name, arm, patternSpan }) => {
    return { kind: "matcher", span, name, arm, otherwise, patternSpan };
  }, last);
}

/** `sugar.rewrite` */
function lowerRewrite(context: Context, node: Surface.Rewrite): Term {
  const evidence = lowerTerm(context, node.evidence);
  const span = context.span(node.motive);
  const position = nameless(span);
  const proof = node.binder === undefined ? position : requireBinder(context, node.binder, "rewrite");
  if (node.binder !== undefined && unwrap(node.binder).kind !== "name") {
    fail({ code: "not-a-binder", span: context.span(node.binder), place: "rewrite" });
  }
  const mark = context.mark();
  context.bindWildcard(position);
  context.bind(proof);
  const inner: Term = { kind: "lambda", span, binder: proof, body: lowerTerm(context, node.motive) };
  context.leave(mark);
  const motive: Term = { kind: "lambda", span, binder: position, body: inner };
  return { kind: "rewrite", span: context.span(node), evidence, motive, body: lowerBody(context, node.body) };
}
