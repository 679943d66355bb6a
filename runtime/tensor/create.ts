// Makes tensors from JavaScript's numbers, arrays and typed arrays.

import { blank, free } from "./memory.js";
import { sizeOf } from "./nest.js";
import { showShape, showValue } from "./print.js";
import { type Shape, Tensor } from "./tensor.js";

export type TensorData = number | ArrayLike<number> | readonly TensorData[];

export type Writable<S extends Shape> = { -readonly [Axis in keyof S]: S[Axis] };

/** The shape of nested arrays, with literal sizes where they are written out. */
type ShapeOf<D> = TensorData extends D
  ? number[]
  : [D] extends [number]
    ? []
    : [D] extends [readonly never[]]
      ? [0]
      : [D] extends [ArrayLike<infer Element> & { length: infer Length extends number }]
        ? [Length, ...ShapeOf<Element>]
        : never;

/** Deeper nesting is taken for an array that holds itself. */
const MOST_NESTING = 64;

/** A tensor of a number, or of nested arrays, with their shape. The elements are copied and rounded to 32 bits. */
export function tensor<const D extends TensorData>(data: D): Tensor<ShapeOf<D>>;
/** A tensor of the given shape, from its elements in row-major order, or from arrays nested in that shape. */
export function tensor<const S extends Shape>(data: TensorData, shape: S): Tensor<Writable<S>>;
export function tensor(data: TensorData, shape?: Shape): Tensor {
  const nesting = nestingOf(data);
  if (shape !== undefined) checkShape(shape, nesting);
  const buffer = blank(sizeOf(nesting));
  try {
    copy(data, nesting, [], buffer.values, 0);
  } catch (error) {
    free(buffer);
    throw error;
  }
  return new Tensor(buffer, Array.from(shape ?? nesting));
}

export function isShape(value: unknown): value is Shape {
  return Array.isArray(value) && Array.from(value).every((size) => Number.isSafeInteger(size) && size >= 0);
}

const isTypedArray = (value: unknown): value is ArrayLike<number> => ArrayBuffer.isView(value) && "length" in value;
const isList = (value: unknown): value is ArrayLike<unknown> => Array.isArray(value) || isTypedArray(value);

function nestingOf(data: unknown): number[] {
  const nesting: number[] = [];
  for (let first = data; isList(first); first = first[0]) {
    if (nesting.push(first.length) > MOST_NESTING) {
      throw new RangeError(`tensor: the arrays are nested more than ${MOST_NESTING} deep`);
    }
  }
  return nesting;
}

function checkShape(shape: Shape, nesting: Shape): void {
  if (!isShape(shape)) {
    const found = Array.isArray(shape) ? `[${Array.from(shape, showValue).join(", ")}]` : showValue(shape);
    throw new TypeError(`tensor: the shape must be an array of whole numbers, but it is ${found}`);
  }
  const [wanted, given] = [sizeOf(shape), sizeOf(nesting)];
  if (wanted !== given) {
    throw new RangeError(`tensor: the shape ${showShape(shape)} needs ${wanted} elements, but the data has ${given}`);
  }
  if (nesting.length > 1 && given > 0 && String(nesting) !== String(shape)) {
    throw new RangeError(
      `tensor: the shape is ${showShape(shape)}, but the arrays are nested as ${showShape(nesting)}`,
    );
  }
}

/** `path` leads from the whole data to `part`. */
function copy(part: unknown, nesting: Shape, path: number[], values: Float32Array, first: number): void {
  const misfit = (expected: string): string =>
    `tensor: data${path.map((index) => `[${index}]`).join("")} must be ${expected}, but it is ${showValue(part)}`;
  if (path.length === nesting.length) {
    if (typeof part !== "number") throw new TypeError(misfit(path.length > 0 ? "a number" : "a number or an array"));
    values[first] = part;
    return;
  }
  const length = nesting[path.length];
  if (!isList(part) || part.length !== length) throw new RangeError(misfit(`an array of ${length}, like the first`));
  const isInnermost = path.length === nesting.length - 1;
  if (isInnermost && isTypedArray(part) && typeof part[0] === "number") {
    values.set(part, first);
    return;
  }
  const stride = sizeOf(nesting.slice(path.length + 1));
  for (let index = 0; index < length; index++) {
    const element = part[index];
    if (isInnermost && typeof element === "number") values[first + index] = element;
    else copy(element, nesting, [...path, index], values, first + index * stride);
  }
}
