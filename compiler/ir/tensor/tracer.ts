// Runs the function of a kernel once, on lanes in place of numbers, to get the term that it computes for any element.
// Every call is unfolded, and both branches of a test are taken and then selected from. What does not depend on the
// element is left in front of the kernel. The tracer gives up on whatever the runtime's lanes cannot do.

import { MAX_U32 } from "../../../runtime/core/integers.js";
import type { Span } from "../../source/source.js";
import { Builder } from "../builder.js";
import { tensorPrimitives } from "../erase/tensors.js";
import {
  type Apply,
  type Call,
  type Expression,
  type Match,
  newVariable,
  type Operation,
  typeOf,
  type Variable,
} from "../expressions.js";
import { type Primitive, type PrimitiveName, primitives } from "../primitives.js";
import type { Test } from "../simplify/branching.js";
import { BOOL, fieldTypes, type Type, U32, type Variant } from "../types.js";
import { Evaluator } from "./evaluator.js";
import { fitsWord, LAST_POSITION, laneOperation, NAT_RULES } from "./lanes.js";
import type { Library } from "./library.js";
import { type Budget, giveUp, type Output } from "./output.js";
import { nodesOf, OPERATOR_ARGUMENTS, typeOfTerm } from "./terms.js";
import {
  type Atom,
  type Closure,
  type Computed,
  isTerm,
  literalAtom,
  literalOf,
  type Outcome,
  type Position,
  type Scope,
  type Term,
  type Value,
} from "./values.js";

const BUDGET: Budget = { steps: 30_000, weight: 1000 };
/** Tracing and compiling a kernel recurse on its operands, so a longer formula stays a scalar loop. */
const MOST_OPERATIONS = 2000;

const isScalar = ({ kind }: Type): boolean => kind === "f32" || kind === "u32" || kind === "nat" || kind === "bool";

/** The term of a `tabulate`, if it has one. */
export function traceElement(output: Output, library: Library, element: Closure, count: Atom): Term | undefined {
  const tracer = new Tracer(output, library, count);
  return output.attempt(BUDGET, () => tracer.trace(element, [tracer.position]));
}

/** The term of a fold's operator, over the arguments `total` and `term`. */
export function traceOperator(output: Output, library: Library, operator: Closure): Term | undefined {
  return output.attempt(BUDGET, () => {
    const term = new Tracer(output, library, undefined).trace(operator, OPERATOR_ARGUMENTS);
    // An operator takes no other operand, so it cannot use a constant that is computed in front of the kernel.
    return nodesOf(term).some((node) => node.kind === "atom" && !literalOf(node)) ? giveUp() : term;
  });
}

class Tracer extends Evaluator {
  readonly position: Position = { kind: "position", axes: undefined };
  /** The largest value of a lane that stands for a `Nat`, where that is below the largest word. */
  private readonly bounds = new Map<Term, number>([[this.position, LAST_POSITION]]);
  /** The lanes that stand for a `Word`, and the `U32` of each. */
  private readonly words = new Map<Term, Term>();
  /** How many undecided tests lie around what is being evaluated. */
  private doubts = 0;
  private operations = 0;

  constructor(
    output: Output,
    library: Library,
    private readonly count: Atom | undefined,
  ) {
    super(output, library);
  }

  trace(closure: Closure, args: readonly Term[]): Term {
    const result = args.reduce<Value>((callee, arg) => this.applyValue(callee, arg), closure);
    return this.number(result);
  }

  protected operate(model: Operation, args: readonly Value[], scope: Scope): Value {
    const { primitive, span } = model;
    if (args.every((arg) => arg.kind === "atom")) return this.hoist(model, args, scope);
    const [first, second] = args;
    if (primitive === primitives.bitsOfWord) return this.words.get(first as Term) ?? giveUp();
    if (primitive === tensorPrimitives.get) {
      const isOwn = second === this.position && first.kind === "atom" && this.isSafe(first);
      return isOwn ? { kind: "read", buffer: first, axes: undefined } : giveUp();
    }
    const terms = args.map((arg) => this.number(arg));
    const [a, b] = terms;
    const on = (name: PrimitiveName, ...operands: Term[]): Term => this.lane(primitives[name], operands);
    switch (primitive.form.kind === "foreign" ? "" : primitive.name) {
      case "wordOfBits": {
        const word = literalOf(b)?.value === 0 ? on("U32.or", a, a) : giveUp();
        this.words.set(word, a);
        return word;
      }
      case "U32.to_nat":
      case "U32.from_nat":
        return a;
      case "F32.from_nat":
        return on("U32.to_f32", a);
      case "U32.min":
        return this.select(on("U32.is_lt", a, b), a, b, span);
      case "U32.max":
        return this.select(on("U32.is_lt", a, b), b, a, span);
      case "Nat.sub": {
        const less = this.onNats("Nat.is_lt", terms, span, scope);
        return this.select(less, literalAtom(new Builder(span).u32(0)), this.onNats("minus", terms, span, scope), span);
      }
      case "U32.shln":
      case "U32.shrn":
        return literalOf(b) ? this.lane(primitive, terms) : giveUp();
      default:
        return laneOperation(primitive) ? this.lane(primitive, terms) : this.onNats(primitive.name, terms, span, scope);
    }
  }

  private lane(primitive: Primitive | undefined, args: readonly Term[], type = primitive?.result ?? U32): Computed {
    if (++this.operations > MOST_OPERATIONS) giveUp();
    return { kind: "computed", primitive, type, args, name: "" };
  }

  private number(value: Value): Term {
    return isTerm(value) && !this.words.has(value) && isScalar(typeOfTerm(value)) ? value : giveUp();
  }

  private boundOf(nat: Term): number {
    if (nat.kind !== "atom") return this.bounds.get(nat) ?? MAX_U32;
    return Number(literalOf(nat)?.value ?? Infinity);
  }

  private onNats(name: string, [a, b]: readonly Term[], span: Span, scope: Scope): Term {
    const rule = NAT_RULES.get(name) ?? giveUp();
    const build = new Builder(span);
    const bound = rule.bound(this.boundOf(a), this.boundOf(b));
    const asWord = (nat: Term, other: Term): Term => {
      if (nat.kind !== "atom") return nat;
      const mayClamp = (rule.clamps || name === "minus") && this.boundOf(other) < MAX_U32;
      if (!fitsWord(this.boundOf(nat)) && !mayClamp) giveUp();
      const clamped = this.compute(build.op("Nat.min"), [nat, literalAtom(build.nat(MAX_U32))], scope);
      return this.compute(build.op("U32.from_nat"), [clamped], scope);
    };
    const result = fitsWord(bound) ? this.lane(primitives[rule.as], [asWord(a, b), asWord(b, a)]) : giveUp();
    this.bounds.set(result, bound);
    return result;
  }

  /** Under a test, a value whose type depends on that test may be anything. */
  private isSafe({ expression }: Atom): boolean {
    return this.doubts === 0 || (expression.type.kind !== "unknown" && expression.type.kind !== "parameter");
  }

  private hoist(model: Operation, args: readonly Atom[], scope: Scope): Atom {
    const { effect } = model.primitive;
    const cannotFail = effect === "pure" || (effect === "fails" && args.every(literalOf) && isScalar(typeOf(model)));
    if (!args.every((arg) => this.isSafe(arg))) giveUp();
    if (!cannotFail) return this.guarded({ ...model, args: args.map(({ expression }) => expression) });
    const result = this.compute(model, args, scope);
    return effect === "pure" || literalOf(result) ? result : giveUp();
  }

  /** What may fail is hoisted only if the first element would have computed it, and only where there is one. */
  private guarded(work: Call | Operation): Atom {
    const type = typeOf(work);
    if (this.doubts > 0 || this.count === undefined || !isScalar(type)) giveUp();
    const build = new Builder(work.span);
    const isEmpty = build.op("Nat.is_eq", this.count.expression, build.nat(0));
    return this.leave(build.if(isEmpty, zeroOf(type, build), work), type);
  }

  private leave(expression: Expression, type: Type): Atom {
    return this.output.bind(expression as Exclude<Expression, Variable>, false, type);
  }

  protected call(model: Call, args: readonly Value[], scope: Scope): Outcome {
    const { key, isRecursive, isTotal } = this.library.of(model.callee);
    const unfold = (): Outcome => this.unfold(model, args, scope, isRecursive ? 0 : Infinity);
    if (!args.every((arg) => arg.kind === "atom")) return unfold();
    const written = { ...model, args: args.map(({ expression }) => expression) };
    const mayStay = isTotal && isScalar(typeOf(model)) && args.every((arg) => this.isSafe(arg));
    const { doubts, output } = this;
    const unfolded = output.attempt(mayStay ? { ...BUDGET, weight: 1 } : BUDGET, unfold);
    this.doubts = doubts;
    if (unfolded !== undefined) return unfolded;
    return mayStay
      ? output.once(`${key} ${args.map((arg) => arg.key)}`, () => output.bind(written, true))
      : this.guarded(written);
  }

  protected apply(_model: Apply, callee: Value, argument: Value): Value {
    return this.applyValue(callee, argument);
  }

  private applyValue(callee: Value, argument: Value): Value {
    if (callee.kind === "closure") return this.applyClosure(callee, argument) as Value;
    if (callee.kind !== "choice") giveUp();
    const [yes, no] = [callee.yes, callee.no].map((each) => this.inDoubt(() => this.applyValue(each, argument)));
    return this.select(callee.condition, yes, no, callee.span);
  }

  protected fail(): never {
    giveUp();
  }

  protected isSpeculating(): boolean {
    return this.doubts > 0;
  }

  private inDoubt(work: () => Outcome): Value {
    this.doubts++;
    const value = work() as Value;
    this.doubts--;
    return value;
  }

  protected split(test: Test, value: Value, scope: Scope): Value {
    const { span } = test;
    // A recursion that only a run-time value ends cannot be unrolled.
    if (value.kind === "atom" && (scope.mostBranches === 0 || !this.isSafe(value))) giveUp();
    const branch = (body: Expression): Value => this.inDoubt(() => this.evaluate(body, scope.child()));
    if (test.kind === "if") return this.select(this.number(value), branch(test.yes), branch(test.no), span);
    if (test.kind === "switch") {
      const build = new Builder(span);
      return test.cases.reduceRight((rest, each) => {
        const isIt = this.operate(build.op("Nat.is_eq"), [value, literalAtom(build.nat(each.value))], scope);
        return this.select(isIt as Term, branch(each.body), rest, span);
      }, branch(test.otherwise));
    }
    if (value.kind === "atom") return this.splitOnInvariant(test, value, scope);
    if (value.kind !== "choice") giveUp();
    const [yes, no] = [value.yes, value.no].map((each) => this.inDoubt(() => this.match(test, each, scope.child())));
    return this.select(value.condition, yes, no, span);
  }

  private match(test: Match, unknown: Value, scope: Scope): Outcome {
    const value = this.known(unknown);
    const body = this.decide(test, value, scope);
    return body ? this.evaluate(body, scope) : this.split(test, value, scope);
  }

  /** The variant is tested in front of the kernel, and the fields that are numbers are read there too. */
  private splitOnInvariant(test: Match, whole: Atom, scope: Scope): Value {
    const { span } = test;
    const build = new Builder(span);
    const scrutinee = whole.expression.kind === "variable" ? whole.expression : giveUp();
    const ask = (variant: Variant, type: Type, answer: (fields: Variable[]) => Expression): Atom => {
      const fields = fieldTypes(variant, scrutinee.type).map((each) => newVariable("", each));
      const arms = [{ variant, fields, body: answer(fields) }];
      return this.leave({ ...test, scrutinee, arms, otherwise: zeroOf(type, build) }, type);
    };
    const results = test.arms.map(({ variant }) => {
      const parts = fieldTypes(variant, scrutinee.type).map((type, index): Value => {
        return isScalar(type) ? ask(variant, type, (fields) => fields[index]) : giveUp();
      });
      return this.inDoubt(() => this.match(test, this.cell(variant, scrutinee.type, parts, span), scope.child()));
    });
    const { otherwise } = test;
    const last = otherwise ? this.inDoubt(() => this.evaluate(otherwise, scope.child())) : (results.pop() as Value);
    return results.reduceRight((rest, result, index) => {
      const isIt = ask(test.arms[index].variant, BOOL, () => build.bool(true));
      return this.select(isIt, result, rest, span);
    }, last);
  }

  private select(condition: Term, yes: Term, no: Term, span: Span): Term;
  private select(condition: Term, yes: Value, no: Value, span: Span): Value;
  private select(condition: Term, yes: Value, no: Value, span: Span): Value {
    const build = new Builder(span);
    if (yes === no) return yes;
    if (literalOf(condition)) return literalOf(condition)?.value ? yes : no;
    if (yes.kind === "cell" && no.kind === "cell" && yes.variant === no.variant) {
      const parts = yes.parts.map((part, index) => this.select(condition, part, no.parts[index], span));
      return this.cell(yes.variant, yes.type, parts, span);
    }
    const isNumber = (value: Value): value is Term => isTerm(value) && isScalar(typeOfTerm(value));
    if (!isNumber(yes) || !isNumber(no)) return { kind: "choice", span, condition, yes, no };
    const [type, other] = [yes, no].map((term) => typeOfTerm(this.number(term)));
    if (literalOf(yes)?.value === true && literalOf(no)?.value === false) return condition;
    if (condition.kind === "atom" && yes.kind === "atom" && no.kind === "atom" && type.kind === other.kind) {
      return this.leave(build.if(condition.expression, yes.expression, no.expression), type);
    }
    const [lane, otherLane] = [type, other].map((each) => (each.kind === "nat" ? U32 : each));
    const bound = Math.max(...[yes, no].map((term) => (typeOfTerm(term).kind === "nat" ? this.boundOf(term) : 0)));
    if (lane.kind !== otherLane.kind || !fitsWord(bound)) giveUp();
    const selected = this.lane(undefined, [condition, yes, no], lane);
    this.bounds.set(selected, Math.min(Math.max(this.boundOf(yes), this.boundOf(no)), MAX_U32));
    return selected;
  }
}

function zeroOf(type: Type, build: Builder): Expression {
  return build.literal(type, type.kind === "bool" ? false : 0);
}
