// What a kernel may be given for each of its inputs, and the walk that each becomes.

import { TensorBuffer } from "./buffer.js";
import { type LaneType, wordOf } from "./expression.js";
import type { Job } from "./job.js";
import { checkLength } from "./memory.js";
import { extentOf, rowMajor, type Sizes, stridesAlong, type Walk } from "./nest.js";

/** A source whose axis `j` follows loop `axes[j]`; without axes, one that is laid out as the loops are. */
export interface View {
  readonly source: TensorBuffer | "counter";
  readonly axes: Sizes | undefined;
}

/** A buffer is read at the element's own position. A number or a boolean is the same at every element. */
export type Operand = TensorBuffer | View | number | boolean;

/** Reads a buffer as `view(shape, axes, buffer)` would, without the copy. */
export const along = (axes: Sizes, buffer: TensorBuffer): View => ({ source: buffer, axes });

/** The element's row-major position, as a `U32`. With `axes`, the position that a view along them would read. */
export const position = (axes?: Sizes): View => ({ source: "counter", axes });

export function sourceOf(operand: Operand): unknown {
  return typeof operand === "object" && !(operand instanceof TensorBuffer) ? operand.source : operand;
}

export function walkOf(job: Job, operand: Operand, type: LaneType, loops: Sizes): Walk {
  if (typeof operand !== "object") {
    return { source: "constant", offset: wordOf(operand, type), strides: loops.map(() => 0) };
  }
  const source = operand instanceof TensorBuffer ? operand : operand.source;
  const axes = operand instanceof TensorBuffer ? undefined : operand.axes;
  const strides = axes ? stridesAlong(axes, loops) : rowMajor(loops);
  const extent = extentOf(strides, loops);
  checkLength(extent);
  return { source: source === "counter" ? source : job.input(source, extent), offset: 0, strides };
}
