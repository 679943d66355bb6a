// From a plan to the operation that calls the runtime: its operands, their layout, and the kernel that it states.

import type { Span } from "../../source/source.js";
import { Builder } from "../builder.js";
import { type Expression, newVariable, typeOf, type Variable } from "../expressions.js";
import type { Effect } from "../primitives.js";
import { BUFFER, NAT, type Type } from "../types.js";
import { formulaOf } from "./formulas.js";
import type { Kernel, Layout } from "./kernel.js";
import { callsBack, extentOf, type Given, isAtom, type Plan, type Planned } from "./plans.js";
import { isPlaced, OPERATOR_ARGUMENTS } from "./terms.js";
import type { Atom, Nats, Term } from "./values.js";

/** A kernel is named after so many of the defs that it was fused from. */
const MOST_LABELS = 3;

function kernelName(labels: readonly string[]): string {
  const words = [...new Set(labels)].slice(-MOST_LABELS).flatMap((label) => label.split(/[._]+/));
  return [...words, "kernel"]
    .map((word, index) => (index > 0 ? word.charAt(0).toUpperCase() + word.slice(1) : word))
    .join("");
}

/** Writes one call. The buffers in `consumed` are read by nothing after it. */
export class CallWriter {
  private readonly build: Builder;
  private readonly args: Expression[] = [];
  /** The parts of a term that are the same at every element, computed in front of the call. */
  private readonly hoisted = new Map<Term, readonly [Variable, Expression]>();
  private readonly types: Type[] = [];

  constructor(
    span: Span,
    private readonly consumed: Set<Atom>,
  ) {
    this.build = new Builder(span);
  }

  write({ plan, labels }: Planned, variable: Variable, rest: Expression): Expression {
    const layout = this.layOut(plan, kernelName(labels));
    // Reading keeps its place among the calls that may overwrite a buffer.
    const effect: Effect = callsBack(plan) ? "writes" : "reads";
    const parameters = this.types.map((type) => ({ type }));
    const form = { kind: "kernel", layout } as const;
    const name = plan.kind === "plain" ? plan.primitive.name : plan.kind === "fold" ? plan.maker : plan.kind;
    const call = this.build.generic(
      { name, typeParameters: [], parameters, result: BUFFER, effect, form },
      [],
      this.args,
    );
    return [...this.hoisted.values()].reduceRight(
      (body, [held, value]) => this.build.let(held, value, body),
      this.build.let(variable, call, rest),
    );
  }

  private layOut(plan: Plan, name: string): Layout {
    if (plan.kind === "plain") {
      const { parameters } = plan.primitive;
      return call(
        plan.primitive.name,
        plan.args.map((arg, index) => this.given(arg, parameters[index].type)),
      );
    }
    if (plan.kind === "contract") {
      const sizes = [this.given(plan.shape), this.given(plan.count)];
      const operands = plan.operands.flatMap(({ axes, buffer }) => [this.given(axes as Nats), this.buffer(buffer)]);
      return call("contract", [...sizes, ...operands]);
    }
    const { term, shape } = plan.loop;
    const { formula, operands } = formulaOf(term);
    if (plan.kind === "fold") {
      const operator = formulaOf(plan.operator, OPERATOR_ARGUMENTS).formula;
      const kernel: Kernel = {
        name,
        maker: plan.maker,
        formulas: term.kind === "read" ? [operator] : [operator, formula],
      };
      const head = [plan.start, plan.shape, plan.axis, plan.count].map((each) => this.given(each));
      return call(kernel, [...head, ...operands.map((operand) => this.operand(operand))]);
    }
    if (term.kind === "read" && term.axes && shape) {
      return call("view", [this.given(shape), this.given(term.axes), this.buffer(term.buffer)]);
    }
    const extent = this.given(extentOf(plan));
    const kernel: Kernel = { name, maker: "elementwise", formulas: [formula] };
    return call(kernel, [extent, ...operands.map((operand) => this.operand(operand))]);
  }

  private pass(expression: Expression, type = typeOf(expression)): Layout {
    this.types.push(type);
    return this.args.push(expression) - 1;
  }

  private given(given: Given, wanted?: Type): Layout {
    if (isAtom(given))
      return wanted?.kind === "buffer" ? this.buffer(given) : this.pass(given.expression, wanted ?? NAT);
    const items = (atoms: readonly Atom[]): Layout[] => atoms.map((atom) => this.given(atom));
    if ("rows" in given) {
      return {
        kind: "array",
        items: given.rows.map((row) => ({ kind: "record", keys: given.keys, items: items(row) })),
      };
    }
    return given.array ? this.pass(given.array.expression) : { kind: "array", items: items(given.items ?? []) };
  }

  private buffer(buffer: Atom): Layout {
    const passed = this.pass(buffer.expression, BUFFER);
    return this.consumed.delete(buffer) ? call("consume", [passed]) : passed;
  }

  private operand(term: Term): Layout {
    if (!isPlaced(term)) return this.pass(this.scalar(term));
    const axes = term.axes ? [this.given(term.axes)] : [];
    if (term.kind === "position") return call("position", axes);
    return term.axes ? call("along", [...axes, this.buffer(term.buffer)]) : this.buffer(term.buffer);
  }

  private scalar(term: Term): Expression {
    if (term.kind !== "computed") return (term as Atom).expression;
    if (!this.hoisted.has(term)) {
      const args = term.args.map((arg) => this.scalar(arg));
      const value = term.primitive
        ? this.build.generic(term.primitive, [], args)
        : this.build.if(args[0], args[1], args[2]);
      this.hoisted.set(term, [newVariable("", term.type), value]);
    }
    return this.hoisted.get(term)?.[0] as Variable;
  }
}

const call = (callee: Kernel | string, items: readonly Layout[]): Layout => ({ kind: "call", callee, items });
