// A tensor as TypeScript sees it: a buffer with its shape.

import type { TensorBuffer } from "./buffer.js";
import { newArray } from "./memory.js";
import { sizeOf } from "./nest.js";
import { printTensor, showShape } from "./print.js";
import { disown } from "./regions.js";

export type Shape = readonly number[];

/** An immutable array of 32-bit floats. `S` is its shape, such as `[number, 3]`. Make one with `tensor`. */
export class Tensor<S extends Shape = Shape> {
  readonly #shape: Readonly<S>;
  /** Made on demand, so that a call pays nothing for it. */
  #frozenShape: Readonly<S> | undefined;
  #buffer: TensorBuffer | undefined;

  /** @internal */
  constructor(buffer: TensorBuffer, shape: Readonly<S>) {
    this.#shape = shape;
    this.#buffer = buffer;
    buffer.holders++;
  }

  /** @internal Undefined once the tensor is disposed. */
  static bufferOf(tensor: Tensor): TensorBuffer | undefined {
    return tensor.#buffer;
  }

  /** @internal The array that checks rely on. It must never reach the user. */
  static shapeOf(tensor: Tensor): Shape {
    return tensor.#shape;
  }

  /** The size of each axis, in a frozen array. */
  get shape(): Readonly<S> {
    this.#frozenShape ??= Object.freeze(this.#shape.slice() as Shape as S);
    return this.#frozenShape;
  }

  /** A copy of the elements, in row-major order. */
  data(): Float32Array<ArrayBuffer> {
    if (!this.#buffer) throw new TypeError(`this tensor of shape ${showShape(this.#shape)} was disposed`);
    const { values } = this.#buffer;
    const size = sizeOf(this.#shape);
    if (values.length >= size) return new Float32Array(values.subarray(0, size));
    const padded = newArray(size);
    padded.set(values);
    return padded;
  }

  /** Lets the memory be reused at once. It is never needed, and it does not affect any other tensor. */
  dispose(): void {
    if (this.#buffer) disown(this.#buffer);
    this.#buffer = undefined;
  }

  toString(): string {
    return printTensor(this.#shape, this.#buffer);
  }

  /** @internal */
  [/* @__PURE__ */ Symbol.for("nodejs.util.inspect.custom")](): string {
    return this.toString();
  }
}
