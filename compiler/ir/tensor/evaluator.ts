// Evaluates erased code as far as its values are known: matches on cells, calls of closures and arithmetic on literals
// leave nothing behind. What becomes of the rest is up to a subclass.

import type { Span } from "../../source/source.js";
import { Builder } from "../builder.js";
import {
  type Apply,
  type Arm,
  type Call,
  type Expression,
  isControl,
  type Join,
  type Jump,
  type Operation,
  typeOf,
  type Variable,
} from "../expressions.js";
import { primitives } from "../primitives.js";
import { branchesOf, type Test } from "../simplify/branching.js";
import { type DataType, fieldTypes, type Type, UNKNOWN, type Variant } from "../types.js";
import { foldOperation, isBuiltIn } from "./arithmetic.js";
import type { Library } from "./library.js";
import type { Output } from "./output.js";
import { MOST_UNKNOWNS, product, sizeOfNat } from "./sizes.js";
import {
  type Atom,
  type Cell,
  type Closure,
  literalAtom,
  literalOf,
  type Outcome,
  Scope,
  type Value,
} from "./values.js";

/** A longer list that is written out in the source is data, as one of floats is, and no list of shapes. */
const LONGEST_LIST = 256;

export const isRecord = (type: Type): type is DataType => type.kind === "data" && type.union.variants.length === 1;

export abstract class Evaluator {
  constructor(
    protected readonly output: Output,
    protected readonly library: Library,
  ) {}

  /** Each of these is given its node with the types of the current call filled in. */
  protected abstract operate(model: Operation, args: readonly Value[], scope: Scope): Value;
  protected abstract call(model: Call, args: readonly Value[], scope: Scope): Outcome;
  protected abstract apply(model: Apply, callee: Value, argument: Value): Outcome;
  /** A test whose outcome is not known. */
  protected abstract split(test: Test, value: Value, scope: Scope): Outcome;
  protected abstract fail(span: Span): Outcome;
  /** Whether what is being evaluated may lie on a path that the program does not take. */
  protected abstract isSpeculating(): boolean;

  protected evaluate(start: Expression, scope: Scope): Outcome {
    const { output } = this;
    for (let node = start; ; ) {
      output.step();
      switch (node.kind) {
        case "variable":
          return scope.get(node);
        case "literal":
          return literalAtom(node);
        case "lambda":
          return { kind: "closure", lambda: node, scope, home: output.block };
        case "construct":
          return this.cell(node.variant, scope.type(node.type), this.values(node.args, scope), node.span);
        case "operation":
          return this.longList(node, scope) ?? this.operate(typed(node, scope), this.values(node.args, scope), scope);
        case "call":
          return this.call(typed(node, scope), this.values(node.args, scope), scope);
        case "apply": {
          const [callee, argument] = this.values([node.callee, node.argument], scope);
          return this.apply({ ...node, type: scope.type(node.type) }, callee, argument);
        }
        case "let":
          this.bind(node.variable, this.value(node.value, scope, node.variable.type), scope, true);
          node = node.body;
          break;
        case "if":
        case "switch":
        case "match": {
          const value = this.known(this.value(node.kind === "if" ? node.condition : node.scrutinee, scope));
          const taken = this.decide(node, value, scope);
          if (taken === undefined) return this.split(node, value, scope);
          node = taken;
          break;
        }
        case "join":
          return this.join(node, scope);
        case "jump":
          return this.jump(node, this.values(node.args, scope), scope);
        case "unreachable":
          return this.fail(node.span);
        case "loop":
        case "fill":
          throw new Error(`erasure does not make a ${node.kind}`);
      }
    }
  }

  protected value(expression: Expression, scope: Scope, type?: Type): Value {
    const outcome = this.evaluate(expression, scope);
    if (outcome.kind !== "pending") return outcome;
    const written = outcome.expression as Exclude<Expression, Variable>;
    const declared = isControl(expression) && type ? type : typeOf(expression);
    return this.output.bind(written, false, scope.type(declared));
  }

  private values(expressions: readonly Expression[], scope: Scope): Value[] {
    return expressions.map((expression) => this.value(expression, scope));
  }

  /** The most that the tests on this path tell of a value. */
  protected known(value: Value): Value {
    return (value.kind === "atom" && this.output.block.recall(value)) || value;
  }

  protected cell(variant: Variant, type: Type, parts: readonly Value[], span: Span): Cell {
    return { kind: "cell", span, variant, type: type as DataType, parts, home: this.output.block };
  }

  /** The branch that is taken, with its fields bound, if that is known. */
  protected decide(test: Test, value: Value, scope: Scope): Expression | undefined {
    if (test.kind !== "match") {
      const literal = literalOf(value);
      if (literal === undefined) return undefined;
      if (test.kind === "if") return literal.value ? test.yes : test.no;
      return test.cases.find((each) => each.value === literal.value)?.body ?? test.otherwise;
    }
    const isOnlyWay = value.kind === "atom" && !literalOf(value) && branchesOf(test).length === 1;
    const isSure = isOnlyWay && (!this.isSpeculating() || isRecord(value.expression.type));
    const cell = isSure ? this.open(value, test.arms[0], scope, test.span) : value;
    if (cell.kind !== "cell") return undefined;
    const arm = test.arms.find(({ variant }) => variant === cell.variant);
    if (arm === undefined) return test.otherwise ?? { kind: "unreachable", span: test.span };
    this.bindAll(arm.fields, cell.parts, scope);
    return arm.body;
  }

  /** A record is opened where it is bound, which takes the unpacking of an environment out of its loop. */
  protected open(whole: Atom, arm: Omit<Arm, "body">, scope: Scope, span: Span): Cell {
    const { output } = this;
    const { union } = arm.variant;
    this.refine(whole, { kind: "data", union, args: union.typeParameters.map(() => UNKNOWN) });
    return output.within((isRecord(whole.expression.type) && whole.home) || output.block, () => {
      const { cell, fields } = this.assume(whole, arm, scope, span);
      output.add({ kind: "open", span, scrutinee: whole.expression as Variable, variant: arm.variant, fields }, 0);
      return cell;
    });
  }

  /** Takes `whole` to be of the arm's variant for the rest of the current block, with new variables as its fields. */
  protected assume(whole: Atom, { variant, fields }: Omit<Arm, "body">, scope: Scope, span: Span) {
    const { output } = this;
    const { type } = whole.expression;
    const parts = fieldTypes(variant, type).map((own, index) => {
      const name = (scope.frame.origin === "user" && fields[index]?.name) || variant.fields[index].name;
      const best = own.kind === "unknown" && fields[index] ? scope.type(fields[index].type) : own;
      return { ...output.variable(name, best), isField: true };
    });
    const cell = this.cell(variant, type, parts, span);
    output.learn(whole, cell);
    output.learn(cell, whole);
    return { cell, fields: parts.map(({ expression }) => expression) };
  }

  protected join({ label, body, handler }: Join, scope: Scope): Outcome {
    scope.set(label, { handler, scope, block: this.output.block });
    return this.evaluate(body, scope);
  }

  protected jump({ label }: Jump, args: readonly Value[], scope: Scope): Outcome {
    const point = scope.get(label);
    const inner = point.scope.child();
    this.bindAll(label.parameters, args, inner);
    return this.evaluate(point.handler, inner);
  }

  protected unfold({ callee, typeArguments }: Call, args: readonly Value[], caller: Scope, mostBranches: number) {
    const { body, origin } = this.library.of(callee);
    const label = callee.isDerived || origin === "base" ? caller.frame.label : callee.name;
    const types = new Map(callee.typeParameters.map((parameter, index) => [parameter, typeArguments[index]]));
    const scope = new Scope({ typeArguments: types, label, origin }, mostBranches);
    this.bindAll(callee.parameters, args, scope);
    return this.enter(body, scope);
  }

  protected applyClosure({ lambda, scope }: Closure, argument: Value): Outcome {
    const inner = scope.child(Infinity);
    this.bind(lambda.parameter, argument, inner);
    return this.enter(lambda.body, inner);
  }

  private enter(body: Expression, scope: Scope): Outcome {
    this.output.descend();
    const outcome = this.evaluate(body, scope);
    this.output.ascend();
    return outcome;
  }

  protected bindAll(variables: readonly Variable[], values: readonly Value[], scope: Scope): void {
    for (const [index, variable] of variables.entries()) this.bind(variable, values[index], scope);
  }

  /** A field whose type a generic def could not tell takes the first that it is given on every path. */
  private refine(value: Value, type: Type): void {
    if (value.kind !== "atom" || !value.isField || value.home !== this.output.block || this.isSpeculating()) return;
    if (value.expression.type.kind === "unknown") Object.assign(value.expression, { type });
  }

  /** The user's names win. The library lends only the names of its lets, and only to tensors and lanes. */
  private bind(variable: Variable, value: Value, scope: Scope, isLet = false): void {
    scope.set(variable, value);
    this.refine(value, scope.type(variable.type));
    const { name } = variable;
    if (name === "") return;
    if (value.kind === "computed") value.name ||= name;
    // A variable of a `do` block is a cell around its tensor.
    const atom = value.kind === "cell" ? value.parts.at(-1) : value;
    if (atom?.kind !== "atom" || atom.expression.kind !== "variable" || atom.isNamed) return;
    const isBuffer = atom.expression.type.kind === "buffer";
    if (scope.frame.origin === "user" && (atom === value ? isLet || isBuffer : isBuffer && isVariableCell(value))) {
      atom.expression.name = name;
      atom.isNamed = true;
    } else if (isLet && isBuffer && atom === value) atom.expression.name ||= name;
  }

  /** An operation on atoms. Arithmetic is computed once on each path. */
  protected compute(model: Operation, args: readonly Atom[], scope: Scope): Atom {
    const { output } = this;
    const { primitive } = model;
    const folded = foldOperation(model, args);
    if (folded !== undefined) return folded;
    const written = { ...model, args: args.map(({ expression }) => expression) };
    const isSizing = primitive === primitives["Nat.add"] || primitive === primitives["Nat.mul"];
    // The package's sizes need not be computed just to see them overflow: the runtime refuses far smaller tensors.
    const isDroppable = primitive.effect === "pure" || (isSizing && scope.frame.origin === "package");
    if (!isBuiltIn(model) || !(isSizing || primitive.effect === "pure")) return output.bind(written, isDroppable);
    return output.once(`${primitive.name} ${isDroppable} ${args.map(({ key }) => key)}`, () => {
      const isCast = primitive === primitives.wordOfBits && literalOf(args[1])?.value === 0;
      const result = output.bind(written, isDroppable, primitive.result, isCast ? 0 : 1);
      const size = primitive === primitives["Nat.mul"] ? product(args.map(sizeOfNat)) : undefined;
      if (size && size.unknowns.length <= MOST_UNKNOWNS && Number.isSafeInteger(size.factor)) result.size = size;
      if (isCast) result.bits = args[0];
      return result;
    });
  }

  /** Erasure makes a long list from an array. Its spine is known all the same. */
  private longList({ primitive, args, typeArguments, span }: Operation, scope: Scope): Value | undefined {
    const [items, tail] = args;
    if (primitive.result.kind !== "data" || items?.kind !== "operation") return undefined;
    if (items.primitive !== primitives.items || items.args.length > LONGEST_LIST || typeArguments[0].kind === "f32")
      return undefined;
    const type = scope.type(typeOf(new Builder(span).generic(primitive, typeArguments, [])));
    const variant = primitive.result.union.variants.find(({ fields }) => fields.length > 0) as Variant;
    const heads = this.values(items.args, scope);
    return heads.reduceRight((rest, head) => this.cell(variant, type, [head, rest], span), this.value(tail, scope));
  }
}

function isVariableCell(value: Value): boolean {
  return value.kind === "cell" && value.parts.slice(0, -1).every((part) => literalOf(part) !== undefined);
}

function typed<Node extends Call | Operation>(node: Node, scope: Scope): Node {
  if (node.typeArguments.length === 0) return node;
  return { ...node, typeArguments: node.typeArguments.map((type) => scope.type(type)) };
}
