// Random chains of operations on random shapes give the same bits fused, on two threads, in loops and without kernels.

import { afterAll, expect, test } from "vitest";
import { configure, tensor } from "../../../runtime/index.js";
import { heap } from "../../../runtime/tensor/wasm/heap.js";
import { TASKS_BY_WORKERS } from "../../../runtime/tensor/wasm/threads.js";
import { expectBits, generator } from "../../runtime/tensor/support.js";
import { withAndWithoutKernels } from "./support.js";

const PROGRAMS = Number(process.env.CHAINS ?? 32);
const LARGE = { a: 301, b: 259, c: 2 };
const MOST_ELEMENTS = 170_000;

const UNARY = [
  ..."neg abs relu sqrt reciprocal floor exp log tanh sigmoid erf gelu gelu_tanh sin"
    .split(" ")
    .map((name) => `E.${name}(`),
  "T.map(~(v => F32.add(v, 1.0)), ",
  "T.map(~(v => U32.to_f32(U32.shrn(F32.bits(v), 20n))), ",
  "T.map(~(v => Math.from_bits(U32.xor(F32.bits(v), 1077936128))), ",
  "T.map(~(v => U32.to_f32(U32.mod(F32.to_u32(v), 3))), ",
  "T.map_with(~F32, ~(k => v => F32.mul(v, F32.sqrt(k))), scalar, ",
];
const BINARY = "add sub mul div maximum minimum eq ne lt le gt ge".split(" ");
const OPERATORS = ["F32.add", "F32.max", "Math.minimum", "(s => v => (s * 0.75 - v : F32))", "F32.atan2"];

const nat = (length) =>
  Array.isArray(length) ? `Shape.size(${nats(length)})` : typeof length === "number" ? `${length}n` : length;
const nats = (items) => `[${items.map((item) => nat(item)).join(", ")}]`;
/** A length is a number, the name of one of `sizes`, or a shape that stands for its size. */
const sizeOf = (shape, sizes) => shape.flat().reduce((size, length) => size * (sizes[length] ?? length), 1);

/** A def whose every line uses earlier ones. An operand may be relabelled to a shape that it does not fit. */
function chain(seed) {
  const { below, pick, list, uniform, axes: someAxes } = generator(seed);
  const length = () => pick(["a", "a", "b", "b", "c", 1, 3, 4]);
  const someShape = (rank) => list(rank, length);
  const inputs = [["a", "b"], ["a", "b"], ["b"], ["c", "a"]].map((shape, index) => ({ name: `x${index}`, shape }));
  const values = [...inputs];
  const recent = () => (uniform() < 0.7 ? values.at(-1) : pick(values));
  const as = (shape, value) => `T.relabel(${nats(value.shape)}, ${nats(shape)}, ${value.name})`;
  const fitting = (shape) => {
    const fits = values.filter((value) => sizeOf(value.shape, LARGE) === sizeOf(shape, LARGE));
    return as(shape, fits.length > 0 && uniform() < 0.85 ? pick([fits.at(-1), pick(fits)]) : recent());
  };
  const dims = (axes, loops) => axes.map((axis) => loops[axis] ?? 1);
  const viewed = (shape) => {
    const axes = someAxes(shape.length);
    // The runtime pads a short operand to its shape, which a diagonal can make vast.
    if (sizeOf(dims(axes, shape), LARGE) > 100 * MOST_ELEMENTS) return fitting(shape);
    return `T.view(${nats(shape)}, ${nats(axes)}, ${fitting(dims(axes, shape))})`;
  };
  const operand = (shape) => (uniform() < 0.4 ? viewed(shape) : fitting(shape));
  const along = (make) => (x) => {
    const whole = x.shape.length > 0 ? x.shape : [1];
    const axis = below(whole.length);
    const others = whole.toSpliced(axis, 1);
    return make(others, whole, `${nats(others)}, ${axis}n, ${nat(whole[axis])}, ${as(whole, x)}`);
  };
  const unary = (x) => [x.shape, `${pick(UNARY)}${nats(x.shape)}, ${x.name})`];
  const binary = (x) => [x.shape, `E.${pick(BINARY)}(${nats(x.shape)}, ${x.name}, ${operand(x.shape)})`];
  const operations = [
    ...[unary, unary, unary, binary, binary, binary, binary],
    (x) => [x.shape, `E.select(${nats(x.shape)}, ${operand(x.shape)}, ${x.name}, T.full(${nats(x.shape)}, scalar))`],
    (x) => [x.shape, `E.add(${nats(x.shape)}, ${x.name}, Random.uniform(${nats(x.shape)}, 7))`],
    (x) => [
      x.shape.toReversed(),
      `T.view(${nats(x.shape.toReversed())}, ${nats([...x.shape.keys()].reverse())}, ${x.name})`,
    ],
    (x) => binary({ shape: x.shape.toReversed(), name: as(x.shape.toReversed(), x) }),
    (x) => {
      const merged = [x.shape];
      return [
        x.shape,
        `T.relabel(${nats(merged)}, ${nats(x.shape)}, ${binary({ shape: merged, name: as(merged, x) })[1]})`,
      ];
    },
    () => ((shape) => [shape, viewed(shape)])(someShape(below(4))),
    (x) => ((shape) => unary({ shape, name: as(shape, x) }))(someShape(2)),
    along((others, _, rest) => [others, `T.${pick(["fold", "reduce"])}(~${pick(OPERATORS)}, scalar, ${rest})`]),
    along((others, _, rest) => [others, `${pick(["T.sum", "Reduce.mean", "Reduce.max"])}(${rest})`]),
    along((_, whole, rest) => [whole, `NN.${pick(["softmax", "log_softmax"])}(${rest})`]),
    (x) => [
      [...x.shape, 3],
      `E.mul(${nats([...x.shape, 3])}, Layout.spread(${nats(x.shape)}, 9n, 3n, ${x.name}), Layout.coordinates(${nats(x.shape)}, 9n, 3n))`,
    ],
    () => {
      const [shape, count] = [someShape(2), pick(["c", 3, 4])];
      const sides = [
        [1, 0],
        [0, 2],
      ].map((axes) => (uniform() < 0.5 ? axes : axes.toReversed()));
      const operands = sides.map((axes) => `${nats(axes)}, ${operand(dims(axes, [count, ...shape]))}`);
      return [shape, `T.contract(${nats(shape)}, ${nat(count)}, ${operands.join(", ")})`];
    },
  ];
  const lines = [];
  for (const count = 3 + below(7); lines.length < count; ) {
    const [shape, text] = pick(operations)(recent());
    if (sizeOf(shape, LARGE) > MOST_ELEMENTS) continue;
    values.push({ name: `v${lines.length}`, shape });
    lines.push(`  +v${lines.length} : T.Tensor<${nats(shape)}> = ${text}\n`);
  }
  const results = [values.at(-1), uniform() < 0.5 ? values.at(-1) : pick(values)];
  const parameters = inputs.map(({ name, shape }) => `+${name}: T.Tensor<${nats(shape)}>`).join(", ");
  const result = `Shape.Both(${results.map(({ shape }) => `T.Tensor<${nats(shape)}>`).join(", ")})`;
  const head = `def chain${seed}(+a: Nat, +b: Nat, +c: Nat, +scalar: F32, ${parameters}) -> ${result}:\n`;
  return { seed, inputs, text: `${head}${lines.join("")}  (${results.map(({ name }) => name).join(", ")})\n` };
}

const chains = Array.from({ length: PROGRAMS }, (_, seed) => chain(seed));
const { fast, plain } = withAndWithoutKernels(chains.map(({ text }) => text).join("\n"));
const SETTINGS = [{ backend: "wasm", threads: 1 }, { backend: "wasm", threads: 2 }, { backend: "scalar" }] as const;

function expectSameBits({ seed, inputs, text }, sizes, random) {
  const oddness = random.pick([0, 0.01, 0.3]);
  const tensors = inputs.map(({ shape }) => {
    const values = random.list(sizeOf(shape, sizes), () => random.float(oddness));
    return tensor(
      Float32Array.from(values),
      shape.map((length) => sizes[length]),
    );
  });
  const args = [sizes.a, sizes.b, sizes.c, random.float(0.1), ...tensors];
  const expected = plain[`chain${seed}`](...args);
  for (const settings of SETTINGS) {
    configure(settings);
    const found = fast[`chain${seed}`](...args);
    const label = `${JSON.stringify({ ...settings, ...sizes })}\n${text}`;
    for (const part of ["fst", "snd"]) expectBits(found[part].data(), expected[part].data(), label);
  }
}

afterAll(() => void configure({ backend: "wasm", threads: 1 }));

test.each(chains)("chain $seed has the same bits on small shapes, empty and odd ones included", (each) => {
  const random = generator(1000 + each.seed);
  const length = () => random.pick([0, 1, 2, 3, 4, 5, 7, 9, 16, 17, 35]);
  for (let round = 0; round < 5; round++) expectSameBits(each, { a: length(), b: length(), c: length() }, random);
});

test("chains have the same bits on shapes that are split over threads", () => {
  // A worker takes tasks only once it has started, so one chain is repeated until one has.
  const gelu = withAndWithoutKernels("def f(+n: Nat, x: T.Tensor<[n]>) -> T.Tensor<[n]>: E.gelu([n], E.exp([n], x))");
  const x = tensor(
    Float32Array.from({ length: 200_000 }, (_, index) => Math.sin(index)),
    [200_000],
  );
  const expected = gelu.plain.f(200_000, x).data();
  configure({ backend: "wasm", threads: 2 });
  const before = Atomics.load(heap.words, TASKS_BY_WORKERS);
  for (let tries = 0; tries < 5000 && Atomics.load(heap.words, TASKS_BY_WORKERS) === before; tries++) {
    expectBits(gelu.fast.f(200_000, x).data(), expected);
  }
  expect(Atomics.load(heap.words, TASKS_BY_WORKERS)).toBeGreaterThan(before);
  for (const each of chains.slice(0, PROGRAMS / 8)) expectSameBits(each, LARGE, generator(each.seed));
});
