// Sizes as products of a number and unknowns, so that `size([n, t, 8n])` is seen to equal `size([n * t, 8n])`,
// and what follows from them for the axes of a view.

import { type Atom, literalOf, type Nats } from "./values.js";

/** `unknowns` are the keys of atoms, in order. */
export type Size = Readonly<{ factor: number; unknowns: readonly string[] }>;

/** Past this, a product is an unknown of its own. A chain of squares would double the list at each step. */
export const MOST_UNKNOWNS = 32;

const ONE: Size = { factor: 1, unknowns: [] };

const unknownSize = (key: string): Size => ({ factor: 1, unknowns: [key] });
const sizeKey = ({ factor, unknowns }: Size): string => [factor, ...unknowns].join("*");
export const isSameSize = (a: Size | undefined, b: Size): boolean => a !== undefined && sizeKey(a) === sizeKey(b);

export function sizeOfNat(nat: Atom): Size {
  const literal = literalOf(nat);
  return literal ? { factor: Number(literal.value), unknowns: [] } : (nat.size ?? unknownSize(nat.key));
}

export function product(sizes: readonly Size[]): Size {
  const factor = sizes.reduce((total, size) => total * size.factor, 1);
  return { factor, unknowns: sizes.flatMap(({ unknowns }) => unknowns).sort() };
}

/** How many elements a shape has, given the key of its list. */
export const sizeOfList = (key: string): Size => unknownSize(`size ${key}`);

export function sizeOfShape({ items, key }: Nats): Size {
  return items ? product(items.map(sizeOfNat)) : sizeOfList(key);
}

export function natsOf(items: readonly Atom[]): Nats {
  return { items, key: `[${items.map((item) => sizeKey(sizeOfNat(item)))}]` };
}

/** The entries, if all of them are literals. */
export function numbersOf(nats: Nats | undefined): number[] | undefined {
  const literals = nats?.items?.map(literalOf);
  return literals?.every((literal) => literal !== undefined) ? literals.map(({ value }) => Number(value)) : undefined;
}

/** The shape of an operand whose axis `j` follows loop `axes[j]`. */
export function dimsOf(axes: readonly number[], loops: readonly Size[]): Size[] {
  return axes.map((axis) => loops[axis] ?? ONE);
}

/** Those of `axes` that name a loop of more than one turn. The others move no element. */
export function turning(axes: Iterable<number>, loops: readonly Size[]): number[] {
  return [...axes].filter((axis) => axis < loops.length && !isSameSize(loops[axis], ONE));
}

/**
 * The axes that read over the loops `to` what `axes` read over `from`, where both have as many elements. The two are
 * cut wherever their leading products agree. That works if the axes name each run between two cuts whole and in order.
 */
export function regrouped(axes: readonly number[], from: readonly Size[], to: readonly Size[]): number[] | undefined {
  const leading = (loops: readonly Size[], last: number): string => sizeKey(product(loops.slice(0, last + 1)));
  const targets = turning(to.keys(), to);
  const runs = new Map<number, Readonly<{ own: number[]; other: number[] }>>();
  let own: number[] = [];
  for (const loop of turning(from.keys(), from)) {
    own.push(loop);
    const end = targets.findIndex((target) => leading(to, target) === leading(from, loop));
    if (end < 0) continue;
    runs.set(own[0], { own, other: targets.splice(0, end + 1) });
    own = [];
  }
  const result: number[] = [];
  for (const left = turning(axes, from); left.length > 0; ) {
    const run = runs.get(left[0]);
    if (run === undefined || left.splice(0, run.own.length).join() !== run.own.join()) return undefined;
    result.push(...run.other);
  }
  return result;
}
