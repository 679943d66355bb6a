// Infix operators, and the namespaces that give the method operators their meaning (`op.*`).

import type { Name } from "../core/names.js";
import { call, type Term } from "../core/terms.js";
import type { Span } from "../source/source.js";
import type * as Surface from "../syntax/tree.js";
import { wrapped } from "../syntax/tree.js";
import { type Context, nameless } from "./context.js";
import { fail } from "./problems.js";
import { headName } from "./shapes.js";
import { construct, global, sugarGlobal } from "./sugar.js";
import { lowerTerm } from "./terms.js";

/** The type that the method operators within reach take their defs from. Sugar gives one that is not `written`. */
export type Methods = Readonly<{ written: Surface.Term | undefined; type: Term }>;

const literalTypes = new Map([
  ["u32", "U32"],
  ["nat", "Nat"],
  ["f32", "F32"],
]);
const typeFormers = new Map([
  ["&", "Pair"],
  ["|", "Or"],
]);
/** The defs that `op.reach` enters. */
const transparentDefs = new Map([
  ["||", "Bool.or"],
  ["&&", "Bool.and"],
  ["++", "String.append"],
]);

export function lowerOperation(context: Context, node: Surface.Operation, methods: Methods | undefined): Term {
  const { spelling, method } = node.operator;
  const span = context.span(node);
  const at = context.source.span(node.at, node.at + spelling.length);
  if (spelling === "->") {
    const domain = lowerTerm(context, node.left);
    context.depth++;
    const codomain = lowerTerm(context, node.right);
    context.depth--;
    return { kind: "functionType", span, binder: nameless(domain.span), domain, codomain };
  }
  if (method !== undefined && methods === undefined && !context.isDropped) {
    const guess = literalType(node);
    fail({ code: "operator-without-type", span: at, operator: spelling, operation: span, guess }); // op.bare
  }
  const reaching = method !== undefined || transparentDefs.has(spelling) ? methods : undefined;
  const left = lowerTerm(context, node.left, reaching);
  const right = lowerTerm(context, node.right, reaching);
  if (spelling === "<&>") return { kind: "meet", span, left, right };
  if (spelling === "<>") return construct(context.globals.sugar("constructor", "Con", at), [left, right], span);
  const def = typeFormers.get(spelling) ?? transparentDefs.get(spelling);
  if (def !== undefined) return call(sugarGlobal(context, def, at), [left, right], span);
  if (methods === undefined) return { kind: "hole", span, name: spelling };
  return call(global(methodName(context, methods, method as string, at), at), [left, right], span);
}

function literalType(node: Surface.Term): string | undefined {
  if (node.kind === "operation") return literalType(node.right) ?? literalType(node.left);
  return literalTypes.get(node.kind);
}

/** `op.namespace` */
function methodName(context: Context, { written, type }: Methods, method: string, at: Span): Name {
  const { globals } = context;
  const head = type.kind === "call" ? type.callee : type;
  const named = head.kind === "global" || head.kind === "datatype" ? head.name : undefined;
  const text = (written && headName(written)?.text) ?? (named && globals.spelling(named));
  if (text === undefined) fail({ code: "bad-operator-type", span: type.span });
  const name = globals.find("global", `${text}.${method}`, at);
  if (text.includes(".") || type.kind === "datatype") globals.requireDeclared("global", name, at);
  return globals.implied("global", name, at);
}

/** `op.reach`: whether the arguments of a call are within reach. `lowered` is the core term of its `callee`. */
export function reachesArguments(context: Context, callee: Surface.Term, lowered: Term): boolean {
  const head = lowered.kind === "call" ? lowered.callee : lowered;
  if (head.kind !== "global") return false;
  if ([...transparentDefs.values()].includes(context.globals.spelling(head.name) ?? "")) return true;
  for (let inner: Surface.Term | undefined = callee; inner !== undefined; ) {
    if (inner.kind === "operation") return inner.operator.method !== undefined;
    if (inner.kind === "group" && inner.type !== undefined) return false;
    inner = inner.kind === "call" ? inner.callee : wrapped(inner);
  }
  return false;
}
