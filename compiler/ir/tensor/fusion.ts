// Fusion: where a kernel reads the result of an elementwise one, it computes that element itself.
// This is the law `tabulate_get` as a rewrite. It holds only for a position below the count, so the two sizes must be
// seen to be equal: a shorter buffer would read +0.0 where the term gives something else.

import type { Span } from "../../source/source.js";
import { contractWindows } from "../erase/tensors.js";
import type { Variable } from "../expressions.js";
import { buffersOf, type ContractPlan, type Loop, type Plan, type Planned } from "./plans.js";
import { dimsOf, isSameSize, numbersOf, product, regrouped, type Size, sizeOfNat, turning } from "./sizes.js";
import {
  costOf,
  hasAxes,
  isPlaced,
  leafKey,
  literalNats,
  nodesOf,
  readsOf,
  replacePlaced,
  varyingIn,
} from "./terms.js";
import type { Atom, Nats, Read, Term } from "./values.js";

/** Past these a kernel no longer keeps its values in registers, and gains nothing from growing. */
const MOST_OPERATIONS = 300;
const MOST_OPERANDS = 12;
/** Work on constants costs a kernel nothing, but a chain of it would be copied whole at each step of fusing. */
const MOST_WITH_CONSTANTS = 2 * MOST_OPERATIONS;
/** So few operations cost less to repeat than to store and load. */
const CHEAP = 2;

/** Changes the plans of one block. Those that are fused away stay, with no reader. `kept` have other uses too. */
export function fuse(statements: readonly Planned[], kept: ReadonlySet<Variable>): void {
  const readers = new Map(statements.map(({ atom }) => [atom, new Set<Planned>()]));
  const replace = (statement: Planned, plan: Plan): void => {
    for (const buffer of buffersOf(statement.plan)) readers.get(buffer)?.delete(statement);
    statement.plan = plan;
    for (const buffer of buffersOf(plan)) readers.get(buffer)?.add(statement);
  };
  for (const statement of statements) replace(statement, statement.plan);

  const consider = (producer: Planned, isWorthIt: (loop: Loop, readers: number) => boolean): void => {
    const { atom, plan } = producer;
    const consumers = [...(readers.get(atom) ?? [])];
    if (plan.kind !== "map" || consumers.length === 0 || !isWorthIt(plan.loop, consumers.length)) return;
    const plans = consumers.map((consumer) => fusedInto(consumer, atom, plan.loop));
    const vanishes = !kept.has(atom.expression as Variable) && plans.every((fused) => fused !== undefined);
    if (!vanishes && !isFree(plan.loop.term)) return;
    for (const [index, consumer] of consumers.entries()) {
      const fused = plans[index];
      if (fused === undefined) continue;
      replace(consumer, fused);
      if (!isFree(plan.loop.term)) consumer.labels = [...producer.labels, ...consumer.labels];
    }
    if (vanishes) for (const buffer of buffersOf(plan)) readers.get(buffer)?.delete(producer);
  };
  // Views go first, so that the cost of the others is seen as it will be.
  for (const statement of statements) consider(statement, ({ term }) => isFree(term));
  // Going backwards, the readers of a value that is used twice have already become one kernel if they can.
  for (const statement of statements.toReversed()) consider(statement, (loop, count) => count === 1 || isCheap(loop));
  for (const { atom, plan } of statements) {
    const [reader, another] = readers.get(atom) ?? [];
    const fused = reader && !another && !kept.has(atom.expression as Variable) && convolution(reader.plan, atom, plan);
    if (fused) replace(reader, fused);
  }
}

/** A view, a constant or a position: computing it costs no more than reading it would. */
function isFree(term: Term): boolean {
  if (term.kind !== "computed" || !varyingIn(term).has(term)) return true;
  return term.args.length === 1 && term.args[0].kind === "position";
}

function isCheap(loop: Loop): boolean {
  const whole = readsOf(loop.term).filter(({ axes }) => !repeats(axes, loop.shape));
  return costOf(loop.term) <= CHEAP && whole.length <= 1;
}

/** Whether a view may read an element more than once. */
function repeats(axes: Nats | undefined, shape: Nats | undefined): boolean {
  const [numbers, loops] = [numbersOf(axes), sizesOf(shape)];
  return axes !== undefined && !(numbers && loops && turning(loops.keys(), loops).every((at) => numbers.includes(at)));
}

const sizesOf = (shape: Nats | undefined): Size[] | undefined => shape?.items?.map(sizeOfNat);

/** The consumer's plan with no read of `buffer`, which `source` computes. */
function fusedInto({ plan, span }: Planned, buffer: Atom, source: Loop): Plan | undefined {
  if (plan.kind === "plain") return undefined;
  if (plan.kind === "contract") return fusedIntoProduct(plan, buffer, source, span);
  const reads = readsOf(plan.loop.term).filter((read) => read.buffer === buffer);
  const isRepeated = new Set(reads.map(leafKey)).size > 1 || repeats(reads[0].axes, plan.loop.shape);
  // A fold to one number runs in one lane, where a kernel of its own would use all of them.
  const isSerial = plan.kind === "fold" && plan.maker === "folding" && plan.shape.items?.length === 0;
  if ((isRepeated || isSerial) && !isFree(source.term)) return undefined;
  // A map may take the shape of what it reads, if that cannot take the map's.
  const mayAdopt = plan.kind === "map" && source.shape !== undefined && isSameSize(source.size, plan.loop.size);
  const loop =
    substituted(plan.loop, buffer, source, span) ??
    (mayAdopt ? substituted(reshaped(plan.loop, source.shape, span), buffer, source, span) : undefined);
  return loop && fitsRegisters(loop.term) ? { ...plan, loop } : undefined;
}

function fitsRegisters(term: Term): boolean {
  const nodes = nodesOf(term);
  return (
    costOf(term) <= MOST_OPERATIONS &&
    nodes.filter(({ kind }) => kind === "computed").length <= MOST_WITH_CONSTANTS &&
    new Set(nodes.filter(isPlaced).map(leafKey)).size <= MOST_OPERANDS
  );
}

/** A product packs its operands through any strides, so it can take a view, but no arithmetic. */
function fusedIntoProduct(plan: ContractPlan, buffer: Atom, source: Loop, span: Span): Plan | undefined {
  const loops = sizesOf(plan.shape)?.toSpliced(0, 0, sizeOfNat(plan.count));
  if (source.term.kind !== "read" || loops === undefined) return undefined;
  const operands = plan.operands.map((read) => (read.buffer === buffer ? viewed(source, read, loops, span) : read));
  return operands.every((read) => read?.kind === "read") ? { ...plan, operands } : undefined;
}

/** A product whose second operand, `buffer`, is the windows of an image, as one call. */
function convolution(plan: Plan, buffer: Atom, source: Plan): Plan | undefined {
  if (plan.kind !== "contract" || source.kind !== "plain" || source.primitive.name !== "windows") return undefined;
  const [a, b] = plan.operands;
  const args = [plan.shape, plan.count, a.axes as Nats, a.buffer, b.axes as Nats, ...source.args];
  return a.buffer === buffer ? undefined : { kind: "plain", primitive: contractWindows, args };
}

function substituted(loop: Loop | undefined, buffer: Atom, source: Loop, span: Span): Loop | undefined {
  if (loop === undefined) return undefined;
  const elements = new Map<string, Term | undefined>();
  const elementAt = (read: Read): Term | undefined => {
    if (read.axes !== undefined) return viewed(source, read, sizesOf(loop.shape), span);
    return isSameSize(source.size, loop.size) ? reshaped(source, loop.shape, span)?.term : undefined;
  };
  const term = replacePlaced(loop.term, (leaf) => {
    if (leaf.kind !== "read" || leaf.buffer !== buffer) return leaf;
    if (!elements.has(leafKey(leaf))) elements.set(leafKey(leaf), elementAt(leaf));
    return elements.get(leafKey(leaf));
  });
  return term && { ...loop, term };
}

/** The same loop over another shape of its size. */
function reshaped(loop: Loop, shape: Nats | undefined, span: Span): Loop | undefined {
  if (shape?.key === loop.shape?.key) return loop;
  const [from, to] = [sizesOf(loop.shape), sizesOf(shape)];
  if (!hasAxes(loop.term)) return { ...loop, shape };
  if (!from || !to || !isSameSize(product(to), loop.size)) return undefined;
  const term = mapAxes(loop.term, span, (axes) => regrouped(axes, from, to));
  return term && { ...loop, shape, term };
}

/** The element that a read with axes finds in the source's result, as a term over the reader's `loops`. */
function viewed(source: Loop, read: Read, loops: readonly Size[] | undefined, span: Span): Term | undefined {
  const outer = numbersOf(read.axes);
  if (!outer || !loops) return undefined;
  const [from, dims] = [sizesOf(source.shape), dimsOf(outer, loops)];
  if (!isSameSize(source.size, product(dims))) return undefined;
  const term = mapAxes(source.term, span, (axes) => from && regrouped(axes, from, dims)?.map((axis) => outer[axis]));
  return term && replacePlaced(term, (leaf) => (leaf.axes ? leaf : { ...leaf, axes: read.axes }));
}

function mapAxes(term: Term, span: Span, change: (axes: number[]) => number[] | undefined): Term | undefined {
  return replacePlaced(term, (leaf) => {
    if (leaf.axes === undefined) return leaf;
    const numbers = numbersOf(leaf.axes);
    const changed = numbers && change(numbers);
    return changed && { ...leaf, axes: literalNats(changed, span) };
  });
}
