// The type that an operator's operands were declared with, for a hint. A declaration that failed to lower has no
// types, so this reads its text: parameters, lets, the fields of patterns and the results of calls.

import { type Name, root } from "../core/names.js";
import type { Term } from "../core/terms.js";
import type { Module, Program } from "../program/program.js";
import type { Span } from "../source/source.js";
import { parseHeader } from "../syntax/header.js";
import { parseDeclarations } from "../syntax/parse.js";
import type * as Surface from "../syntax/tree.js";

type Binding = Surface.Parameter | Surface.Clause | Surface.Statement | Surface.DoStatement | Surface.Case;
type Node = Surface.Declaration | Surface.Body | Binding;

const NUMBERS = ["U32", "Nat", "F32"];

/** Absent unless it is one of Base's numbers. */
export function declaredOperandType(program: Program, module: Module, operation: Span): string | undefined {
  const scope = new Scope(program, module);
  for (let node: Node | undefined = declarationAt(module, operation); node !== undefined; ) {
    if (node.kind === "operation" && node.start === operation.start && node.end === operation.end) {
      const type = scope.typeOf(node);
      return NUMBERS.find((number) => number === type);
    }
    if (node.kind === "case") for (const pattern of node.patterns) scope.bind(pattern, undefined);
    if (node.kind === "lambda") scope.bind(node.binder, undefined);
    if (node.kind === "forall" || node.kind === "exists") scope.bind(node.name, scope.named(node.domain));
    const parts = partsOf(node);
    for (const part of parts) if (part.end <= operation.start) scope.pass(part);
    node = parts.find(({ start, end }) => start <= operation.start && operation.end <= end);
  }
  return undefined;
}

function declarationAt({ source, declarations }: Module, { start }: Span): Surface.Declaration | undefined {
  const from = declarations.findLast(({ span }) => span.start <= start)?.span.start ?? parseHeader(source).end;
  for (const declaration of parseDeclarations(source, from, () => {})) if (declaration.end > start) return declaration;
  return undefined;
}

function partsOf(node: Node): Node[] {
  return Object.values(node)
    .flat()
    .filter((part): part is Node => typeof part === "object" && "start" in part);
}

function resultOf(type: Term | undefined): string | undefined {
  if (type?.kind === "functionType") return resultOf(type.codomain);
  return type?.kind === "datatype" || type?.kind === "global" ? type.name.text : undefined;
}

/** The name of each local's type, where it is known. */
class Scope {
  private readonly locals = new Map<string, string | undefined>();

  constructor(
    private readonly program: Program,
    private readonly module: Module,
  ) {}

  /** Takes in what a node binds for those after it. */
  pass(node: Node): void {
    if (node.kind === "parameter" || node.kind === "for" || node.kind === "exs") {
      this.bind(node.name, this.named(node.type));
    } else if (node.kind === "bind" || node.kind === "define") this.bind(node.binder, this.named(node.type));
    else if (node.kind === "let") {
      const types = node.values.map((value) => (node.type ? this.named(node.type) : this.typeOf(value)));
      for (const [index, left] of node.lefts.entries()) this.bind(left, types[index]);
    }
  }

  bind(pattern: Node, type: string | undefined): void {
    if (pattern.kind === "name") this.locals.set(pattern.text, type);
    else if (pattern.kind === "plus") this.bind(pattern.term, type);
    else if (pattern.kind === "successor") this.bind(pattern.term, "Nat");
    else if (pattern.kind === "constructor") {
      const fields = this.lookUp(pattern.name.text, (name) => this.program.book.constructorNamed(name))?.fields;
      for (const [index, arg] of pattern.args.entries()) this.bind(arg, resultOf(fields?.[index]?.type));
    } else for (const part of partsOf(pattern)) this.bind(part, undefined);
  }

  named(type: Surface.Term | undefined): string | undefined {
    return type?.kind === "name" ? type.text : undefined;
  }

  typeOf(node: Surface.Body): string | undefined {
    if (node.kind === "name") return this.locals.get(node.text);
    if (node.kind === "annotation") return this.named(node.type);
    if (node.kind === "group" && node.leading.length === 0) return this.named(node.type) ?? this.typeOf(node.last);
    if (node.kind === "operation") {
      // The count of a shift is a `Nat`, whatever is shifted.
      const isShift = ["<<", ">>"].includes(node.operator.spelling);
      return this.typeOf(node.left) ?? (isShift ? "U32" : this.typeOf(node.right));
    }
    if (node.kind !== "call" || node.callee.kind !== "name" || this.locals.has(node.callee.text)) return undefined;
    const callee = this.lookUp(node.callee.text, (name) => this.program.book.global(name));
    return callee?.kind === "datatype" ? undefined : resultOf(callee?.type);
  }

  private lookUp<Found>(text: string, find: (name: Name) => Found | undefined): Found | undefined {
    const [first, ...rest] = text.split(".");
    const aliased = this.module.aliases.get(first)?.name(rest.join("."));
    return (aliased && find(aliased)) ?? find(this.module.namespace.name(text)) ?? find(root.name(text));
  }
}
