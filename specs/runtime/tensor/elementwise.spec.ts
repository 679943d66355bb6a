import { expect, test } from "vitest";
import * as runtime from "../../../runtime/tensor/index.js";
import { trace } from "../../../runtime/tensor/program.js";
import { configure } from "../../../runtime/tensor/settings.js";
import * as reference from "./reference.js";
import { bufferOf, expectBits, expectOnBothBackends, generator } from "./support.js";

const { f32, u32, bool, elementwise, along, position, consume } = runtime;
const { fround } = Math;
const CASES = Number(process.env.CASES ?? 300);

const bits = (x) => (Number.isNaN(x) ? 0x7fc00000 : new Uint32Array(Float32Array.of(x).buffer)[0]);
const fromBits = (word) => new Float32Array(Uint32Array.of(word).buffer)[0];
const select = (test, a, b) => (test ? a : b);

// Each operation: the types of its operands and result, its lane form, and what Base means by it.
const OPERATIONS = [
  ["ff", "f", f32.add, (a, b) => fround(a + b)],
  ["ff", "f", f32.sub, (a, b) => fround(a - b)],
  ["ff", "f", f32.mul, (a, b) => fround(a * b)],
  ["ff", "f", f32.div, (a, b) => fround(a / b)],
  ["f", "f", f32.neg, (a) => -a],
  ["f", "f", f32.abs, Math.abs],
  ["f", "f", f32.sqrt, (a) => fround(Math.sqrt(a))],
  ["f", "f", f32.floor, Math.floor],
  ["f", "f", f32.ceil, Math.ceil],
  ["f", "f", f32.trunc, Math.trunc],
  ["bff", "f", f32.select, select],
  ["ff", "f", (a, b) => f32.select(f32.lt(a, b), b, a), (a, b) => select(a < b, b, a)],
  ["ff", "f", (a, b) => f32.select(f32.lt(a, b), a, b), (a, b) => select(a < b, a, b)],
  ["ff", "f", (a, b) => f32.select(bool.not(f32.gt(a, b)), a, b), (a, b) => select(a > b, b, a)],
  ["f", "u", f32.toU32, reference.toU32],
  ["f", "u", f32.bits, bits],
  ["u", "f", f32.fromBits, fromBits],
  ["u", "f", u32.toF32, fround],
  ["uu", "u", u32.add, (a, b) => (a + b) >>> 0],
  ["uu", "u", u32.sub, (a, b) => (a - b) >>> 0],
  ["uu", "u", u32.mul, (a, b) => Math.imul(a, b) >>> 0],
  ["uu", "u", u32.div, (a, b) => (b === 0 ? 0 : Math.floor(a / b))],
  ["uu", "u", u32.mod, (a, b) => (b === 0 ? a : a % b)],
  ["uu", "u", u32.and, (a, b) => (a & b) >>> 0],
  ["uu", "u", u32.or, (a, b) => (a | b) >>> 0],
  ["uu", "u", u32.xor, (a, b) => (a ^ b) >>> 0],
  ["u", "u", u32.not, (a) => ~a >>> 0],
  ["buu", "u", u32.select, select],
  ...[0, 9, 23, 31, 32].flatMap((count) => [
    ["u", "u", (a) => u32.shl(a, count), (a) => (a * 2 ** count) % 2 ** 32],
    ["u", "u", (a) => u32.shr(a, count), (a) => Math.floor(a / 2 ** count)],
  ]),
  ...Object.entries({
    eq: (a, b) => a === b,
    ne: (a, b) => a !== b,
    lt: (a, b) => a < b,
    le: (a, b) => a <= b,
    gt: (a, b) => a > b,
    ge: (a, b) => a >= b,
  }).flatMap(([name, meaning]) => [
    ["ff", "b", f32[name], meaning],
    ["uu", "b", u32[name], meaning],
  ]),
  ["b", "b", bool.not, (a) => !a],
  ["bb", "b", bool.and, (a, b) => a && b],
  ["bb", "b", bool.or, (a, b) => a || b],
  ["bb", "b", bool.xor, (a, b) => a !== b],
  ["bbb", "b", bool.select, select],
];
const INPUTS = ["f", "f", "f", "u", "u", "b"];

/** A random expression, as a function of lanes (side 0) or of numbers (side 1). */
function expression(random, type, depth) {
  if (depth === 0 || random.below(8) === 0) {
    const constant = { f: random.float(0.6), u: random.pick([0, 1, 7, 2 ** 31, 2 ** 32 - 1]), b: depth > 0 }[type];
    const input = random.pick(INPUTS.flatMap((other, index) => (other === type ? [index] : [])));
    return random.below(4) === 0 ? () => constant : (_, inputs) => inputs[input];
  }
  const [types, , ...sides] = random.pick(OPERATIONS.filter(([, result]) => result === type));
  const operands = [...types].map((operand) => expression(random, operand, depth - 1));
  return (side, inputs) => sides[side](...operands.map((operand) => operand(side, inputs)));
}

test("random expressions over views, scalars and positions have the bits of Base's operations", () => {
  for (let seed = 0; seed < CASES; seed++) {
    const random = generator(seed);
    const formula = expression(random, "f", 1 + random.below(4));
    const kernel = elementwise((...inputs) => formula(0, inputs));
    const shape = random.shape(400);
    const [axes, counted] = [random.axes(shape.length), random.axes(shape.length)];
    const own = random.floats(reference.size(shape));
    const other = random.floats(Math.min(reference.size(reference.dims(axes, shape)), 2000));
    const scalars = [random.float(0.3), random.below(2 ** 32), random.below(2) === 0];

    const viewed = reference.view(shape, axes, other);
    const counters = reference.view(shape, counted, new Proxy([], { get: (_, key) => Number(key) }));
    const expected = viewed.map((y, at) =>
      formula(1, [own[at] ?? 0, y, scalars[0], counters[at], ...scalars.slice(1)]),
    );
    const first = () => (seed % 2 ? consume(bufferOf(own)) : bufferOf(own));
    const compute = () =>
      kernel(shape, first(), along(axes, bufferOf(other)), scalars[0], position(counted), ...scalars.slice(1));
    expectOnBothBackends(compute, expected, `seed ${seed}`);
  }
});

test("each operation is right on every pair of awkward values", () => {
  const floats = [0, -0, NaN, Infinity, -Infinity, 1e-45, -0.5, 2.5, 2 ** 31, 4294967040, 2 ** 32, -3e38].map(fround);
  const pairs = floats.flatMap((a) => floats.map((b) => [a, b]));
  const from = { f: [(x) => x, (x) => x], u: [f32.bits, bits], b: [(x) => f32.lt(x, 1), (x) => x < 1] };
  // Both halves of a word fit a float exactly.
  const halves = (shift) => [(w) => u32.toF32(u32.and(u32.shr(w, shift), 0xffff)), (w) => (w >>> shift) & 0xffff];
  const to = { f: [from.f], u: [halves(0), halves(16)], b: [[(x) => f32.select(x, 1, 0), Number]] };
  for (const [types, result, ...sides] of OPERATIONS) {
    for (const show of to[result]) {
      const formula = (side, pair) =>
        show[side](sides[side](...[...types].map((type, index) => from[type][side](pair[index % 2]))));
      const kernel = elementwise((...pair) => formula(0, pair));
      const compute = () => kernel(pairs.length, ...[0, 1].map((at) => bufferOf(pairs.map((pair) => pair[at]))));
      const expected = pairs.map((pair) => formula(1, pair));
      expectOnBothBackends(compute, expected, String(sides[0]));
    }
  }
});

test("tiny tensors take scalars of each type, and read short operands as zeros", () => {
  const kernel = elementwise((x, flag, word) => f32.select(flag, f32.add(x, u32.toF32(word)), -1));
  expectOnBothBackends(() => kernel(3, bufferOf([1, 2, 3]), true, 4), [5, 6, 7]);
  expectOnBothBackends(() => kernel(3, bufferOf([1]), true, 4), [5, 4, 4]);
  expectOnBothBackends(() => kernel(2, bufferOf([1, 2]), false, 4), [-1, -1]);
  expectOnBothBackends(() => kernel([2, 2], 0.5, true, position()), [0.5, 1.5, 2.5, 3.5]);
});

test("a repeated subexpression is computed once, and a clamp is one instruction", () => {
  const relu = (x) => f32.select(f32.lt(x, 0), 0, x);
  const { steps } = trace((x) => f32.mul(relu(x), relu(x)), 1);
  expect(steps.flatMap((step) => (step.kind === "operation" ? [step.operation] : []))).toEqual(["larger", "mul"]);
});

test("the bits of a NaN are made uniform only where they can reach the result", () => {
  const power = (x) => f32.fromBits(u32.shl(f32.bits(x), 9));
  const operations = (expression) => trace(expression, 2).steps.map((step) => step.operation);
  expect(operations((x) => f32.mul(f32.add(x, 1), power(x)))).toContain("anyBits");
  expect(operations((x, y) => f32.mul(f32.add(y, 1), power(x)))).toContain("bits");
  const nans = new Float32Array(new Uint32Array(20).fill(0xffc12345).buffer);
  expectOnBothBackends(() => elementwise(power)(20, bufferOf(nans)), Array(20).fill(-0));
});

test.each([980, 10_000])(
  "an expression that repeats a step %i times is computed, in its costliest layout too",
  (turns) => {
    const repeated = (add, mul) => (x) => Array.from({ length: turns }).reduce((y) => add(mul(y, -1), x), 1);
    const values = Array.from({ length: 54 }, (_, index) => fround(index / 7));
    const terms = values.map(
      repeated(
        (a, b) => fround(a + b),
        (a, b) => a * b,
      ),
    );
    const term = repeated(f32.add, f32.mul);
    expectOnBothBackends(() => elementwise(term)(54, bufferOf(values)), terms);
    const sums = reference.fold((a, b) => fround(a + b), 0, [9], 1, 6, terms);
    expectOnBothBackends(() => runtime.folding(f32.add, term)(0, [9], 1, 6, bufferOf(values)), sums);
  },
);

test("a consumed operand is written over, unless it is also read elsewhere than at its own position", () => {
  configure({ backend: "wasm" });
  const add = elementwise(f32.add);
  const values = Array.from({ length: 81 }, (_, index) => index);
  const inPlace = bufferOf(values);
  expect(add(81, consume(inPlace), 1)).toBe(inPlace);

  const mirrored = bufferOf(values);
  const expected = reference.build([9, 9], ([i, j]) => 10 * (i + j));
  expectBits(add([9, 9], consume(mirrored), along([1, 0], mirrored)).values, expected);
  expect(() => runtime.get(mirrored, 0)).toThrow("read after its memory was freed");
});
