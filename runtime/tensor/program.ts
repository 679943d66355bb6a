// Traces an expression into a straight line of steps, in which equal subexpressions are one step and selections take
// their cheapest exact form.

import { type F32Lane, type Input, type LaneType, type Node, nodeOf, type Operation } from "./expression.js";

export type Expression = (...inputs: Input[]) => F32Lane;

/** Operands are the numbers of earlier steps. */
export type Step =
  | { readonly kind: "input"; readonly index: number }
  | { readonly kind: "constant"; readonly word: number }
  | { readonly kind: "operation"; readonly operation: Operation; readonly operands: readonly number[] };

/** The first steps are the inputs, in order. */
export interface Program {
  readonly inputs: readonly LaneType[];
  readonly steps: readonly Step[];
  readonly result: number;
}

/** A kernel holds up to twenty copies of its programs, and a wasm function at most 50,000 variables. */
const MOST_SIMD_STEPS = 2000;

export const fitsWasm = (...programs: readonly Program[]): boolean =>
  programs.reduce((total, { steps }) => total + steps.length, 0) <= MOST_SIMD_STEPS;

export function trace(expression: Expression, arity: number): Program {
  const inputs = Array.from({ length: arity }, (_, index) => ({ kind: "input" as const, index, type: "F32" as const }));
  const root = nodeOf(expression(...inputs), "F32");
  const line = new Line();
  for (const input of inputs) line.number(input);
  const result = line.number(root);
  const steps = line.steps.map((step, index, all): Step => {
    if (step.kind !== "operation" || step.operation !== "bits" || !hidesNaN(all, index, step.operands[0], result)) {
      return step;
    }
    return { ...step, operation: "anyBits" };
  });
  return { inputs: inputs.map(({ type }) => type), ...withoutDeadSteps(steps, result) };
}

const KEEPS_NAN: readonly Operation[] = ["add", "sub", "mul", "div", "sqrt"];

/**
 * Whether, when the float that step `bits` looks at is NaN, those bits reach the result only through steps that are
 * then NaN as well. So it is in `exp`, which can then skip making the NaN's bits uniform.
 */
function hidesNaN(steps: readonly Step[], bits: number, float: number, result: number): boolean {
  const nans = new Set([float]);
  const affected = new Set([bits]);
  steps.forEach((step, index) => {
    if (step.kind !== "operation") return;
    if (KEEPS_NAN.includes(step.operation) && step.operands.some((operand) => nans.has(operand))) nans.add(index);
    else if (step.operands.some((operand) => affected.has(operand))) affected.add(index);
  });
  return !affected.has(result);
}

class Line {
  readonly steps: Step[] = [];
  private readonly byNode = new Map<Node, number>();
  private readonly byText = new Map<string, number>();

  /** It keeps its own stack, since an unrolled loop makes an expression thousands of operations deep. */
  number(root: Node): number {
    const { byNode } = this;
    const numberOf = (node: Node): number => byNode.get(node) as number;
    const pending = [root];
    while (!byNode.has(root)) {
      const node = pending[pending.length - 1];
      const missing = node.kind === "operation" ? node.operands.find((operand) => !byNode.has(operand)) : undefined;
      if (missing) {
        pending.push(missing);
        continue;
      }
      pending.pop();
      if (node.kind === "operation") byNode.set(node, this.simplified(node.operation, ...node.operands.map(numberOf)));
      else byNode.set(node, this.add(node.kind === "input" ? { kind: "input", index: node.index } : node));
    }
    return numberOf(root);
  }

  private simplified(operation: Operation, ...operands: number[]): number {
    const [a, b, c] = operands;
    if (operation === "or" && a === b) return a;
    if (operation === "select") {
      const [inner, mask] = this.operandsOf(a, "xor");
      if (this.isConstant(mask, -1)) return this.simplified("select", inner, c, b);
      const [low, high] = this.operandsOf(a, "less");
      if (b === high && c === low) return this.simplified("larger", low, high);
      if (b === low && c === high) return this.simplified("smaller", high, low);
      if (this.isConstant(c, 0)) return this.simplified("and", a, b);
      if (this.isConstant(b, 0)) return this.simplified("andNot", c, a);
    }
    return this.add({ kind: "operation", operation, operands });
  }

  private operandsOf(index: number, operation: Operation): readonly number[] {
    const step = this.steps[index];
    return step.kind === "operation" && step.operation === operation ? step.operands : [];
  }

  private isConstant(index: number | undefined, word: number): boolean {
    const step = index === undefined ? undefined : this.steps[index];
    return step?.kind === "constant" && step.word === word;
  }

  private add(step: Step): number {
    const text = JSON.stringify(step);
    const index = this.byText.get(text) ?? this.steps.push(step) - 1;
    this.byText.set(text, index);
    return index;
  }
}

function withoutDeadSteps(all: readonly Step[], result: number): Pick<Program, "steps" | "result"> {
  const live = new Set([result]);
  for (let index = all.length - 1; index >= 0; index--) {
    const step = all[index];
    if (step.kind === "input") live.add(index);
    if (step.kind === "operation" && live.has(index)) for (const operand of step.operands) live.add(operand);
  }
  const numbers: number[] = [];
  const steps: Step[] = [];
  all.forEach((step, index) => {
    numbers.push(steps.length);
    if (!live.has(index)) return;
    steps.push(step.kind === "operation" ? { ...step, operands: step.operands.map((old) => numbers[old]) } : step);
  });
  return { steps, result: numbers[result] };
}
