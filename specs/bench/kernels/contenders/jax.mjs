// jax-js on its wasm back end, with `jit`. It has threads only where there is a global `Worker`, and Node has none.

// It uses iterator helpers, which Node 20 lacks.
import "core-js/actual/iterator/index.js";
import { defaultDevice, grad, init, jit, lax, nn, numpy as np } from "@jax-js/jax";
import { BATCH, CLASSES, PIXELS, RATE } from "../epoch.mjs";
import { EPSILON } from "../rows.mjs";

await init("wasm");
defaultDevice("wasm");

const OPERATIONS = {
  matmul: np.matmul,
  add: np.add,
  addRow: np.add,
  chain: (a, b, c) => nn.relu(a.mul(b).add(c)),
  gelu: (x) => nn.gelu(x, { approximate: true }),
  sum: (x) => x.sum(),
  rowSums: (x) => x.sum(1),
  softmax: (x) => nn.softmax(x),
  // A transpose alone is only a view; the product makes it write the elements.
  transpose: (x) => x.transpose().mul(1),
  conv: (x, weight, bias) => lax.conv(x, weight, [1, 1], "SAME").add(bias.reshape([-1, 1, 1])),
  attention: (q, k, v) => nn.dotProductAttention(q, k, v),
  layerNorm: (x, weight, bias) => nn.standardize(x, -1, { epsilon: EPSILON }).mul(weight).add(bias),
};

const arrayOf = ({ data, shape }) => np.array(data, { shape });

export const name = "jax-js";

export function prepare({ operation }, inputs) {
  const arrays = inputs.map(arrayOf);
  const compiled = jit((...args) => OPERATIONS[operation](...args));
  const compute = () => compiled(...arrays.map((array) => array.ref));
  // Its arrays are lazy: nothing is computed until something waits for one.
  return [{ run: async () => (await compute().blockUntilReady()).dispose(), read: () => compute().dataSync() }];
}

function loss([w1, b1, w2, b2], x, labels) {
  const logits = np.matmul(nn.relu(np.matmul(x, w1).add(b1)), w2).add(b2);
  return nn.logSoftmax(logits).mul(nn.oneHot(labels, CLASSES)).sum().div(-BATCH);
}

const step = jit((parameters, x, labels) => {
  const references = parameters.map((parameter) => parameter.ref);
  const gradients = grad(loss)(references, x, labels);
  return parameters.map((parameter, index) => parameter.sub(gradients[index].mul(RATE)));
});

export async function train(batches, weights) {
  let parameters = weights.map(arrayOf);
  for (const { images, labels } of batches) {
    parameters = step(parameters, np.array(images, { shape: [BATCH, PIXELS] }), np.array(labels, { dtype: np.int32 }));
    for (const parameter of parameters) await parameter.blockUntilReady();
  }
  return parameters[0].dataSync();
}
