// Finishes a block: fuses its plans, drops what nothing uses, and writes the rest as IR. A buffer that the block made,
// and that only its kernels read, is handed to the last of them to overwrite or free.

import type { Span } from "../../source/source.js";
import { Builder } from "../builder.js";
import { type Expression, isControl, newVariable, typeOf, type Variable } from "../expressions.js";
import type { Effect } from "../primitives.js";
import { walk } from "../traverse.js";
import { BUFFER, NAT, type Type } from "../types.js";
import { formulaOf } from "./formulas.js";
import { fuse } from "./fusion.js";
import type { Kernel, Layout } from "./kernel.js";
import type { Statement } from "./output.js";
import { atomsOf, buffersOf, extentOf, type Given, isAtom, type Plan, type Planned } from "./plans.js";
import { isPlaced, type Leaf } from "./terms.js";
import type { Atom, Nats, Term } from "./values.js";

const OPERATOR_ARGUMENTS: Leaf[] = ["total", "term"].map((name) => ({ kind: "argument", name }));
/** A kernel is named after so many of the defs that it was fused from. */
const MOST_LABELS = 3;
/** For a result that the source does not name. Any other is named after the def that made it. */
const RESULT_NAMES = new Map(
  Object.entries({
    contract: "product",
    windows: "unfolded",
    windowsAdd: "folded",
    gather: "rows",
    scatterAdd: "sums",
    concat: "joined",
  }),
);

export function writeBlock(all: readonly Statement[], last: Expression): Expression {
  const planned = (statements: readonly Statement[]): Planned[] =>
    statements.filter(({ kind }) => kind === "planned") as Planned[];
  if (planned(all).length === 0) return all.reduceRight((rest, each) => prepend(each, rest, new Set()), last);
  const before = prune(all, last);
  fuse(planned(before.statements), before.kept);
  const { statements, kept } = prune(before.statements, last);
  const disposable = new Set(planned(statements).flatMap(({ atom }) => (kept.has(variableOf(atom)) ? [] : [atom])));
  return statements.reduceRight((rest, each) => prepend(each, rest, disposable), last);
}

const variableOf = ({ expression }: Atom): Variable => expression as Variable;

/** A scalar loop calls a function, which may fail, and may run kernels of its own between two reads. */
const callsBack = (plan: Plan): boolean => plan.kind === "plain" && plan.primitive.effect === "writes";

/** The statements that are needed, and the variables that are used other than as the operand of a kernel. */
function prune(all: readonly Statement[], last: Expression): { statements: Statement[]; kept: Set<Variable> } {
  const kept = new Set<Variable>();
  const read = new Set<Variable>();
  const keep = (expression: Expression): void => walk(expression, (node) => node.kind === "variable" && kept.add(node));
  const isUsed = (variable: Variable): boolean => kept.has(variable) || read.has(variable);
  keep(last);
  const statements = all.toReversed().filter((statement) => {
    if (statement.kind === "open") {
      if (!statement.fields.some(isUsed)) return false;
      keep(statement.scrutinee);
    } else if (statement.kind === "let") {
      if (statement.isDroppable && !isUsed(statement.variable)) return false;
      keep(statement.value);
    } else {
      const { atom, plan } = statement;
      if (!callsBack(plan) && !isUsed(variableOf(atom))) return false;
      for (const each of atomsOf(plan)) (callsBack(plan) ? kept : read).add(variableOf(each));
    }
    return true;
  });
  return { statements: statements.reverse(), kept };
}

/** Statements are written from the last, so the first to read a `disposable` buffer takes it out of the set. */
function prepend(statement: Statement, rest: Expression, disposable: Set<Atom>): Expression {
  const { span } = statement;
  if (statement.kind === "open") {
    const { scrutinee, variant, fields } = statement;
    return { kind: "match", span, scrutinee, arms: [{ variant, fields, body: rest }], otherwise: undefined };
  }
  if (statement.kind === "let") {
    const { variable, value } = statement;
    return rest === variable && !isControl(value) ? value : new Builder(span).let(variable, value, rest);
  }
  const variable = variableOf(statement.atom);
  // With a name, the call stays a statement, and so cannot come between a `consume` and its kernel.
  variable.name ||= nameOf(statement);
  const consumed = new Set(buffersOf(statement.plan).filter((buffer) => disposable.delete(buffer)));
  return new Call(span, consumed).write(statement, variable, rest);
}

function nameOf({ plan, labels }: Planned): string {
  const name = RESULT_NAMES.get(plan.kind === "plain" ? plan.primitive.name : plan.kind);
  return name ?? labels[labels.length - 1].replaceAll(".", "_");
}

function kernelName(labels: readonly string[]): string {
  const words = [...new Set(labels)].slice(-MOST_LABELS).flatMap((label) => label.split(/[._]+/));
  return [...words, "kernel"]
    .map((word, index) => (index > 0 ? word.charAt(0).toUpperCase() + word.slice(1) : word))
    .join("");
}

/** Gathers the operands of one call of the runtime, and their layout. */
class Call {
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
