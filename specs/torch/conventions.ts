// Turns PyTorch's ways of naming sizes and axes into plain numbers. Nothing here refuses anything: what does not fit
// becomes an argument that does not fit either, for the library's checked forms to find.

export type Shape = readonly number[];

export const sizeOf = (shape: Shape): number => shape.reduce((product, size) => product * size, 1);

/** A negative axis counts from the end. One that is too far back becomes one past the last. */
export function axisOf(axis: number, rank: number): number {
  if (axis >= 0) return axis;
  return axis + rank >= 0 ? axis + rank : rank;
}

/** PyTorch lets a tensor without axes be taken along axis 0 or -1, as if it had one. */
export const isScalarsAxis = (shape: Shape, axis: unknown): boolean =>
  shape.length === 0 && (axis === 0 || axis === -1);

/** In the target of a broadcast, `-1` keeps the size that the axis has. */
export const keepSizes = (target: Shape, from: Shape): Shape =>
  target.map((size, axis) => (size === -1 ? (from[from.length - target.length + axis] ?? size) : size));

/** Along each axis from the last, the first size that is not one. */
export function broadcastShape(shapes: readonly Shape[]): Shape {
  const rank = Math.max(...shapes.map((shape) => shape.length));
  return Array.from({ length: rank }, (_, axis) => {
    const sizes = shapes.map((shape) => shape[shape.length - rank + axis] ?? 1);
    return sizes.find((size) => size !== 1) ?? 1;
  });
}

/** Works out one `-1`. A shape that cannot be worked out becomes one that is too large. */
export function inferShape(shape: Shape, size: number): Shape {
  const known = shape.filter((length) => length >= 0);
  const missing = size / sizeOf(known);
  const isClear = known.length === shape.length - 1 && shape.includes(-1) && Number.isInteger(missing);
  if (known.length === shape.length) return shape;
  return isClear ? shape.map((length) => (length >= 0 ? length : missing)) : [size + 1];
}

/** How many of `start`, `start + step` ... come before `stop`. It is negative if the steps never get there. */
export const countUpTo = (start: number, stop: number, step: number): number =>
  step === 0 || (stop - start) * step < 0 ? -1 : Math.ceil((stop - start) / step);

/** A bound of a Python slice, as a place from 0 to `length`. */
export const clamp = (bound: number, length: number): number =>
  Math.min(Math.max(bound < 0 ? bound + length : bound, 0), length);
