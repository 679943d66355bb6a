// Gives a loop a copy of its own for each bare constructor that it is called with and tests in every round, such as
// the operation of an elementwise loop. A loop is seldom worth inlining, but the test is worth removing.

import { Builder } from "../builder.js";
import { type Call, type Construct, derive, type Expression, type Func, isAtom } from "../expressions.js";
import type { Summaries } from "../simplify/summaries.js";
import { contains, copyBody, freeVariables, rewrite, walk } from "../traverse.js";

const LARGEST = 120;
const MOST_COPIES = 4;

export class Specialiser {
  private readonly copies = new Map<Func, Map<string, Func>>();
  private readonly invariants = new Map<Func, Set<Expression>>();

  constructor(
    private readonly summaries: Summaries,
    private readonly optimise: (func: Func) => void,
  ) {}

  specialiseCalls(func: Func): void {
    if (!contains(func.body, (node) => node.kind === "call" && this.specialise(node) !== node)) return;
    func.body = rewrite(func.body, (node) => (node.kind === "call" ? this.specialise(node) : node));
  }

  private specialise(call: Call): Call {
    const { callee, args } = call;
    const summary = this.summaries.get(callee);
    if (!summary?.hasLoop || summary.isUnfinished || summary.cycles.size > 0 || summary.size > LARGEST) return call;
    const index = args.findIndex((arg, at) => {
      const parameter = callee.parameters[at];
      return (
        arg.kind === "construct" &&
        isAtom(arg) &&
        summary.usage.opened.has(parameter) &&
        this.readInLoops(callee).has(parameter)
      );
    });
    if (index < 0) return call;
    const constant = args[index] as Construct;
    const copies = this.copies.get(callee) ?? new Map<string, Func>();
    const key = `${index} ${constant.variant.tag}`;
    let copy = copies.get(key);
    if (copy === undefined) {
      if (copies.size === MOST_COPIES) return call;
      const { parameters, body } = copyBody(callee.parameters, callee.body);
      const build = new Builder(callee.span);
      const bound = build.let(parameters[index], build.construct(constant.variant, parameters[index].type, []), body);
      copy = derive(callee, constant.variant.tag, { parameters: parameters.toSpliced(index, 1), body: bound });
      this.copies.set(callee, copies.set(key, copy));
      this.optimise(copy);
    }
    return { ...call, callee: copy, args: args.toSpliced(index, 1) };
  }

  private readInLoops(func: Func): Set<Expression> {
    const read = this.invariants.get(func) ?? new Set();
    if (!this.invariants.has(func)) {
      walk(func.body, (node) => {
        if (node.kind === "loop") for (const variable of freeVariables(node.body)) read.add(variable);
      });
      this.invariants.set(func, read);
    }
    return read;
  }
}
