// Walks over terms. A term is a graph: a value that is used twice is one node.

import type { Span } from "../../source/source.js";
import { Builder } from "../builder.js";
import { F32, type Type, U32 } from "../types.js";
import { natsOf } from "./sizes.js";
import { type Computed, literalAtom, type Nats, type Position, type Read, type Term } from "./values.js";

export type Leaf = Exclude<Term, Computed>;
/** A leaf that depends on where the element lies. */
export type Placed = Read | Position;

export const OPERATOR_ARGUMENTS: readonly Leaf[] = ["total", "term"].map((name) => ({ kind: "argument", name }));

export const isPlaced = (term: Term): term is Placed => term.kind === "read" || term.kind === "position";

export function typeOfTerm(term: Term): Type {
  if (term.kind === "atom") return term.expression.type;
  return term.kind === "computed" ? term.type : term.kind === "position" ? U32 : F32;
}

/** Each node once, operands first. */
export function nodesOf(term: Term): Term[] {
  const nodes = new Set<Term>();
  const visit = (node: Term): void => {
    if (nodes.has(node)) return;
    if (node.kind === "computed") node.args.forEach(visit);
    nodes.add(node);
  };
  visit(term);
  return [...nodes];
}

export const readsOf = (term: Term): Read[] => nodesOf(term).filter((node) => node.kind === "read");

export const hasAxes = (term: Term): boolean => nodesOf(term).some((node) => isPlaced(node) && node.axes !== undefined);

/** The nodes that differ from element to element. */
export function varyingIn(term: Term): Set<Term> {
  const varying = new Set<Term>();
  for (const node of nodesOf(term)) {
    if (node.kind === "computed" ? node.args.some((arg) => varying.has(arg)) : node.kind !== "atom") varying.add(node);
  }
  return varying;
}

/** How many operations each element takes. */
export function costOf(term: Term): number {
  return [...varyingIn(term)].filter(({ kind }) => kind === "computed").length;
}

/** The term with each read and position replaced. It is nothing if one replacement is. */
export function replacePlaced(term: Term, replace: (leaf: Placed) => Term | undefined): Term | undefined {
  const replaced = new Map<Term, Term>();
  for (const node of nodesOf(term)) {
    const args = node.kind === "computed" ? node.args.map((arg) => replaced.get(arg) as Term) : [];
    const next = node.kind === "computed" ? { ...node, args } : isPlaced(node) ? replace(node) : node;
    if (next === undefined) return undefined;
    replaced.set(node, next);
  }
  return replaced.get(term);
}

export function literalNats(numbers: readonly number[], span: Span): Nats {
  return natsOf(numbers.map((number) => literalAtom(new Builder(span).nat(number))));
}

/** Two leaves with one key are one operand. */
export function leafKey(leaf: Leaf): string {
  if (leaf.kind === "atom") return leaf.key;
  if (leaf.kind === "argument") return leaf.name;
  return `${leaf.kind === "read" ? leaf.buffer.key : leaf.kind} along ${leaf.axes?.key}`;
}
