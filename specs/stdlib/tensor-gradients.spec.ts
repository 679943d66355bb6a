// Every pullback against central differences, every step against its operation on plain tensors, and both with and
// without kernels.

import { describe, expect, test } from "vitest";
import { tensor } from "../../runtime/index.js";
import { compiled, itemsOf, tuple } from "./tensor-programs.js";

/** A step on the variables a, b, c ..., and the same value from the plain tensors of those names. */
type Case = { step: string; plain?: string; inputs: number[][]; result: number[]; positive?: boolean };

const nats = (shape: number[]) => `[${shape.map((size) => `${size}n`).join(", ")}]`;
const step = (text: string, inputs: number[][], result: number[], plain?: string): Case => ({
  step: text,
  plain,
  inputs,
  result,
});
/** A step that has the arguments of its namesake in `module`. */
const general = (module: string, call: string, inputs: number[][], result: number[]) =>
  step(`Steps.${call}`, inputs, result, `${module}.${call}`);
const snakeCase = (name: string) => name.replace(/(?<=.)[A-Z]/g, "_$&").toLowerCase();

const S = [2, 3];
const CUBE = [2, 3, 4];
const IDS = "Ids.Indices{T.of([2n, 2n], [2.0, 0.0, 2.0, 3.0], {==})}";
const LABELS = "Ids.Indices{T.of([2n], [2.0, 0.0], {==})}";
const MASK = "T.of([2n, 3n], [1.0, 0.0, 0.0, 1.0, 1.0, 0.0], {==})";
const STRIDED = "Span.sliding(4n, 3n, 2n, 1n), Span.sliding(5n, 2n, 1n, 0n)";
const SAME = "Span.sliding(3n, 3n, 1n, 1n), Span.sliding(4n, 3n, 1n, 1n)";

const unary = (name: string) => step(`Ad.${name}{a}`, [S], S, `E.${snakeCase(name)}(${nats(S)}, a)`);
const binary = (name: string) => step(`Ad.${name}{a, b}`, [S, S], S, `E.${snakeCase(name)}(${nats(S)}, a, b)`);
const view = (from: number[], axes: number[], to: number[]) =>
  step(`Ad.View{${nats(axes)}, a}`, [from], to, `T.view(${nats(to)}, ${nats(axes)}, a)`);
const reshaped = (from: string, to: string, text: string) => `T.relabel(${from}, ${to}, ${text})`;
const split = (name: string) => reshaped("[2n, 3n, 4n]", "[2n, 3n, 2n, 2n]", name);

// biome-ignore format: one case a line
const CASES: Case[] = [
  ..."Neg Abs Relu Floor Exp Tanh Sigmoid Erf Gelu GeluTanh Sin Cos".split(" ").map(unary),
  ...["Sqrt", "Reciprocal", "Log"].map((name) => ({ ...unary(name), positive: true })),
  ...["Add", "Sub", "Mul", "Maximum", "Minimum"].map(binary),
  ...["Div", "Pow"].map((name) => ({ ...binary(name), positive: true })),
  step("Ad.Scale{3.0, a}", [S], S, "E.scale([2n, 3n], 3.0, a)"),
  step("Ad.Shift{3.0, a}", [S], S, "E.shift([2n, 3n], 3.0, a)"),
  step(`Ad.Select{${MASK}, a, b}`, [S, S], S, `E.select([2n, 3n], ${MASK}, a, b)`),
  view([4, 2, 3], [2, 0, 1], CUBE),
  view([3, 1], [1, 3], CUBE),
  view([3, 3], [0, 0], [3]),
  view([3, 2, 3], [1, 0, 1], CUBE),
  step("Ad.Reshape{1n, [3n, 4n], {==}, a}", [CUBE], [2, 12], "T.reshape([2n], [3n, 4n], [12n], {==}, a)"),
  step("Ad.Sum{1n, 3n, a}", [CUBE], [2, 4], "T.sum([2n, 4n], 1n, 3n, a)"),
  step("Ad.Mean{1n, 19n, a}", [[2, 19]], [2], "Reduce.mean([2n], 1n, 19n, a)"),
  step("Ad.Max{0n, 2n, a}", [CUBE], [3, 4], "Reduce.max([3n, 4n], 0n, 2n, a)"),
  step("Ad.Min{1n, 19n, a}", [[2, 19]], [2], "Reduce.min([2n], 1n, 19n, a)"),
  step("Ad.Softmax{1n, a}", [CUBE], CUBE, "NN.softmax([2n, 4n], 1n, 3n, a)"),
  step("Ad.LogSoftmax{2n, a}", [CUBE], CUBE, "NN.log_softmax([2n, 3n], 2n, 4n, a)"),
  step("Ad.MatMul{4n, a, b}", [CUBE, [2, 4, 5]], [2, 3, 5], "NN.batched_matmul([2n], 3n, 4n, 5n, a, b)"),
  step("Ad.Bias{a, b}", [CUBE, [4]], CUBE, "E.add([2n, 3n, 4n], a, T.view([2n, 3n, 4n], [2n], b))"),
  step("Ad.Linear{3n, a, b, c}", [S, [3, 4], [4]], [2, 4], "NN.linear(2n, 3n, 4n, a, b, c)"),
  step(`Ad.Embedding{4n, ${IDS}, a}`, [[4, 3]], [2, 2, 3], `Ids.gather([2n, 2n], 4n, [3n], ${IDS}, a)`),
  step("Ad.LayerNorm{1.0e-5, a, b, c}", [CUBE, [4], [4]], CUBE, "NN.layer_norm([2n, 3n], 2n, 4n, 1.0e-5, a, b, c)"),
  step("Ad.Dropout{0.5, 7, a}", [CUBE], CUBE, "NN.dropout([2n, 3n, 4n], 0.5, 7, a)"),
  step("Ad.Attention{2n, 2n, {==}, True{}, a, b, c}", [CUBE, CUBE, CUBE], CUBE, reshaped("[2n, 3n, 2n, 2n]", nats(CUBE),
    `Attention.attention(2n, 3n, 3n, 2n, 2n, True{}, ${split("a")}, ${split("b")}, ${split("c")})`)),
  step("Ad.Conv{2n, 3n, a, b, c}", [[2, 2, 3, 4], [3, 2, 3, 3], [3]], [2, 3, 3, 4],
    `Conv.conv2d(2n, 2n, 3n, ${SAME}, a, b, c)`),
  step("Ad.MaxPool{2n, a}", [[2, 2, 2, 4]], [2, 2, 1, 2],
    "Conv.max_pool2d(2n, 2n, Span.sliding(2n, 2n, 2n, 0n), Span.sliding(4n, 2n, 2n, 0n), a)"),
  general("Layout", "permute([2n, 3n, 4n], [2n, 0n, 1n], {==}, a)", [CUBE], [4, 2, 3]),
  general("Layout", "slice([2n], 1n, 7n, 1n, 3n, 2n, a)", [[2, 7]], S),
  general("Layout", "pad([3n], 0n, 2n, 1n, 2n, 9.0, a)", [S], [5, 3]),
  general("Layout", "concat([2n], 1n, 3n, a, 2n, b)", [S, [2, 2]], [2, 5]),
  general("Ids", `gather([2n, 2n], 4n, [2n, 3n], ${IDS}, a)`, [[4, 2, 3]], [2, 2, 2, 3]),
  general("Ids", `scatter_add([2n, 2n], 4n, [3n], ${IDS}, a)`, [[2, 2, 3]], [4, 3]),
  ...["sum", "mean", "max"].flatMap((name) => [
    general("Reduce", `${name}_all([2n, 3n, 4n], a)`, [CUBE], []),
    general("Reduce", `${name}_over([2n, 3n, 4n], [3n, 1n], a)`, [CUBE], [1, 3]),
  ]),
  general("NN", `cross_entropy(2n, 3n, a, ${LABELS})`, [S], [2]),
  general("Attention", "attention(1n, 2n, 3n, 2n, 2n, False{}, a, b, c)", [[1, 2, 2, 2], [1, 3, 2, 2], [1, 3, 2, 2]],
    [1, 2, 2, 2]),
  general("Conv", `conv2d(2n, 2n, 3n, ${STRIDED}, a, b, c)`, [[2, 2, 4, 5], [3, 2, 3, 2], [3]], [2, 3, 2, 4]),
  general("Conv", `max_pool2d(1n, 2n, ${STRIDED}, a)`, [[1, 2, 4, 5]], [1, 2, 2, 4]),
  step("Model.mse_loss([2n, 3n], a, b)", [S, S], [], "NN.mse_loss([2n, 3n], a, b)"),
  step(`Model.cross_entropy([2n], 3n, a, ${LABELS})`, [S], [],
    `Reduce.mean_all([2n], NN.cross_entropy(2n, 3n, a, ${LABELS}))`),
  step("Ad.pointwise(~(v => F32.mul(v, v)), ~(g => v => (2.0 * g * v : F32)), [2n, 3n], a)", [S], S),
  step("Layers.self_attention(1n, 3n, 2n, 2n, 1n, {==}, True{}, a)(b, c, d, e, f, g, h, i)",
    [[1, 3, 2], [2, 2], [2], [2, 2], [2], [2, 2], [2], [2, 2], [2]], [1, 3, 2]),
  step("Model.compose(Layers.FeedForward(2n, 3n), [1n, 2n, 2n], Layers.feed_forward(1n, 2n, 2n, 3n, a), [[2n]], " +
    "[1n, 2n, 2n], y => bias => Ad.Bias{y, bias})(b, c, d, e, f)", [[1, 2, 2], S, [3], [3, 2], [2], [2]], [1, 2, 2]),
];

function source({ step, plain, inputs, result }: Case, number: number): string {
  const names = inputs.map((_, at) => "abcdefghi"[at]);
  const shapes = `[${inputs.map(nats).join(", ")}]`;
  const tensors = names.map((name, at) => `${name}: T.Tensor<${nats(inputs[at])}>`);
  return `
def step${number}(params: Model.Tensors(${shapes}), upstream: T.Tensor<${nats(result)}>) ->
  Model.Outcome<${shapes}, ${nats(result)}>:
  Model.pullback(${shapes}, ${nats(result)}, params, ${names.join(" => ")} => ${step}, upstream)
${plain ? `def plain${number}(${tensors.join(", ")}) -> T.Tensor<${nats(result)}>: ${plain}` : ""}`;
}

const size = (shape: number[]) => shape.reduce((product, length) => product * length, 1);
const NUDGE = 2 ** -8;

/** Scattered points of a grid that is much coarser than a nudge, so that none is nudged over a tie or a kink. */
function scattered(shapes: number[][], positive = false): Float32Array[] {
  let count = 0;
  const next = () => ((++count * 37) % 101) / 32 + 1 / 64 + (positive ? 0.5 : -1.5);
  return shapes.map((shape) => Float32Array.from({ length: size(shape) }, next));
}

const program = CASES.map(source).join("\n");
const [fast, definitions] = [compiled(program), compiled(program, { kernels: false })];

describe.each(CASES.map((each, number) => ({ ...each, number })))("$step", (each) => {
  const { inputs, result, number } = each;
  const values = scattered(inputs, each.positive);
  const upstream = Float32Array.from({ length: size(result) }, (_, at) => Math.cos(at * 1.7));
  const tensors = (data: Float32Array[]) => data.map((elements, at) => tensor(elements, inputs[at]));
  const run = (module, data: Float32Array[]) => {
    const { value, gradient } = module[`step${number}`](tuple(tensors(data)), tensor(upstream, result));
    return { value: value.data(), gradient: itemsOf(gradient).map((item) => item.data()) };
  };

  test("its pullback agrees with central differences", () => {
    const { gradient } = run(fast, values);
    const height = (input: number, position: number, by: number) => {
      const nudged = values.with(input, values[input].with(position, values[input][position] + by));
      return run(fast, nudged).value.reduce((sum, element, at) => sum + element * upstream[at], 0);
    };
    values.forEach((elements, input) => {
      elements.forEach((_, position) => {
        const slope = (height(input, position, NUDGE) - height(input, position, -NUDGE)) / (2 * NUDGE);
        const error = Math.abs(gradient[input][position] - slope) / (1 + Math.abs(slope));
        expect(error, `input ${input}, position ${position}`).toBeLessThan(2e-3);
      });
    });
  });

  test("it has the bits of its definition", () => {
    const outcome = run(fast, values);
    expect(outcome).toEqual(run(definitions, values));
    if (each.plain) expect(fast[`plain${number}`](...tensors(values)).data()).toEqual(outcome.value);
  });
});

test("a pullback selects, so an infinite gradient does not become NaN where the slope is zero", () => {
  const pull = (name: string, ...data: number[][]) => {
    const number = CASES.findIndex(({ step }) => step.startsWith(name));
    const upstream = tensor(Array(6).fill(Infinity), S);
    const { gradient } = fast[`step${number}`](tuple(data.map((each) => tensor(each, S))), upstream);
    return [...itemsOf(gradient)[0].data()];
  };
  const signs = [1, -1, 0, 1, 1, -1];
  expect(pull("Ad.Relu", signs)).toEqual([Infinity, 0, 0, Infinity, Infinity, 0]);
  expect(pull("Ad.Abs", signs)).toEqual([Infinity, -Infinity, 0, Infinity, Infinity, -Infinity]);
  expect(pull("Ad.Select", signs, signs)).toEqual([Infinity, 0, 0, Infinity, Infinity, 0]);
  expect(pull("Ad.Maximum", signs, Array(6).fill(0.5))).toEqual([Infinity, 0, 0, Infinity, Infinity, 0]);
});
