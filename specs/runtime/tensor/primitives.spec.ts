import { test } from "vitest";
import * as runtime from "../../../runtime/tensor/index.js";
import * as reference from "./reference.js";
import { bufferOf, expectBits, expectOnBothBackends, generator } from "./support.js";

const { f32, along } = runtime;
const [kernels, definitions] = [{ ...runtime }, { ...reference }];
const { size, dims, insert } = reference;
const { fround } = Math;
const CASES = Number(process.env.CASES ?? 150);

/** Draws arguments, of which `buffers` are the floats, and compares the kernel with its definition. */
function agrees(name, buffers, draw) {
  test(`${name} has the bits of its definition`, () => {
    for (let seed = 0; seed < CASES; seed++) {
      const args = draw(generator(seed));
      const actual = () => args.map((arg, index) => (buffers.includes(index) ? bufferOf(arg) : arg));
      const label = JSON.stringify(args.filter((_, index) => !buffers.includes(index)));
      expectOnBothBackends(() => kernels[name](...actual()), definitions[name](...args), label);
    }
  });
}

agrees("view", [2], (random) => {
  const shape = random.shape(3000);
  const axes = random.axes(shape.length);
  return [shape, axes, random.floats(Math.min(size(dims(axes, shape)), 9000))];
});

agrees("contract", [3, 5], (random) => {
  const [count, shape] = [random.length(), random.shape(300)];
  const [a, b] = [0, 1].map(() => random.axes(shape.length + 1));
  const floats = (axes) => random.floats(Math.min(size(dims(axes, [count, ...shape])), 9000));
  return [shape, count, a, floats(a), b, floats(b)];
});

test("matrix products of every layout have the bits of their definition, across blocks and at their edges", () => {
  const sizes = [
    [1, 5, 300, 11],
    [1, 3, 7, 530],
    [1, 2, 515, 2],
    [3, 9, 18, 21],
  ];
  for (let seed = 0; seed < CASES / 2; seed++) {
    const random = generator(seed);
    const [batch, m, k, n] = sizes[seed] ?? [1 + random.below(2), ...random.list(3, () => 1 + random.below(22))];
    const shuffled = (loops) => [...(random.below(3) ? [1] : []), ...(random.below(2) ? loops : loops.toReversed())];
    const [axesA, axesB] = [shuffled([2, 0]), shuffled([0, 3])];
    const [a, b] = [axesA, axesB].map((axes) => random.floats(size(dims(axes, [k, batch, m, n]))));
    expectOnBothBackends(
      () => runtime.contract([batch, m, n], k, axesA, bufferOf(a), axesB, bufferOf(b)),
      reference.contract([batch, m, n], k, axesA, a, axesB, b),
      JSON.stringify({ batch, m, k, n, axesA, axesB }),
    );
  }
});

const rowNumbers = (random, count, bound) =>
  random.list(random.pick([count, count, count >> 1]), () =>
    random.below(8) ? random.below(bound + 2) : random.float(0.5),
  );

agrees("gather", [2, 4], (random) => {
  const [n, row, count] = [random.length(), random.shape(40), random.length()];
  return [n, row, rowNumbers(random, n, count), count, random.floats(count * size(row))];
});

agrees("scatterAdd", [2, 4], (random) => {
  const [n, row, count] = [random.below(12), random.shape(40), random.length()];
  return [n, row, rowNumbers(random, count, n), count, random.floats(count * size(row))];
});

agrees("concat", [3, 5], (random) => {
  const [shape, left, right] = [random.shape(60), random.length(), random.length()];
  const floats = (length) => random.floats(size(shape) * length);
  return [shape, random.below(shape.length + 2), left, floats(left), right, floats(right)];
});

function spans(random) {
  const drawn = random.list(random.below(4), () => ({
    length: random.pick([0, 1, 3, 5, 8, 8, 12, 23]),
    before: random.pick([0, 0, 1, 2]),
    start: random.pick([0, 0, 0, 1, 4]),
    count: random.pick([0, 1, 1, 2, 3, 4, 5, 6, 9, 21]),
    stride: random.pick([0, 1, 1, 1, 2, 3]),
    taps: random.pick([0, 1, 1, 1, 2, 2, 3, 3, 5]),
  }));
  return size(reference.unfolded(drawn)) + size(reference.lengths(drawn)) < 1200 ? drawn : spans(random);
}

agrees("windows", [2], (random) => {
  const drawn = spans(random);
  return [drawn, random.float(0.5), random.floats(size(reference.lengths(drawn)))];
});

agrees("windowsAdd", [1], (random) => {
  const drawn = spans(random);
  return [drawn, random.floats(size(reference.unfolded(drawn)))];
});

test("a product packed straight from the source of its windows has the bits of the two kernels", () => {
  for (let seed = 0; seed < CASES / 2; seed++) {
    const random = generator(seed);
    const [n, o, c] = [1 + random.below(2), 1 + random.below(5), seed === 0 ? 40 : 1 + random.below(3)];
    const sliding = () => {
      const [length, before, stride, taps] = [3 + random.below(9), random.below(3), random.pick([1, 1, 1, 2]), 3];
      return { length, before, start: random.below(2), count: Math.ceil(length / stride), stride, taps };
    };
    const whole = { length: n, before: 0, start: 0, count: n, stride: 1, taps: 1 };
    const drawn = [whole, { ...whole, length: c, count: 1, taps: c }, sliding(), sliding()];
    const [k, , , down, across] = reference.unfolded(drawn);
    const [shape, count, axesA, axesB] = random.pick([
      [[n, o, down, across], k, [2, 0], [0, 1, 5, 3, 4]],
      [[n, o, down, across], k, [2, 0], [0, 1, 5, 3, 4]],
      [[o, n * down * across], k, [0, 1], [0, 2]],
      [[o, k], n * down * across, [1, 0], [2, 0]],
      [[n, o, across, down], k, [2, 0], [0, 1, 3, 4]],
      [[o, down], k, [1, 0], [0, 2, 2]],
    ]);
    const [a, x] = [size(dims(axesA, [count, ...shape])), size(reference.lengths(drawn))].map(random.floats);
    const given = (values) => runtime.consume(bufferOf(values));
    expectOnBothBackends(
      () => runtime.contractWindows(shape, count, axesA, given(a), axesB, drawn, -2, given(x)),
      reference.contract(shape, count, axesA, a, axesB, reference.windows(drawn, -2, x)),
      JSON.stringify({ shape, axesB, drawn }),
    );
  }
});

// This `op` neither commutes nor associates, so any other order shows.
const op = (total, term) => fround(fround(total * 0.75) - term);
const laneOp = (total, term) => f32.sub(f32.mul(total, 0.75), term);

test.each([
  ["fold", runtime.folding],
  ["reduce", runtime.reducing],
])("%s takes its terms in the order of its definition", (name, kernelOf) => {
  const plain = kernelOf(laneOp);
  const fused = kernelOf(laneOp, (a, b, scale) => f32.mul(f32.sub(a, b), scale));
  for (let seed = 0; seed < CASES; seed++) {
    const random = generator(seed);
    const [start, shape, count] = [random.float(0.1), random.shape(140), random.length()];
    const axis = random.below(shape.length + 2);
    const loops = insert(axis, count, shape);
    const axes = random.axes(loops.length);
    const [a, b] = [random.floats(size(loops)), random.floats(Math.min(size(dims(axes, loops)), 9000))];
    const args = [start, shape, axis, count] as const;
    const label = JSON.stringify({ shape, axis, count, axes });

    const expected = definitions[name](op, ...args, a);
    expectOnBothBackends(() => plain(...args, bufferOf(a)), expected, label);
    expectBits(kernels[name]((total) => (term) => op(total, term), ...args, bufferOf(a)).values, expected, label);

    const terms = reference.view(loops, axes, b).map((value, at) => fround(fround((a[at] ?? 0) - value) * 1.5));
    const compute = () => fused(...args, bufferOf(a), along(axes, bufferOf(b)), 1.5);
    expectOnBothBackends(compute, definitions[name](op, ...args, terms), `fused ${label}`);
  }
});
