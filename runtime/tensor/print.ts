// How tensors, shapes and unexpected values read in logs and error messages.

import { get, type TensorBuffer } from "./buffer.js";
import { rowMajor, type Sizes, sizeOf } from "./nest.js";

/** A tensor with more elements than this shows only the ends of each axis. */
const MOST_SHOWN = 100;
const MOST_ELIDED = 300;

/** An unknown size is shown as `_`. */
export function showShape(shape: readonly (number | undefined)[]): string {
  return `[${shape.map((size) => size ?? "_").join(", ")}]`;
}

export function showValue(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}...` : value);
  if (typeof value === "function") return "a function";
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return `an array of ${value.length}`;
  return ArrayBuffer.isView(value) ? `a typed array (${value.constructor.name})` : "an object";
}

export function printTensor(shape: Sizes, buffer: TensorBuffer | undefined): string {
  const title = `Tensor<${showShape(shape)}>`;
  if (!buffer) return `${title} (disposed)`;
  if (sizeOf(shape) === 0) return `${title} []`;
  const shownWith = (ends: number): number => sizeOf(shape.map((size) => Math.min(size, 2 * ends)));
  const ends = sizeOf(shape) <= MOST_SHOWN ? MOST_SHOWN : [3, 2, 1].find((ends) => shownWith(ends) <= MOST_ELIDED);
  if (ends === undefined) return `${title} [...]`;

  const strides = rowMajor(shape);
  let width = 0;
  const print = (axis: number, position: number): string => {
    if (axis === shape.length) {
      const text = showFloat(get(buffer, position));
      width = Math.max(width, shape.length > 1 ? text.length : 0);
      return text.padStart(width);
    }
    const part = (first: number, length: number): string[] =>
      Array.from({ length }, (_, index) => print(axis + 1, position + (first + index) * strides[axis]));
    const size = shape[axis];
    const parts = size <= 2 * ends ? part(0, size) : [...part(0, ends), "...", ...part(size - ends, ends)];
    const inner = shape.length - 1 - axis;
    return `[${parts.join(inner === 0 ? ", " : `,${"\n".repeat(Math.min(inner, 2))}${" ".repeat(axis + 1)}`)}]`;
  };
  // The first pass finds the widest element, and the second lines the columns up.
  print(0, 0);
  return `${title}${shape.length > 1 ? "\n" : " "}${print(0, 0)}`;
}

/** Six digits, as many as every float has; whole numbers in full. */
function showFloat(value: number): string {
  if (Object.is(value, -0)) return "-0";
  if (Number.isInteger(value) && Math.abs(value) <= 2 ** 24) return String(value);
  const rounded = Number(value.toPrecision(6));
  return Math.abs(rounded) >= 1e7 ? rounded.toExponential() : String(rounded);
}
