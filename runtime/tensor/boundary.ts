// What an emitted export does with tensors: it checks those that it is given, and gives shapes to its results.

import type { TensorBuffer } from "./buffer.js";
import { showShape, showValue } from "./print.js";
import { type Shape, Tensor } from "./tensor.js";

/** A shape in which an undefined size fits any. */
type Pattern = readonly (number | undefined)[];

/** The buffer of an argument; without a `shape`, of any tensor. `parameter` may be a path, such as `params.fst`. */
export function unwrapTensor(
  value: unknown,
  shape: Pattern | undefined,
  callee: string,
  parameter: string,
): TensorBuffer {
  if (!isTensor(value)) {
    const found = `${showValue(value)}; make one with tensor(data, shape)`;
    throw new TypeError(misfit(callee, parameter, shape, found));
  }
  if (shape && !fits(value.shape, shape)) {
    throw new RangeError(misfit(callee, parameter, shape, `one of shape ${showShape(value.shape)}`));
  }
  const buffer = Tensor.bufferOf(value);
  if (!buffer) throw new TypeError(misfit(callee, parameter, shape, "one that was disposed"));
  return buffer;
}

/** The shape of the tensor that `keys` lead to in an argument, if there is one. Erased sizes are read from it. */
export function shapeAt(argument: unknown, ...keys: string[]): Shape | undefined {
  const found = keys.reduce((value, key) => (value as Record<string, unknown> | undefined)?.[key], argument);
  return isTensor(found) ? found.shape : undefined;
}

/** A result, which keeps the array `shape`. Without one, it has the shape `[length]`. */
export function wrapTensor<S extends Shape = [number]>(buffer: TensorBuffer, shape?: Readonly<S>): Tensor<S> {
  return new Tensor<S>(buffer, shape ?? ([buffer.length] as Shape as S));
}

const isTensor = (value: unknown): value is Tensor => value instanceof Tensor;

function fits(found: Shape, expected: Pattern): boolean {
  if (found.length !== expected.length) return false;
  for (let axis = 0; axis < found.length; axis++) {
    if (expected[axis] !== found[axis] && expected[axis] !== undefined) return false;
  }
  return true;
}

function misfit(callee: string, parameter: string, shape: Pattern | undefined, found: string): string {
  return `${callee}: expected a tensor${shape ? ` of shape ${showShape(shape)}` : ""} for ${parameter}, found ${found}`;
}
