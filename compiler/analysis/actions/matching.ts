// Matching two values in which some holes are unknowns. It only guesses: the kernel judges the result.

import type { Term } from "../../core/terms.js";
import { mapSubterms, subterms } from "../../core/traverse.js";
import { asConstruction, asNatural, successors } from "../../kernel/literals.js";
import { type Value, variable } from "../../kernel/values.js";
import type { View } from "../../report/view.js";
import { functionFrom } from "./abstraction.js";

const MOST_DEPTH = 48;

/** Two calls of one def can be equal although their arguments differ, so neither way of reading finds every answer. */
export const READINGS = ["written", "reduced"] as const;
export type Reading = (typeof READINGS)[number];

export class Matching {
  /** By the unknown's name, in the context of `view`. */
  readonly solutions = new Map<string, Term>();

  constructor(
    private readonly view: View,
    private readonly unknowns: ReadonlyMap<string, unknown>,
    readonly reading: Reading,
  ) {}

  /** Solves what it can so that `a` equals `b`: in its own reading, and failing that in the other. */
  match(a: Value, b: Value, depth = 0): void {
    const { view } = this;
    if (depth > MOST_DEPTH || ![a, b].some((value) => this.openIn(view.folded(value)).length > 0)) return;
    if (this.solve(a, b) || this.solve(b, a)) return;
    for (const reading of this.reading === "written" ? READINGS : READINGS.toReversed()) {
      const [left, right] = [a, b].map((value) => (reading === "written" ? view.expose(value) : view.whnf(value)));
      const pairs = left && right && partsOf(left, right);
      if (left && right && (this.solve(left, right) || this.solve(right, left))) return;
      if (pairs === undefined) continue;
      for (const [first, second] of pairs) this.match(first, second, depth + 1);
      return;
    }
    for (const [pattern, value] of [
      [a, b],
      [b, a],
    ]) {
      this.solveFunction(pattern, value);
      this.solveNumber(pattern, value);
    }
  }

  /** Like `match`, but keeps its solutions only if they do make `pattern` equal to `value`. */
  matchWhole(pattern: Value, value: Value): void {
    const { view, solutions } = this;
    const known = new Set(solutions.keys());
    this.match(pattern, value);
    const written = solutions.size > known.size ? view.folded(pattern) : undefined;
    if (written !== undefined && view.equal(view.evaluate(filled(written, solutions)), value)) return;
    for (const name of solutions.keys()) if (!known.has(name)) solutions.delete(name);
  }

  /** Whether `unknown` is one. Its solution may have to wait until those in `value` are known. */
  private solve(unknown: Value, value: Value): boolean {
    const hole = this.view.expose(unknown);
    if (hole.kind !== "hole" || !this.unknowns.has(hole.name)) return false;
    this.settle(hole.name, this.view.folded(value));
    return true;
  }

  /** `?f(a)` against a value that has `a` in it. */
  private solveFunction(pattern: Value, value: Value): void {
    const call = this.view.whnf(pattern);
    if (call?.kind !== "application" || call.head.kind !== "hole" || call.args.length !== 1) return;
    if (this.unknowns.has(call.head.name)) this.settle(call.head.name, functionFrom(this.view, call.args[0], value));
  }

  /** Arithmetic on one unknown against a numeral, by bisection: a sum or a product grows with its operands. */
  private solveNumber(pattern: Value, value: Value): void {
    const { view } = this;
    const term = view.folded(pattern);
    const [name, ...others] = this.openIn(term);
    const wanted = this.numberOf(value);
    if (term === undefined || name === undefined || others.length > 0 || wanted === undefined) return;
    const guess = (count: number): Term => ({ kind: "nat", value: count, span: term.span });
    const resultFor = (count: number): number =>
      this.numberOf(view.evaluate(filled(term, new Map(this.solutions).set(name, guess(count))))) ?? Number.NaN;
    let [low, high] = [0, wanted];
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      if (resultFor(middle) < wanted) low = middle + 1;
      else high = middle;
    }
    if (resultFor(low) === wanted && resultFor(low + 1) !== wanted) this.settle(name, guess(low));
  }

  private numberOf(value: Value): number | undefined {
    const term = this.view.reduced(value);
    return term?.kind === "nat" ? term.value : undefined;
  }

  private settle(unknown: string, term: Term | undefined): void {
    if (term === undefined || this.solutions.has(unknown)) return;
    if (!holesIn(term).some(({ name }) => this.unknowns.has(name) || name === "…")) this.solutions.set(unknown, term);
  }

  /** The unknowns of `term` that have no solution yet. */
  private openIn(term: Term | undefined): string[] {
    const names = new Set(term && holesIn(term).map(({ name }) => name));
    return [...names].filter((name) => this.unknowns.has(name) && !this.solutions.has(name));
  }
}

function filled(term: Term, solutions: ReadonlyMap<string, Term>): Term {
  if (term.kind === "hole") return solutions.get(term.name) ?? term;
  return mapSubterms(term, (part, passed) => (passed > 0 ? part : filled(part, solutions)));
}

function holesIn(term: Term): Extract<Term, { kind: "hole" }>[] {
  return term.kind === "hole" ? [term] : subterms(term).flatMap(holesIn);
}

type Pair = readonly [Value, Value];

/** The parts that must agree, if the two values have one head. */
function partsOf(a: Value, b: Value): Pair[] | undefined {
  const zip = (left: readonly Value[], right: readonly Value[]): Pair[] | undefined =>
    left.length === right.length ? left.map((part, at) => [part, right[at]]) : undefined;
  if (a.kind === "call" && b.kind === "call") return a.definition === b.definition ? zip(a.args, b.args) : undefined;
  if (a.kind === "datatype" && b.kind === "datatype") return a.name === b.name ? zip(a.args, b.args) : undefined;
  if (a.kind === "application" && b.kind === "application") return zip([a.head, ...a.args], [b.head, ...b.args]);
  if (a.kind === "equation" && b.kind === "equation") return zip([a.type, a.left, a.right], [b.type, b.left, b.right]);
  if (a.kind === "kind" && b.kind === "kind") return [[a.grade, b.grade]];
  if (a.kind === "functionType" && b.kind === "functionType") {
    // No solution can mention this variable, since it is in no context.
    const argument = variable(a.binder, -1);
    return zip([a.domain, a.codomain(argument)], [b.domain, b.codomain(argument)]);
  }
  const [m, n] = [asNatural(a), asNatural(b)];
  if (m && n) {
    const shared = Math.min(m.count, n.count);
    return shared === 0 ? [] : [[successors(m.count - shared, m.base), successors(n.count - shared, n.base)]];
  }
  const [left, right] = [asConstruction(a), asConstruction(b)];
  return left && left.name === right?.name ? zip(left.fields, right.fields) : undefined;
}
