// From a term to the formula that a module states, and the operands that a call must pass it.

import type { Formula, Step } from "./kernel.js";
import { laneOperation } from "./lanes.js";
import { type Leaf, leafKey, typeOfTerm, varyingIn } from "./terms.js";
import { type Computed, literalOf, type Term } from "./values.js";

const BUFFER_NAMES = ["x", "y", "z", "w"];

/** An operand is a leaf, or a part of the term that is the same at every element. `given` come first, used or not. */
export function formulaOf(term: Term, given: readonly Leaf[] = []): { formula: Formula; operands: Term[] } {
  const varying = varyingIn(term);
  const operands: Term[] = [...given];
  const inputs = new Map<Term | string, number>(given.map((leaf, index) => [leafKey(leaf), index]));
  const steps: Step[] = [];
  const names: string[] = [];
  const byText = new Map<string, number>();
  const byNode = new Map<Term, number>();

  const stepOf = (node: Term): Step => {
    const value = literalOf(node)?.value;
    if (value !== undefined) {
      const { kind } = typeOfTerm(node);
      const type = kind === "f32" || kind === "bool" ? kind : "u32";
      return { kind: "constant", type, text: Object.is(value, -0) ? "-0" : String(value) };
    }
    if (node.kind === "computed" && varying.has(node)) {
      const [operation, args] = spell(node);
      return { kind: "operation", operation, operands: args.map(numberOf) };
    }
    const key = node.kind === "computed" ? node : leafKey(node);
    if (!inputs.has(key)) inputs.set(key, operands.push(node) - 1);
    return { kind: "input", index: inputs.get(key) as number };
  };
  const numberOf = (node: Term): number => {
    let number = byNode.get(node);
    if (number === undefined) {
      const step = stepOf(node);
      const text = JSON.stringify(step);
      number = byText.get(text) ?? steps.push(step) - 1;
      names[number] ||= node.kind === "computed" ? node.name : "";
      byText.set(text, number);
      byNode.set(node, number);
    }
    return number;
  };
  numberOf(term);
  return { formula: { inputs: namesOf(operands), steps, names }, operands };
}

/** A selection among `Bool`s, one of them constant, is how `&&`, `||` and `not` come out of their defs. */
function spell({ primitive, type, args }: Computed): [string, readonly Term[]] {
  if (primitive !== undefined) return [laneOperation(primitive) as string, args];
  const [condition, yes, no] = args;
  const [ifYes, ifNo] = [yes, no].map((arg) => literalOf(arg)?.value);
  if (ifYes === false && ifNo === true) return ["bool.not", [condition]];
  if (ifYes === true) return ["bool.or", [condition, no]];
  return ifNo === false ? ["bool.and", [condition, yes]] : [`${type.kind}.select`, args];
}

function namesOf(operands: readonly Term[]): string[] {
  const buffers = operands.filter(({ kind }) => kind === "read");
  return operands.map((operand) => {
    if (operand.kind === "read") {
      const index = buffers.indexOf(operand);
      return buffers.length > BUFFER_NAMES.length ? `x${index + 1}` : BUFFER_NAMES[index];
    }
    if (operand.kind === "position") return "index";
    const named = operand.kind === "atom" ? operand.expression : operand;
    return ("name" in named && named.name) || "scalar";
  });
}
