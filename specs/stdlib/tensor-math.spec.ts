// The polynomials' accuracy and the generator's quality, through compiled code.

import { describe, expect, test } from "vitest";
import { tensor } from "../../runtime/index.js";
import { compiled, itemsOf } from "./tensor-programs.js";

/** By its series, in doubles. */
function erf(x: number): number {
  if (!(Math.abs(x) < 6)) return Math.sign(x);
  let [term, sum] = [x, x];
  for (let n = 1; Math.abs(term) > 1e-17 * Math.abs(sum); n++) {
    term *= (2 * x * x) / (2 * n + 1);
    sum += term;
  }
  return (2 / Math.sqrt(Math.PI)) * Math.exp(-x * x) * sum;
}

const FUNCTIONS = [
  { name: "exp", exact: Math.exp, ulp: 3 },
  { name: "log", exact: Math.log, ulp: 1 },
  { name: "tanh", exact: Math.tanh, ulp: 3 },
  { name: "erf", exact: erf, ulp: 2 },
];

const mapping = (name: string) =>
  `def ${name}(+n: Nat, x: T.Tensor<[n]>) -> T.Tensor<[n]>: T.map(~Math.${name}, [n], x)`;
const program = `${[...FUNCTIONS.map(({ name }) => name), "exp2"].map(mapping).join("\n")}
def uniform(+n: Nat, seed: U32) -> T.Tensor<[n]>: Random.uniform([n], seed)
def normal(+n: Nat, seed: U32) -> T.Tensor<[n]>: Random.normal([n], seed)
def dropout(+n: Nat, rate: F32) -> T.Tensor<[n]>: NN.dropout([n], rate, 1, T.ones([n]))
def Shapes() -> Model.Shapes(): [[50n, 400n], [7n], [200n, 100n], [100n, 8n, 5n, 5n], [100n, 8n, 5n, 5n], [3n]]
def initial() -> Model.Tensors(Shapes()):
  Model.initial(Shapes(), [Random.He{}, Random.Constant{1.0}, Random.Xavier{}], 1)`;
const [fast, definitions] = [compiled(program), compiled(program, { kernels: false })];

const apply = (module, name: string, x: Float32Array): Float32Array =>
  module[name](x.length, tensor(x, [x.length])).data();
const evenly = (count: number, low: number, high: number) =>
  Float32Array.from({ length: count }, (_, at) => low + ((high - low) * at) / count);
/** Bit patterns spread over all floats, with many more where the functions bend. */
const SAMPLE = Float32Array.from([
  ...new Float32Array(Uint32Array.from({ length: 50_000 }, (_, at) => at * 85_899).buffer),
  ...evenly(30_000, -110, 90),
  ...evenly(30_000, -4.5, 4.5),
]);
const SPECIAL = Float32Array.of(0, -0, Infinity, -Infinity, NaN, 1e-45, -1e-45, 3.4028235e38, -3.4028235e38);

function worstUlp(x: Float32Array, got: Float32Array, exact: (x: number) => number): number {
  return x.reduce((worst, element, at) => {
    const want = exact(element);
    if (Object.is(got[at], Math.fround(want))) return worst;
    const ulp = 2 ** (Math.max(Math.floor(Math.log2(Math.abs(want))), -126) - 23);
    return Math.max(worst, Math.abs(got[at] - want) / ulp);
  }, 0);
}

describe.each(FUNCTIONS)("$name", ({ name, exact, ulp }) => {
  test(`is within ${ulp} ulp`, () => expect(worstUlp(SAMPLE, apply(fast, name, SAMPLE), exact)).toBeLessThan(ulp));
  test("is exact on special values", () => expect(apply(fast, name, SPECIAL)).toEqual(SPECIAL.map(exact)));
  test("has the bits of its definition", () => {
    const x = SAMPLE.filter((_, at) => at % 16 === 0);
    expect([...apply(fast, name, x)]).toEqual([...apply(definitions, name, x)]);
  });
});

test("exp2 is within 3 ulp on its range, and zero or infinite beyond it", () => {
  const x = evenly(30_000, -126, 127);
  expect(worstUlp(x, apply(fast, "exp2", x), (power) => 2 ** power)).toBeLessThan(3);
  const far = Float32Array.of(-Infinity, -126.6, 127.6, Infinity, NaN);
  expect([...apply(fast, "exp2", far)]).toEqual([0, 0, Infinity, Infinity, NaN]);
});

describe("the generator", () => {
  const COUNT = 100_000;
  const mean = (x: Float32Array, f = (element: number, _at: number) => element) =>
    x.reduce((sum, element, at) => sum + f(element, at), 0) / x.length;

  test("spreads uniform values evenly", () => {
    const bins = Array(20).fill(0);
    for (const element of fast.uniform(COUNT, 0).data()) bins[Math.floor(element * 20)]++;
    expect(Object.keys(bins)).toHaveLength(20);
    const chiSquared = bins.reduce((sum, count) => sum + (count - COUNT / 20) ** 2 / (COUNT / 20), 0);
    expect(chiSquared).toBeLessThan(44);
  });

  test("gives normal values the first four moments", () => {
    const x = fast.normal(COUNT, 5).data();
    const moments = [1, 2, 3, 4].map((power) => mean(x, (element) => element ** power));
    expect(moments).toEqual([0, 1, 0, 3].map((want, at) => expect.closeTo(want, at < 2 ? 1.5 : 0.7)));
  });

  test("relates neither neighbouring positions nor neighbouring seeds", () => {
    const [x, y] = [1, 2].map((seed) => fast.uniform(COUNT + 1, seed).data());
    const correlation = (other: Float32Array) =>
      12 * mean(x.subarray(0, COUNT), (element, at) => (element - 0.5) * (other[at] - 0.5));
    for (const other of [x.subarray(1), y, y.subarray(1)]) expect(Math.abs(correlation(other))).toBeLessThan(0.012);
  });

  test("has the bits of its definition", () => {
    expect(fast.normal(1001, 9).data()).toEqual(definitions.normal(1001, 9).data());
  });

  test("drops the given share and keeps the mean", () => {
    const x = fast.dropout(COUNT, 0.25).data();
    expect(mean(x, (element) => Number(element === 0))).toBeCloseTo(0.25, 2);
    expect(mean(x)).toBeCloseTo(1, 2);
    expect([0, 1].map((rate) => [...fast.dropout(3, rate).data()].join())).toEqual(["1,1,1", "0,0,0"]);
  });

  test("starts each parameter with the variance of its initialiser, and a seed of its own", () => {
    const parameters = itemsOf(fast.initial()).map((item) => item.data());
    const variances = parameters.map((x) => mean(x, (element) => element ** 2));
    const ratios = [2 / 50, 1, 2 / 300, 2 / 200, 2 / 200].map((want, at) => variances[at] / want);
    expect(ratios).toEqual(Array(5).fill(expect.closeTo(1, 1)));
    expect(variances[5]).toBe(0);
    expect(parameters[3][0]).not.toBe(parameters[4][0]);
  });
});
