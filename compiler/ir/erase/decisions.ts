// Case trees as graphs of decisions. The source tests a literal one bit, successor or character at a time, and copies
// the rows below it onto every branch. Here equal branches are one object, so those tests fold back into literals.

import type { Name } from "../../core/names.js";
import { literalNames } from "../../core/names.js";
import type { Span } from "../../source/source.js";
import type { Expression, Variable } from "../expressions.js";
import type { Place } from "./places.js";
import type { Representation } from "./representations.js";

/** The body of one row of the source, over the places that it uses. */
export type Row = Readonly<{ parameters: readonly Variable[]; body: Expression }>;

export type Arms = ReadonlyMap<Name, Decision>;
/** A number, or the codes of a string. */
export type Constant = number | readonly number[];
export type Choice = Readonly<{ constant: Constant; next: Decision }>;

type Test = Readonly<{ span: Span; place: Place }>;
type Shape =
  | Readonly<{ kind: "row"; span: Span; row: Row; places: readonly Place[] }>
  /** `otherwise` is absent if the constructors without an arm cannot occur. */
  | (Test & Readonly<{ kind: "split"; representation: Representation; arms: Arms; otherwise: Decision | undefined }>)
  | (Test & Readonly<{ kind: "choice"; type: "nat" | "u32" | "string"; choices: Choice[]; otherwise: Decision }>);

/** `needs` are the fields that it reads and that an arm above it must bind. */
export type Decision = Shape & Readonly<{ id: number; needs: ReadonlySet<Place> }>;

export function successorsOf(decision: Shape): Decision[] {
  if (decision.kind === "row") return [];
  const chosen = decision.kind === "split" ? [...decision.arms.values()] : decision.choices.map(({ next }) => next);
  return decision.otherwise === undefined ? chosen : [...chosen, decision.otherwise];
}

export class Decisions {
  private readonly interned = new Map<string, Decision>();
  private readonly rowIds = new Map<Row, number>();

  row(row: Row, places: readonly Place[], span: Span): Decision {
    if (!this.rowIds.has(row)) this.rowIds.set(row, this.rowIds.size);
    return this.intern(`row ${this.rowIds.get(row)} ${places.map(({ id }) => id)}`, { kind: "row", span, row, places });
  }

  /** `arms` is not empty. */
  split(test: Test, representation: Representation, arms: Arms, otherwise: Decision | undefined): Decision {
    const [first] = arms.values();
    const arm = (name: Name): Decision => arms.get(name) ?? otherwise ?? first;
    if (test.place.origin.kind === "word") return first;
    switch (representation.kind) {
      case "char":
      case "tensor":
      case "buffer":
        return first;
      case "u32":
      case "f32":
        return this.foldBits(
          test.span,
          test.place.fields(literalNames[representation.kind === "u32" ? "U32" : "F32"]),
          first,
        );
      case "nat":
        return this.foldSuccessor(test, arm(literalNames.Zero), arm(literalNames.Succ));
      case "string": {
        const folded = this.foldText(test, arm(literalNames.SNil), arm(literalNames.SCon));
        if (folded !== undefined) return folded;
      }
    }
    const all = successorsOf({ kind: "split", ...test, representation, arms, otherwise });
    const opensNothing = [...arms.keys()].every((name) => !readsAny(first, test.place.fields(name)));
    if (opensNothing && all.every((next) => next === first)) return first;
    const key = `split ${test.place.id} ${[...arms].map(([name, { id }]) => `${name.text} ${id}`)} ${otherwise?.id}`;
    return this.intern(key, { kind: "split", ...test, representation, arms, otherwise });
  }

  private choice(test: Test, type: "nat" | "u32" | "string", all: Choice[], otherwise: Decision): Decision {
    const choices = all.filter(({ next }) => next !== otherwise);
    if (choices.length === 0) return otherwise;
    const targets = choices.map(({ constant, next }) => `${constant}:${next.id}`);
    const key = `choice ${test.place.id} ${targets} ${otherwise.id}`;
    return this.intern(key, { kind: "choice", ...test, type, choices, otherwise });
  }

  private foldSuccessor({ span, place }: Test, zero: Decision, successor: Decision): Decision {
    const { of: whole, count } = place.origin.kind === "predecessor" ? place.origin : { of: place, count: 0 };
    const choices = [{ constant: count, next: zero }];
    if (successor.kind !== "choice" || successor.place !== whole) {
      return this.choice({ span, place: whole }, "nat", choices, successor);
    }
    if (zero === successor) return zero;
    const others = successor.choices.filter(({ constant }) => constant !== count);
    return this.choice({ span, place: whole }, "nat", [...choices, ...others], successor.otherwise);
  }

  /** Tests of bits are a choice among numbers if all the branches that stop short of the last bit agree. */
  private foldBits(span: Span, [word]: readonly (Place | undefined)[], tree: Decision): Decision {
    if (word?.origin.kind !== "word") return tree;
    const place = word.origin.of;
    const choices: Choice[] = [];
    const defaults = new Set<Decision>();
    const collect = (next: Decision, constant: number, tested: number): void => {
      const origin = next.kind === "split" ? next.place.origin : undefined;
      if (next.kind !== "split" || origin?.kind !== "bit" || origin.of !== place) {
        if (tested === ~0) choices.push({ constant, next });
        else defaults.add(next);
        return;
      }
      const [clear, set] = [literalNames.False, literalNames.True].map((name) => next.arms.get(name) ?? next.otherwise);
      const bit = 1 << origin.index;
      if (clear) collect(clear, constant, tested | bit);
      if (set) collect(set, (constant | bit) >>> 0, tested | bit);
    };
    collect(tree, 0, 0);
    if (defaults.size !== 1) return tree;
    choices.sort((a, b) => (a.constant as number) - (b.constant as number));
    return this.choice({ span, place }, "u32", choices, [...defaults][0]);
  }

  /** A choice among first characters, each followed by a choice among tails, is a choice among strings. */
  private foldText(test: Test, empty: Decision, filled: Decision): Decision | undefined {
    const [head, tail] = test.place.fields(literalNames.SCon);
    const [code] = head?.fields(literalNames.Chr) ?? [];
    const choices: Choice[] = [{ constant: [], next: empty }];
    let otherwise = filled;
    if (filled.kind === "choice" && filled.place === code) {
      otherwise = filled.otherwise;
      for (const { constant: first, next } of filled.choices) {
        if (next.kind !== "choice" || next.place !== tail || next.otherwise !== otherwise) return undefined;
        for (const rest of next.choices) choices.push({ ...rest, constant: [first, rest.constant].flat() });
      }
    }
    if (readsAny(otherwise, [tail]) || choices.some(({ next }) => readsAny(next, [tail]))) return undefined;
    return this.choice(test, "string", choices, otherwise);
  }

  private intern(key: string, shape: Shape): Decision {
    let decision = this.interned.get(key);
    if (decision === undefined) {
      decision = { ...shape, id: this.interned.size, needs: needsOf(shape) };
      this.interned.set(key, decision);
    }
    return decision;
  }
}

function readsAny(decision: Decision, places: readonly (Place | undefined)[]): boolean {
  return places.some((place) => place !== undefined && decision.needs.has(place));
}

function needsOf(shape: Shape): Set<Place> {
  const needs = new Set<Place>();
  for (const next of successorsOf(shape)) for (const place of next.needs) needs.add(place);
  for (const name of shape.kind === "split" ? shape.arms.keys() : []) {
    for (const field of (shape as Test).place.fields(name)) if (field) needs.delete(field);
  }
  for (const { anchor } of shape.kind === "row" ? shape.places : [shape.place]) {
    if (anchor.origin.kind === "field") needs.add(anchor);
  }
  return needs;
}
