// That each optimisation fires, read from the emitted code. chains.spec.ts shows that none changes a bit.

import { describe, expect, test } from "vitest";
import { tensor } from "../../../runtime/index.js";
import { expectBits } from "../../runtime/tensor/support.js";
import { tuple } from "../../stdlib/tensor-programs.js";
import { bodyOf, emitted, loopsOf, withAndWithoutKernels } from "./support.js";

const MN = "T.Tensor<[m, n]>";
const def = (name, parameters, result, body) =>
  `def ${name}(+m: Nat, +n: Nat, ${parameters}) -> ${result}:\n  ${body}\n`;

const module = emitted(
  [
    def(
      "chain",
      `a: ${MN}, b: ${MN}, c: T.Tensor<[n]>`,
      MN,
      "E.relu([m, n], E.add([m, n], E.mul([m, n], a, b), T.view([m, n], [1n], c)))",
    ),
    def("swish", `+x: ${MN}`, MN, "E.mul([m, n], x, E.sigmoid([m, n], x))"),
    def("across_defs", `x: ${MN}`, MN, "swish(m, n, swish(m, n, E.exp([m, n], x)))"),
    def(
      "regrouped",
      "x: T.Tensor<[m, 4n, n]>, b: T.Tensor<[n]>, c: T.Tensor<[Nat.mul(m, 4n)]>",
      "T.Tensor<[Nat.mul(m, 4n), n]>",
      `+rows = Nat.mul(m, 4n)
  biased = T.relabel([m, 4n, n], [rows, n], E.add([m, 4n, n], x, T.view([m, 4n, n], [2n], b)))
  E.mul([rows, n], biased, T.view([rows, n], [0n], c))`,
    ),
    def("norms", `+x: ${MN}`, "T.Tensor<[m]>", "T.sum([m], 1n, n, E.mul([m, n], x, x))"),
    def("gram", `+x: ${MN}`, "T.Tensor<[n, n]>", "T.matmul(n, m, n, T.transpose(m, n, x), x)"),
    def("back_again", `x: ${MN}`, MN, "T.transpose(n, m, T.transpose(m, n, E.exp([m, n], x)))"),
    def("costly_row", `x: ${MN}, c: T.Tensor<[n]>`, MN, "E.add([m, n], x, T.view([m, n], [1n], E.exp([n], c)))"),
    def("costly_twice", `x: ${MN}`, MN, "NN.softmax([m], 1n, n, x)"),
    def("other_count", "x: T.Tensor<[m]>", "T.Tensor<[n]>", "E.neg([n], T.relabel([m], [n], E.exp([m], x)))"),
    def(
      "kept",
      `x: ${MN}, w: T.Tensor<[n, n]>`,
      `Shape.Both(${MN}, ${MN})`,
      "+y = T.matmul(m, n, n, x, w)\n  (y, E.exp([m, n], y))",
    ),
    def(
      "read_later",
      "x: T.Tensor<[m, 1n]>, w: T.Tensor<[1n, n]>",
      MN,
      "+y = T.matmul(m, 1n, n, x, w)\n  z = E.exp([m, n], y)\n  E.scale([m, n], T.at([m, n], y, [0n, 0n]), z)",
    ),
    "def any_rank(+s: T.Nats(), a: T.Tensor<s>, b: T.Tensor<s>) -> T.Tensor<s>: E.exp(s, E.add(s, a, E.neg(s, b)))",
  ].join("\n"),
);

test("a chain with a broadcast is one loop, whose shape and axes are literals", () => {
  expect(bodyOf(module, "chain")).toBe("return mulAddReluKernel([m, n], a, b, along([1], c));");
});

test.each([
  ["a value that one chain uses twice", "swish"],
  ["a chain across defs", "across_defs"],
  ["a chain across a reshape", "regrouped"],
  ["a chain on a shape of unknown rank", "any_rank"],
  ["a chain through two transposes", "back_again"],
])("%s is one loop", (_, name) => {
  expect(loopsOf(module, name)).toEqual(["elementwise"]);
});

test("a reduction computes its terms", () => {
  expect(bodyOf(module, "norms")).toBe("return mulSumKernel(0, [m], 1, n, x);");
});

test("a product reads a transposed operand where it lies", () => {
  expect(bodyOf(module, "gram")).toBe("return contract([n, n], m, [0, 1], x, [0, 2], x);");
});

test("a convolution does not store its windows, unless its gradient needs them", () => {
  const images = "x: T.Tensor<[2n, 3n, 6n, 6n]>, w: T.Tensor<[4n, 3n, 3n, 3n]>, b: T.Tensor<[4n]>";
  const defs = `
def conv(${images}) -> T.Tensor<[2n, 4n, 6n, 6n]>:
  E.relu([2n, 4n, 6n, 6n], Conv.conv2d(2n, 3n, 4n, Span.centred(6n, 3n), Span.centred(6n, 3n), x, w, b))

def slope(${images}) -> Model.Tensors([[4n, 3n, 3n, 3n]]):
  Model.gradient([[4n, 3n, 3n, 3n]], (w, Unit{}), kernels =>
    do Ad.Graph<[]>:
      +y : [2n, 4n, 6n, 6n] <- Ad.Conv{3n, 3n, Ad.Const{x}, kernels, Ad.Const{b}}
      z : [2n, 4n, 6n, 6n] <- Ad.Mul{y, y}
      Steps.sum_all([2n, 4n, 6n, 6n], z))`;
  const code = emitted(defs);
  expect(loopsOf(code, "conv")).toEqual(["contractWindows", "elementwise"]);
  expect(loopsOf(code, "slope").filter((name) => /windows/i.test(name))).toEqual(["windows"]);
});

test("costly work is not repeated under a broadcast, or for two readers", () => {
  expect(loopsOf(module, "costly_row")).toEqual(["elementwise", "elementwise"]);
  expect(loopsOf(module, "costly_twice")).toEqual([
    "reducing",
    "elementwise",
    "reducing",
    "elementwise",
    "elementwise",
  ]);
});

test("loops whose counts may differ stay apart", () => {
  expect(loopsOf(module, "other_count")).toEqual(["elementwise", "elementwise"]);
});

test("a fresh buffer goes to its last reader, unless it is a parameter, a result or read by `get`", () => {
  expect(bodyOf(module, "costly_twice")).toMatch(/sumKernel\(0, \[m\], 1, n, weights\).*consume\(weights\)/);
  expect(bodyOf(module, "costly_twice")).not.toContain("consume(x)");
  expect(bodyOf(module, "kept")).not.toContain("consume");
  expect(bodyOf(module, "read_later")).not.toContain("consume");
});

const MLP = `
def Layers() -> Model.Shapes(): [[6n, 5n], [5n], [5n, 3n], [3n]]

def loss(+n: Nat, x: T.Tensor<[n, 6n]>, labels: Ids.Indices<3n, [n]>) -> Model.Loss(Layers()):
  w1 => b1 => w2 => b2 =>
    do Ad.Graph<[]>:
      sums : [n, 5n] <- Ad.Linear{6n, Ad.Const{x}, w1, b1}
      hidden : [n, 5n] <- Ad.Relu{sums}
      logits : [n, 3n] <- Ad.Linear{5n, hidden, w2, b2}
      Model.cross_entropy([n], 3n, logits, labels)

def step(+n: Nat, x: T.Tensor<[n, 6n]>, labels: T.Tensor<[n]>, +params: Model.Tensors(Layers())) ->
  Model.Tensors(Layers()):
  Optim.sgd(Layers(), 0.1, params, Model.gradient(Layers(), params, loss(n, x, Ids.Indices{labels})))
`;

test("a known model leaves a straight line of kernels: no closure, list, tape or copy", () => {
  const code = emitted(MLP);
  expect(bodyOf(code, "step")).not.toMatch(/=>|"Con"|"Some"|\bif\b|\bwhile\b/);
  const loops = loopsOf(code, "step");
  const count = (name) => loops.filter((each) => each === name).length;
  expect(["contract", "reducing", "elementwise"].map(count)).toEqual([5, 4, 8]);
  expect(loops).toHaveLength(17);
});

const gradientOf = (steps) => `
def gradient(x: T.Tensor<[20n]>) -> Model.Tensors([[20n]]):
  Model.gradient([[20n]], (x, Unit{}), v0 =>
    do Ad.Graph<[]>:
${steps.map((step, index) => `      v${index + 1} : [20n] <- Ad.${step}{v${index}}\n`).join("")}      Steps.sum_all([20n], v${steps.length}))
`;

test("a backward pass fuses with its forward pass", () => {
  expect(loopsOf(emitted(gradientOf(["Tanh", "Neg", "Sigmoid", "Exp"])), "gradient")).toEqual(["elementwise"]);
});

describe("a model that is not evaluated away", () => {
  const defs = `
def tower(depth: Nat, x: Ad.Var<[20n]>) -> Ad.Graph<[20n]>:
  match depth:
    case 0n: Ad.Tanh{x}
    case 1n++lower:
      do Ad.Graph<[20n]>:
        y : [20n] <- tower(lower, x)
        tower(lower, y)

def huge(params: Model.Tensors([[20n]])) -> Model.Tensors([[20n]]):
  Model.gradient([[20n]], params, Model.judge([[20n]], [20n], x => tower(13n, x), y => Steps.sum_all([20n], y)))

def chosen(smooth: Bool, params: Model.Tensors([[20n]])) -> Model.Tensors([[20n]]):
  Model.gradient([[20n]], params, +x =>
    do Ad.Graph<[]>:
      y : [20n] <- Bool.pick(Ad.Graph<[20n]>, smooth, Ad.Softmax{0n, x}, Ad.Relu{x})
      z : [20n] <- Ad.Mul{y, x}
      Steps.sum_all([20n], z))`;
  const code = emitted(defs);
  const { fast, plain } = withAndWithoutKernels(defs);
  const params = tuple([
    tensor(
      Float32Array.from({ length: 20 }, (_, index) => Math.sin(index)),
      [20],
    ),
  ]);

  test("because it is past the budget stays short, and has the same bits", () => {
    expect(bodyOf(code, "huge").length).toBeLessThan(1000);
    expectBits(fast.huge(params).fst.data(), plain.huge(params).fst.data());
  });

  test("because a step is chosen at run time has the same bits", () => {
    for (const smooth of [true, false]) {
      expectBits(fast.chosen(smooth, params).fst.data(), plain.chosen(smooth, params).fst.data());
    }
  });

  test("still fuses inside each pullback", () => {
    expect(code).toMatch(/subMulKernel\d*\(/);
  });
});

test("defs that each call the last one twice compile to code of linear size", () => {
  const level = (depth) => `def f${depth + 1}(x: T.Tensor<[9n]>) -> T.Tensor<[9n]>: f${depth}(f${depth}(x))\n`;
  const defs = Array.from({ length: 30 }, (_, depth) => level(depth)).join("");
  const code = emitted(`def f0(x: T.Tensor<[9n]>) -> T.Tensor<[9n]>: E.neg([9n], x)\n${defs}`);
  expect(code.split("\n").length).toBeLessThan(1500);
});

test("a long chain that starts from a constant is cut, as any other is", () => {
  const lines = Array.from({ length: 60 }, (_, index) => `  v${index + 1} = E.tanh([n], v${index})\n`);
  const defs = `def f(+n: Nat, k: F32) -> T.Tensor<[n]>:\n  v0 = T.full([n], k)\n${lines.join("")}  v60`;
  expect(loopsOf(emitted(defs), "f").length).toBeGreaterThan(1);
});
