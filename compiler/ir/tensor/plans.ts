// Plans: calls of the tensor runtime that are not yet written, so that one can still be fused into another.

import type { Span } from "../../source/source.js";
import type { Primitive } from "../primitives.js";
import type { Size } from "./sizes.js";
import { hasAxes, nodesOf, readsOf } from "./terms.js";
import type { Atom, Nats, Read, Term } from "./values.js";

/** A term, computed `size` times. It needs a `shape` only if one of its leaves has axes. */
export type Loop = Readonly<{ size: Size; shape: Nats | undefined; term: Term }>;

export type MapPlan = Readonly<{ kind: "map"; loop: Loop; count: Atom | undefined }>;
/** Its loop is over `shape` with `count` inserted at `axis`. */
export type FoldPlan = Readonly<{
  kind: "fold";
  loop: Loop;
  maker: "folding" | "reducing";
  operator: Term;
  start: Atom;
  shape: Nats;
  axis: Atom;
  count: Atom;
}>;
/** Its operands are read over the loops `count <> shape`. */
export type ContractPlan = Readonly<{ kind: "contract"; shape: Nats; count: Atom; operands: readonly Read[] }>;

/** A list of known spine whose entries are records, such as spans. */
export type Records = Readonly<{ keys: readonly string[]; rows: readonly (readonly Atom[])[] }>;
export type Given = Atom | Nats | Records;
/** A primitive into which nothing is fused. */
export type PlainPlan = Readonly<{ kind: "plain"; primitive: Primitive; args: readonly Given[] }>;

export type Plan = MapPlan | FoldPlan | ContractPlan | PlainPlan;

/** `labels` name the defs that it does the work of, in order. */
export type Planned = {
  readonly kind: "planned";
  readonly span: Span;
  readonly atom: Atom;
  plan: Plan;
  labels: string[];
};

export const isAtom = (given: Given): given is Atom => "kind" in given;

/** A scalar loop calls a function, which may fail, and may run kernels of its own between two reads. */
export const callsBack = (plan: Plan): boolean => plan.kind === "plain" && plan.primitive.effect === "writes";

/** The buffers that the call's kernel reads. */
export function buffersOf(plan: Plan): Atom[] {
  if (plan.kind !== "plain") {
    return (plan.kind === "contract" ? plan.operands : readsOf(plan.loop.term)).map(({ buffer }) => buffer);
  }
  return plan.args.filter((_, index) => plan.primitive.parameters[index].type.kind === "buffer").filter(isAtom);
}

/** What a map's kernel is given first: its count, unless it needs its shape. */
export function extentOf({ loop, count }: MapPlan): Given {
  return ((hasAxes(loop.term) ? loop.shape : count) ?? loop.shape) as Given;
}

function atomsIn(given: Given | undefined): readonly Atom[] {
  if (given === undefined) return [];
  if (isAtom(given)) return [given];
  return "rows" in given ? given.rows.flat() : (given.items ?? (given.array ? [given.array] : []));
}

/** Every atom that the call may mention. */
export function atomsOf(plan: Plan): Atom[] {
  const inTerm = (term: Term): (Given | undefined)[] =>
    nodesOf(term).flatMap((node) => {
      if (node.kind === "read") return [node.buffer, node.axes];
      return node.kind === "position" ? [node.axes] : node.kind === "atom" ? [node] : [];
    });
  switch (plan.kind) {
    case "map":
      return [extentOf(plan), ...inTerm(plan.loop.term)].flatMap(atomsIn);
    case "fold":
      return [plan.start, plan.shape, plan.axis, plan.count, ...inTerm(plan.loop.term)].flatMap(atomsIn);
    case "contract":
      return [plan.shape, plan.count, ...plan.operands.flatMap(inTerm)].flatMap(atomsIn);
    case "plain":
      return plan.args.flatMap(atomsIn);
  }
}
