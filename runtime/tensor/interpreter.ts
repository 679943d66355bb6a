// Runs a program in TypeScript on a few dozen elements at a time, so that choosing each step's loop costs little.

import type { Operation } from "./expression.js";
import type { Walk } from "./nest.js";
import type { Program } from "./program.js";

export const CHUNK = 64;

const QUIET_NAN = 0x7fc00000;

/** A register of `CHUNK` words for each step. Registers are named by where they start. */
export class Interpreter {
  readonly floats: Float32Array;
  readonly words: Int32Array;
  readonly result: number;
  private readonly instructions: { operation: Operation; to: number; a: number; b: number; c: number }[] = [];

  constructor({ steps, result }: Program) {
    this.floats = new Float32Array(steps.length * CHUNK);
    this.words = new Int32Array(this.floats.buffer);
    this.result = result * CHUNK;
    steps.forEach((step, index) => {
      const to = index * CHUNK;
      if (step.kind === "constant") this.words.fill(step.word, to, to + CHUNK);
      if (step.kind !== "operation") return;
      const [a, b = 0, c = 0] = step.operands.map((operand) => operand * CHUNK);
      this.instructions.push({ operation: step.operation, to, a, b, c });
    });
  }

  /** Fills an input with `count` of a walk's values, from `place` on. */
  load(input: number, source: Walk["source"], place: number, stride: number, count: number): void {
    const { floats, words } = this;
    const to = input * CHUNK;
    if (typeof source === "string") {
      for (let i = 0; i < count; i++) words[to + i] = place + i * stride;
    } else {
      const { values } = source;
      for (let i = 0; i < count; i++) floats[to + i] = values[place + i * stride];
    }
  }

  /** Fills an input from a register of this or another interpreter. */
  copy(input: number, from: Interpreter, register: number, count: number): void {
    for (let i = 0; i < count; i++) this.words[input * CHUNK + i] = from.words[register + i];
  }

  store(register: number, values: Float32Array, place: number, stride: number, count: number): void {
    const { floats } = this;
    for (let i = 0; i < count; i++) values[place + i * stride] = floats[register + i];
  }

  run(count: number): void {
    const { floats, words } = this;
    for (const { operation, to, a, b, c } of this.instructions) execute(operation, floats, words, to, a, b, c, count);
  }
}

// Storing into `f` rounds to F32, and storing into `w` wraps to 32 bits. Rounding a double's sum, product, quotient or
// root of two floats gives the correctly rounded float.
// biome-ignore format: one line for each operation makes a table
function execute(
  operation: Operation, f: Float32Array, w: Int32Array, to: number, a: number, b: number, c: number, n: number,
): void {
  let i = 0;
  switch (operation) {
    case "add": for (; i < n; i++) f[to + i] = f[a + i] + f[b + i]; break;
    case "sub": for (; i < n; i++) f[to + i] = f[a + i] - f[b + i]; break;
    case "mul": for (; i < n; i++) f[to + i] = f[a + i] * f[b + i]; break;
    case "div": for (; i < n; i++) f[to + i] = f[a + i] / f[b + i]; break;
    // These move words: a `U32` may be chosen by the float that it spells, and moving a NaN as a float can change it.
    case "larger": for (; i < n; i++) w[to + i] = f[a + i] < f[b + i] ? w[b + i] : w[a + i]; break;
    case "smaller": for (; i < n; i++) w[to + i] = f[b + i] < f[a + i] ? w[b + i] : w[a + i]; break;
    case "select": for (; i < n; i++) w[to + i] = (w[a + i] & w[b + i]) | (~w[a + i] & w[c + i]); break;
    case "less": for (; i < n; i++) w[to + i] = -Number(f[a + i] < f[b + i]); break;
    case "atMost": for (; i < n; i++) w[to + i] = -Number(f[a + i] <= f[b + i]); break;
    case "equal": for (; i < n; i++) w[to + i] = -Number(f[a + i] === f[b + i]); break;
    case "and": for (; i < n; i++) w[to + i] = w[a + i] & w[b + i]; break;
    case "andNot": for (; i < n; i++) w[to + i] = w[a + i] & ~w[b + i]; break;
    case "or": for (; i < n; i++) w[to + i] = w[a + i] | w[b + i]; break;
    case "xor": for (; i < n; i++) w[to + i] = w[a + i] ^ w[b + i]; break;
    case "sqrt": for (; i < n; i++) f[to + i] = Math.sqrt(f[a + i]); break;
    case "floor": for (; i < n; i++) f[to + i] = Math.floor(f[a + i]); break;
    case "ceil": for (; i < n; i++) f[to + i] = Math.ceil(f[a + i]); break;
    case "trunc": for (; i < n; i++) f[to + i] = Math.trunc(f[a + i]); break;
    case "bits": for (; i < n; i++) w[to + i] = Number.isNaN(f[a + i]) ? QUIET_NAN : w[a + i]; break;
    case "anyBits": w.copyWithin(to, a, a + n); break;
    case "toWord": for (; i < n; i++) w[to + i] = f[a + i] >= 0 && f[a + i] < 2 ** 32 ? f[a + i] : 0; break;
    case "fromWord": for (; i < n; i++) f[to + i] = w[a + i] >>> 0; break;
    case "wordAdd": for (; i < n; i++) w[to + i] = w[a + i] + w[b + i]; break;
    case "wordSub": for (; i < n; i++) w[to + i] = w[a + i] - w[b + i]; break;
    case "wordMul": for (; i < n; i++) w[to + i] = Math.imul(w[a + i], w[b + i]); break;
    case "wordDiv": for (; i < n; i++) w[to + i] = (w[a + i] >>> 0) / (w[b + i] >>> 0); break;
    case "wordLess": for (; i < n; i++) w[to + i] = -Number(w[a + i] >>> 0 < w[b + i] >>> 0); break;
    case "wordEqual": for (; i < n; i++) w[to + i] = -Number(w[a + i] === w[b + i]); break;
    case "shiftLeft": for (; i < n; i++) w[to + i] = w[a + i] << w[b]; break;
    case "shiftRight": for (; i < n; i++) w[to + i] = w[a + i] >>> w[b]; break;
    default: operation satisfies never;
  }
}
