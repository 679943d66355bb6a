// onnxruntime-web on wasm, with all its graph optimisations. Its calls copy their inputs and outputs. It has no
// gradients, so it does not train.

import proto from "onnx-proto";
import * as ort from "onnxruntime-web";
import { EPSILON } from "../rows.mjs";

ort.env.wasm.numThreads = 1;

const { ModelProto, AttributeProto, TensorProto } = proto.onnx;
const { FLOAT, INT, INTS, STRING } = AttributeProto.AttributeType;

function attribute([name, value]) {
  if (Array.isArray(value)) return { name, type: INTS, ints: value };
  if (typeof value === "string") return { name, type: STRING, s: Buffer.from(value) };
  return Number.isInteger(value) ? { name, type: INT, i: value } : { name, type: FLOAT, f: value };
}

/** Each gets `node(type, inputs, attributes)`, which gives the name of its output, and the names of the inputs. */
const GRAPHS = {
  matmul: (node, ...inputs) => node("MatMul", inputs),
  add: (node, ...inputs) => node("Add", inputs),
  addRow: (node, ...inputs) => node("Add", inputs),
  chain: (node, a, b, c) => node("Relu", [node("Add", [node("Mul", [a, b]), c])]),
  gelu: (node, x) => node("Gelu", [x], { approximate: "tanh" }),
  sum: (node, x) => node("ReduceSum", [x]),
  rowSums: (node, x) => node("ReduceSum", [x, node("Constant", [], { value_ints: [1] })]),
  softmax: (node, x) => node("Softmax", [x]),
  transpose: (node, x) => node("Transpose", [x]),
  conv: (node, ...inputs) => node("Conv", inputs, { pads: [1, 1, 1, 1] }),
  attention: (node, q, k, v) => {
    const headsFirst = (x) => node("Transpose", [x], { perm: [0, 2, 1, 3] });
    const scores = node("MatMul", [headsFirst(q), node("Transpose", [k], { perm: [0, 2, 3, 1] })]);
    const scaled = node("Mul", [scores, node("Constant", [], { value_float: 64 ** -0.5 })]);
    return headsFirst(node("MatMul", [node("Softmax", [scaled]), headsFirst(v)]));
  },
  layerNorm: (node, ...inputs) => node("LayerNormalization", inputs, { epsilon: EPSILON }),
};

/** The inputs after the first `fed` are constants of the model, which it may pack in advance and need not copy. */
async function session(operation, inputs, fed) {
  const nodes = [];
  const node = (opType, input, attributes = {}) => {
    const output = `value${nodes.length}`;
    nodes.push({ opType, input, output: [output], attribute: Object.entries(attributes).map(attribute) });
    return output;
  };
  const named = inputs.map((input, index) => ({ ...input, name: `input${index}` }));
  const result = GRAPHS[operation](node, ...named.map(({ name }) => name));
  const elemType = TensorProto.DataType.FLOAT;
  const typed = (name, shape) => ({
    name,
    type: { tensorType: { elemType, shape: shape && { dim: shape.map((dimValue) => ({ dimValue })) } } },
  });
  const graph = {
    name: operation,
    node: nodes,
    input: named.slice(0, fed).map(({ name, shape }) => typed(name, shape)),
    initializer: named
      .slice(fed)
      .map(({ name, shape, data }) => ({ name, dims: shape, dataType: elemType, rawData: Buffer.from(data.buffer) })),
    output: [typed(result)],
  };
  const model = ModelProto.encode({ irVersion: 9, opsetImport: [{ version: 20 }], graph }).finish();
  const loaded = await ort.InferenceSession.create(model, { graphOptimizationLevel: "all" });
  // Loading it defines this global, which jax-js would take for leave to use threads.
  delete globalThis.Worker;
  const feeds = Object.fromEntries(
    named.slice(0, fed).map(({ name, shape, data }) => [name, new ort.Tensor(data, shape)]),
  );
  const compute = async () => (await loaded.run(feeds))[result];
  return { run: async () => (await compute()).dispose(), read: async () => (await compute()).data };
}

export const name = "onnxruntime-web";

export async function prepare({ operation }, inputs) {
  const hasWeights = ["matmul", "addRow", "conv", "layerNorm"].includes(operation);
  return [await session(operation, inputs, hasWeights ? 1 : inputs.length)];
}
