// What an emitted export does with tensors: it checks those that it is given, and gives shapes to its results.

import { get, type TensorBuffer } from "./buffer.js";
import { sizeOf } from "./nest.js";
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
  if (shape && !fits(Tensor.shapeOf(value), shape)) {
    throw new RangeError(misfit(callee, parameter, shape, `one of shape ${showShape(value.shape)}`));
  }
  const buffer = Tensor.bufferOf(value);
  if (!buffer) throw new TypeError(misfit(callee, parameter, shape, "one that was disposed"));
  return buffer;
}

/** Likewise for the tensor of an `Indices`, each of whose elements must be a whole number below `bound`. */
export function unwrapIndices(
  value: unknown,
  shape: Pattern | undefined,
  bound: number,
  callee: string,
  parameter: string,
): TensorBuffer {
  const buffer = unwrapTensor(value, shape, callee, parameter);
  const size = sizeOf(Tensor.shapeOf(value as Tensor));
  for (let position = 0; position < size; position++) {
    const index = get(buffer, position);
    if (index >= 0 && index < bound && Number.isInteger(index)) continue;
    const expected = `a whole number from 0${Number.isFinite(bound) ? `, below ${bound},` : ""} for each element`;
    const found = `${index} at position ${position}`;
    throw new RangeError(`${callee}: expected ${expected} of ${parameter}, found ${found}`);
  }
  return buffer;
}

/** The shape of the tensor that `keys` lead to in an argument, if there is one. Erased sizes are read from it. */
export function shapeAt(argument: unknown, ...keys: string[]): Shape | undefined {
  const found = keys.reduce((value, key) => (value as Record<string, unknown> | undefined)?.[key], argument);
  return isTensor(found) ? Tensor.shapeOf(found) : undefined;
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
