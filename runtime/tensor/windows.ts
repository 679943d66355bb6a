// Kernels that are strided copies or additions of boxes: sliding windows, their adjoint, and concatenation.

import type { TensorBuffer } from "./buffer.js";
import { adder, copier, fill } from "./elementwise.js";
import { Job } from "./job.js";
import { inserted, rowMajor, type Sizes, sizeOf, type Walk } from "./nest.js";

/** Along an axis of `length` elements, tap `t` of window `i` lies on element `start + i * stride + t - before`. */
export interface Span {
  readonly length: number;
  readonly before: number;
  readonly start: number;
  readonly count: number;
  readonly stride: number;
  readonly taps: number;
}

/** Every tap of every window, in the shape `[all taps, ...counts]`. A tap that misses the source is `padding`. */
export function windows(spans: readonly Span[], padding: number, x: TensorBuffer): TensorBuffer {
  const size = unfoldedSize(spans);
  const job = new Job(size, [x]);
  if (size === 0) return job.finish(job.output(0));
  return job.finish(unfold(job, spans, padding, job.input(x, sourceSize(spans))));
}

function unfold(job: Job, spans: readonly Span[], padding: number, source: TensorBuffer): TensorBuffer {
  const needsPadding = !spans.every(liesInside);
  if (needsPadding && overlaps(spans)) {
    const inside = paddedOnce(job, spans, padding, source);
    return unfold(job, inside.spans, padding, inside.source);
  }
  const unfolded = job.output(unfoldedSize(spans));
  if (needsPadding) fill(job, unfolded, padding);
  forEachBox(spans, source, unfolded, false, (loops, from, to) => copier().run(job, { loops, walks: [from, to] }));
  return unfolded;
}

/** Whether the windows, of which there must be some, overlap so much that padding the source beats padding each tap. */
export const overlaps = (spans: readonly Span[]): boolean => 2 * sizeOf(spans.map(reach)) <= unfoldedSize(spans);

/** A copy of what the windows reach, padding included, and the same windows on it. They start at its first element. */
export function paddedOnce(
  job: Job,
  spans: readonly Span[],
  padding: number,
  source: TensorBuffer,
): { spans: Span[]; source: TensorBuffer } {
  const wholes = spans.map((span) => ({ ...span, count: reach(span), stride: 1, taps: 1 }));
  return {
    spans: spans.map((span) => ({ ...span, length: reach(span), before: 0, start: 0 })),
    source: job.untilFinished(unfold(job, wholes, padding, source)),
  };
}

/** The loops over all windows: the taps of each axis, then the windows along each. */
export const unfoldedLoops = (spans: readonly Span[]): Sizes => [
  ...spans.map(({ taps }) => taps),
  ...spans.map(({ count }) => count),
];

/** How those loops move through the source. */
export function stridesInSource(spans: readonly Span[]): Sizes {
  const strides = rowMajor(spans.map(({ length }) => length));
  return [...strides, ...spans.map(({ stride }, axis) => stride * strides[axis])];
}

/** Each element of the source as the sum, from +0.0 and by increasing tap, of the taps of `x` that lie on it. */
export function windowsAdd(spans: readonly Span[], x: TensorBuffer): TensorBuffer {
  const size = sourceSize(spans);
  const job = new Job(size + unfoldedSize(spans), [x]);
  if (size === 0) return job.finish(job.output(0));
  const unfolded = job.input(x, unfoldedSize(spans));
  const sums = job.output(size);
  fill(job, sums, 0);
  if (unfoldedSize(spans) === 0) return job.finish(sums);
  forEachBox(spans, sums, unfolded, true, (loops, sum, tap) => {
    adder().run(job, { loops, walks: [sum, tap, sum] });
  });
  return job.finish(sums);
}

/** Joins two buffers along `axis`, where they have `left` and `right` elements. `shape` holds their other axes. */
export function concat(
  shape: Sizes,
  axis: number,
  left: number,
  a: TensorBuffer,
  right: number,
  b: TensorBuffer,
): TensorBuffer {
  const size = sizeOf(inserted(shape, axis, left + right));
  const job = new Job(size, [a, b]);
  if (size === 0) return job.finish(job.output(0));
  const rows = sizeOf(shape.slice(0, axis));
  const inner = sizeOf(shape.slice(axis));
  const parts = [job.input(a, rows * left * inner), job.input(b, rows * right * inner)];
  const joined = job.output(size);
  [left * inner, right * inner].forEach((width, part) => {
    const from = { source: parts[part], offset: 0, strides: [width, 1] };
    const to = { source: joined, offset: part * left * inner, strides: [size / rows, 1] };
    if (width > 0) copier().run(job, { loops: [rows, width], walks: [from, to] });
  });
  return job.finish(joined);
}

export const sourceSize = (spans: readonly Span[]): number => sizeOf(spans.map(({ length }) => length));
const unfoldedSize = (spans: readonly Span[]): number => sizeOf(unfoldedLoops(spans));

/** How many places lie between the first tap of the first window and the last of the last, both included. */
const reach = ({ count, stride, taps }: Span): number => (count - 1) * stride + taps;

const liesInside = (span: Span): boolean =>
  span.start >= span.before && span.start - span.before + reach(span) <= span.length;

/** Along one axis, `taps` taps from `tap` on, of `count` windows from `window` on, all of which lie on the source. */
type Run = Readonly<{ tap: number; taps: number; window: number; count: number }>;

/** Splits an axis into runs, by increasing tap. With `disjoint`, no two places of a run lie on one element. */
function runsOf(span: Span, disjoint: boolean): Run[] {
  const { length, stride, taps } = span;
  const first = span.start - span.before;
  const count = disjoint && stride === 0 ? 1 : span.count;
  if (liesInside(span) && (!disjoint || stride >= taps)) return [{ tap: 0, taps, window: 0, count }];
  if (count === 1 || stride === 0) {
    const tap = Math.max(0, -first);
    const end = Math.min(taps, length - first);
    return end > tap ? [{ tap, taps: end - tap, window: 0, count }] : [];
  }
  return Array.from({ length: taps }, (_, tap) => {
    const window = Math.max(0, Math.ceil(-(first + tap) / stride));
    return { tap, taps: 1, window, count: Math.min(count, Math.ceil((length - first - tap) / stride)) - window };
  }).filter((run) => run.count > 0);
}

/** Visits each choice of one run for every axis, as a nest over its taps and then its windows. */
function forEachBox(
  spans: readonly Span[],
  source: TensorBuffer,
  unfolded: TensorBuffer,
  disjoint: boolean,
  visit: (loops: number[], inSource: Walk, inUnfolded: Walk) => void,
): void {
  const runs = spans.map((span) => runsOf(span, disjoint));
  const sourceStrides = stridesInSource(spans);
  const unfoldedStrides = rowMajor(unfoldedLoops(spans));
  const descend = (box: readonly Run[], inSource: number, inUnfolded: number): void => {
    const axis = box.length;
    if (axis === spans.length) {
      visit(
        [...box.map(({ taps }) => taps), ...box.map(({ count }) => count)],
        { source, offset: inSource, strides: sourceStrides },
        { source: unfolded, offset: inUnfolded, strides: unfoldedStrides },
      );
      return;
    }
    const { start, before, stride } = spans[axis];
    for (const run of runs[axis]) {
      const element = start - before + run.window * stride + run.tap;
      const place = run.tap * unfoldedStrides[axis] + run.window * unfoldedStrides[spans.length + axis];
      descend([...box, run], inSource + element * sourceStrides[axis], inUnfolded + place);
    }
  };
  descend([], 0, 0);
}
