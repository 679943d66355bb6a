// First-order matching of two values in which some holes are unknowns. It only guesses: the kernel judges the result.

import type { Term } from "../../core/terms.js";
import { mapSubterms, subterms } from "../../core/traverse.js";
import { asConstruction, asNatural, successors } from "../../kernel/literals.js";
import { type Value, variable } from "../../kernel/values.js";
import type { View } from "../../report/view.js";

const MOST_DEPTH = 48;

export class Matching {
  /** By the unknown's name, in the context of `view`. */
  readonly solutions = new Map<string, Term>();

  constructor(
    private readonly view: View,
    private readonly unknowns: ReadonlyMap<string, unknown>,
  ) {}

  /** Solves what it can so that `a` equals `b`: as they are written, and failing that once reduced. */
  match(a: Value, b: Value, depth = 0): void {
    if (depth > MOST_DEPTH || ![a, b].some((value) => this.isOpen(this.view.folded(value)))) return;
    if (this.solve(a, b) || this.solve(b, a)) return;
    for (const read of [(value: Value) => this.view.expose(value), (value: Value) => this.view.whnf(value)]) {
      const [left, right] = [read(a), read(b)];
      const pairs = left && right && partsOf(left, right);
      if (left && right && (this.solve(left, right) || this.solve(right, left))) return;
      if (pairs === undefined) continue;
      for (const [first, second] of pairs) this.match(first, second, depth + 1);
      return;
    }
  }

  /** Like `match`, but keeps its solutions only if they do make `pattern` equal to `value`. */
  matchWhole(pattern: Value, value: Value): void {
    const { view, solutions } = this;
    const known = new Set(solutions.keys());
    this.match(pattern, value);
    const fill = (term: Term): Term =>
      term.kind === "hole"
        ? (solutions.get(term.name) ?? term)
        : mapSubterms(term, (part, passed) => (passed > 0 ? part : fill(part)));
    const written = solutions.size > known.size ? view.folded(pattern) : undefined;
    if (written !== undefined && view.equal(view.evaluate(fill(written)), value)) return;
    for (const name of solutions.keys()) if (!known.has(name)) solutions.delete(name);
  }

  /** Whether `unknown` is one. Its solution may have to wait until those in `value` are known. */
  private solve(unknown: Value, value: Value): boolean {
    const hole = this.view.expose(unknown);
    if (hole.kind !== "hole" || !this.unknowns.has(hole.name)) return false;
    const term = this.solutions.has(hole.name) ? undefined : this.view.folded(value);
    if (term !== undefined && !holesIn(term).some(({ name }) => this.unknowns.has(name) || name === "…")) {
      this.solutions.set(hole.name, term);
    }
    return true;
  }

  private isOpen(term: Term | undefined): boolean {
    return term !== undefined && holesIn(term).some(({ name }) => this.unknowns.has(name) && !this.solutions.has(name));
  }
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
