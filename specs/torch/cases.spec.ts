import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadSafetensors, saveSafetensors, type Tensor } from "bendts/runtime";
import { beforeAll, expect, test } from "vitest";
import { folderWith } from "../support/folder.js";
import { readCases } from "./cases.js";
import { type Compiled, compile } from "./compile.js";
import { judge } from "./judge.js";
import { perform } from "./operations.js";

const FIXTURES = join(import.meta.dirname, "fixtures");
const file = readCases(join(FIXTURES, "cases.json"));
const copyOf = (id: string) => structuredClone(file.cases.find((testCase) => testCase.id === id));

let bend: Compiled;
beforeAll(async () => {
  bend = await compile({ kernels: true });
});
const report = (...cases) => judge(bend, { cases }, FIXTURES);

test("every case passes, and PyTorch's weights give its logits", () => {
  expect(judge(bend, file, FIXTURES)).toEqual({
    lines: ["The weights in model.safetensors give PyTorch's logits.", "302 passed, 0 failed"],
    ok: true,
  });
});

test("a value that is one bit off fails, and so does a wrong gradient", () => {
  const [value, gradient] = [copyOf("add-3"), copyOf("matmul-0")];
  value.output.data[0] ^= 1;
  gradient.grads[1].data[2] ^= 1 << 22;
  expect(report(value, gradient, copyOf("add-3"))).toEqual({
    lines: [
      expect.stringMatching(/^FAIL add-3: element 0 of output 0 is /),
      expect.stringMatching(/^FAIL matmul-0: element 2 of gradient 1 is /),
      "1 passed, 2 failed",
    ],
    ok: false,
  });
});

test("an error case fails if its class is wrong, or if its inputs fit", () => {
  const [misnamed, fitting] = [copyOf("matmul-16"), copyOf("embedding-4")];
  misnamed.error = "axis";
  fitting.inputs[1].data = [0, 4];
  expect(report(misnamed, fitting).lines).toEqual([
    "FAIL matmul-16: it was refused (shape): expected the shape [3, 2], found [4, 2]",
    "FAIL embedding-4: it gave a value, and no index error",
    "0 passed, 2 failed",
  ]);
});

test("wrong logits and a missing file of weights fail", () => {
  const model = structuredClone(file.model);
  model.logits.data[1] ^= 1 << 22;
  expect(judge(bend, { model, cases: [] }, FIXTURES).lines[0]).toMatch(/^FAIL model: element 1 of the logits/);
  expect(judge(bend, { model, cases: [] }, folderWith()).lines).toEqual([
    expect.stringContaining("model.safetensors"),
    "0 passed, 1 failed",
  ]);
});

test("what PyTorch refuses in other ways reaches the checked forms", () => {
  const zeros = (shape: number[]) => ({ dtype: "f32", shape, data: Array(shape.reduce((a, b) => a * b, 1)).fill(0) });
  const refused = (error: string, op: string, args: object, ...shapes: number[][]) => ({
    id: op,
    op,
    args,
    inputs: shapes.map(zeros),
    error,
  });
  const cases = [
    refused("shape", "matmul", {}, [2, 3], [1, 2]),
    refused("shape", "matmul", {}, [3], []),
    refused("shape", "layer_norm", { eps: 1e-5 }, [2, 3, 4], [4, 3], [4, 3]),
    refused("shape", "reshape", { shape: [0, -1] }, [2, 3]),
    refused("shape", "reshape", { shape: [-1, -1] }, [0]),
    refused("shape", "concat", { axis: 0 }, [1, 2], [1, 2], [2]),
    refused("shape", "reshape", { shape: [0, -1] }, [0, 3]),
    refused("shape", "zeros", { shape: [2, -1] }),
    refused("shape", "arange", { start: 0, stop: 3, step: -1 }),
    refused("shape", "slice", { axis: 0, start: 2, stop: 0, step: 0 }, [3]),
    refused("shape", "max_pool2d", { kernel_size: 3, stride: 1, padding: 2 }, [1, 1, 4, 4]),
    refused("axis", "softmax", { axis: -3 }, [2, 3]),
    refused("axis", "sum", { axis: [0, -2], keepdim: true }, [2, 3]),
    refused("empty", "max", { axis: null, keepdim: false }, [2, 0]),
  ];
  expect(report(...cases).lines).toEqual([`${cases.length} passed, 0 failed`]);
});

test("PyTorch's shorter ways of naming axes and sizes are understood", () => {
  const whole = (shape: number[], ...data: number[]) => ({ dtype: "int", shape, data });
  const exact = (op: string, args: object, input, output) => ({ op, args, inputs: [input], output, compare: "exact" });
  const cases = [
    exact("sum", { axis: -1, keepdim: true }, whole([], 3), whole([], 3)),
    exact("sum", { axis: [], keepdim: true }, whole([1, 2], 3, 4), whole([1, 1], 7)),
    exact("transpose", { axes: [0, -1] }, whole([], 3), whole([], 3)),
    exact("max_pool2d", { kernel_size: [2] }, whole([1, 2, 2], 1, 5, 2, 3), whole([1, 1, 1], 5)),
    exact("softmax", { axis: 0 }, whole([], 3), whole([], 1)),
    exact("broadcast_to", { shape: [2, -1] }, whole([2], 3, 4), whole([2, 2], 3, 4, 3, 4)),
  ];
  expect(report(...cases).lines).toEqual([`${cases.length} passed, 0 failed`]);
});

test("a cross-entropy has its classes along axis 1, and a squared error broadcasts", () => {
  const floats = (shape: number[], ...values: number[]) => {
    return { dtype: "f32", shape, data: [...new Uint32Array(Float32Array.from(values).buffer)] };
  };
  const near = { rtol: 0, atol: 1e-5 };
  const each = { args: { reduction: "none" }, compare: near, grad_compare: near };
  const cases = [
    {
      ...each,
      op: "cross_entropy",
      inputs: [floats([1, 2, 3], 0, 99, 0, 0, 0, 99), { dtype: "int", shape: [1, 3], data: [1, 0, 0] }],
      output: floats([1, 3], Math.LN2, 0, 99),
      upstream: floats([1, 3], 2, 3, 4),
      grads: [floats([1, 2, 3], 1, 0, -4, -1, 0, 4), null],
    },
    { ...each, op: "mse_loss", inputs: [floats([2], 3, 5), floats([], 1)], output: floats([2], 4, 16) },
  ];
  expect(report(...cases).lines).toEqual(["2 passed, 0 failed"]);
});

test("every operation gives the same bits without kernels", async () => {
  const plain = await compile({ kernels: false });
  const contents = (results: Tensor[]) => results.map((x) => ({ shape: x.shape, elements: [...x.data()] }));
  for (const testCase of file.cases.filter(({ error }) => !error)) {
    expect(contents(perform(bend, testCase)), testCase.id).toEqual(contents(perform(plain, testCase)));
  }
});

test("weights that we save read back bit for bit, and lie in the file as PyTorch's do", () => {
  const theirs = join(FIXTURES, "model.safetensors");
  const ours = join(folderWith(), "model.safetensors");
  const bits = (path: string) => {
    const saved = loadSafetensors(path);
    return saved.names.map((name) => [name, saved.get(name).shape, new Uint32Array(saved.get(name).data().buffer)]);
  };
  const data = (path: string) => readFileSync(path).subarray(8 + readFileSync(path).readUInt32LE(0));
  const original = loadSafetensors(theirs);
  saveSafetensors(ours, Object.fromEntries(original.names.map((name) => [name, original.get(name)])));
  expect(bits(ours)).toEqual(bits(theirs));
  expect(data(ours)).toEqual(data(theirs));
});
