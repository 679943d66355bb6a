// One call of a kernel, as memory sees it: its operands are made readable, its result gets room, and afterwards the
// temporaries go. It also picks the backend, since a little work is done sooner in TypeScript than it is moved to wasm.

import { assertAlive, TensorBuffer, TINY } from "./buffer.js";
import { adopt, allocate, beginJob, freeTemporary, hold, moveOut, newArray, place, recycle } from "./memory.js";
import { settings } from "./settings.js";
import { NO_ADDRESS } from "./wasm/heap.js";

export class Job {
  readonly inWasm: boolean;
  private readonly temporaries: TensorBuffer[] = [];

  /** `work` is how many elements the kernel computes or combines. Operands that are not buffers are ignored. */
  constructor(work: number, operands: readonly unknown[], fitsWasm = true) {
    this.inWasm = fitsWasm && work > TINY && settings().backend === "wasm";
    beginJob();
    for (const operand of operands) {
      if (!(operand instanceof TensorBuffer)) continue;
      if (this.inWasm) hold(operand);
      else assertAlive(operand);
      if (operand.isConsumed) this.temporaries.push(operand);
    }
  }

  /** An operand with at least `extent` elements, where the backend can read it. A short one is padded with zeros. */
  input(operand: TensorBuffer, extent: number): TensorBuffer {
    if (operand.length >= extent && !(this.inWasm && operand.length <= TINY)) {
      if (this.inWasm) place(operand);
      return operand;
    }
    const padded = this.untilFinished(this.output(Math.max(extent, operand.length)));
    padded.values.set(operand.values);
    padded.values.fill(0, operand.length);
    return padded;
  }

  /** Room for a result, whose elements are not yet written. */
  output(length: number): TensorBuffer {
    return this.inWasm ? allocate(length) : adopt(newArray(length));
  }

  /** Whether `overwrite` may be given this input, provided that each element is read before it is written. */
  mayOverwrite(input: TensorBuffer, length: number): boolean {
    return this.inWasm && input.isConsumed && input.length === length;
  }

  overwrite(input: TensorBuffer): TensorBuffer {
    return recycle(input);
  }

  /** Has `finish` free an output that is not the result. */
  untilFinished(buffer: TensorBuffer): TensorBuffer {
    this.temporaries.push(buffer);
    return buffer;
  }

  finish(result: TensorBuffer): TensorBuffer {
    for (const buffer of this.temporaries) {
      if (buffer !== result) freeTemporary(buffer);
    }
    if (result.length <= TINY && result.address !== NO_ADDRESS) moveOut(result);
    return result;
  }
}
