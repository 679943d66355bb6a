// TensorFlow.js on its wasm back end, with SIMD.

import * as tf from "@tensorflow/tfjs";
import "@tensorflow/tfjs-backend-wasm";
import { BATCH, CLASSES, PIXELS, RATE } from "../epoch.mjs";
import { EPSILON } from "../rows.mjs";

tf.enableProdMode();
tf.env().set("WASM_HAS_MULTITHREAD_SUPPORT", false);
await tf.setBackend("wasm");
if (!tf.env().getBool("WASM_HAS_SIMD_SUPPORT")) throw new Error("TensorFlow.js found no SIMD");

const inner = (x) => tf.mul(x, tf.add(tf.mul(tf.square(x), 0.044715 * 0.7978846), 0.7978846));
const headsFirst = (x) => tf.transpose(x, [0, 2, 1, 3]);

function normalised(x, mean, variance, weight, bias) {
  return tf.add(tf.mul(tf.mul(tf.sub(x, mean), tf.rsqrt(tf.add(variance, EPSILON))), weight), bias);
}

// Its product is fast only for one pair of untransposed matrices, so attention is also tried head by head.
function attentionWith(multiply) {
  return (q, k, v) => {
    const scores = tf.mul(multiply(headsFirst(q), tf.transpose(k, [0, 2, 3, 1])), q.shape[3] ** -0.5);
    return headsFirst(multiply(tf.softmax(scores), headsFirst(v)));
  };
}

function headByHead(a, b) {
  const [left, right] = [a, b].map((x) => tf.unstack(tf.reshape(x, [-1, ...x.shape.slice(2)])));
  const products = left.map((matrix, head) => tf.matMul(matrix, right[head]));
  return tf.reshape(tf.stack(products), [...a.shape.slice(0, 3), b.shape[3]]);
}

/** Each operation in every spelling that may be the fastest. */
const SPELLINGS = {
  matmul: [(a, b) => tf.matMul(a, b)],
  add: [tf.add],
  addRow: [tf.add],
  chain: [(a, b, c) => tf.relu(tf.add(tf.mul(a, b), c))],
  gelu: [
    (x) => tf.mul(tf.mul(x, 0.5), tf.add(tf.tanh(inner(x)), 1)),
    (x) => tf.mul(x, tf.sigmoid(tf.mul(inner(x), 2))),
  ],
  sum: [(x) => tf.sum(x)],
  rowSums: [(x) => tf.sum(x, 1)],
  softmax: [(x) => tf.softmax(x)],
  transpose: [(x) => tf.transpose(x)],
  conv: [(x, filter, bias) => tf.fused.conv2d({ x, filter, bias, strides: 1, pad: "same" })],
  attention: [attentionWith((a, b) => tf.matMul(a, b)), attentionWith(headByHead)],
  layerNorm: [
    (x, weight, bias) => {
      const { mean, variance } = tf.moments(x, 1, true);
      return normalised(x, mean, variance, weight, bias);
    },
  ],
};

export const name = "tfjs wasm";

export function prepare({ operation }, inputs) {
  let tensors = inputs.map(({ data, shape }) => tf.tensor(data, shape));
  // Its convolution wants channels last. Neither change of layout is timed.
  const isConv = operation === "conv";
  if (isConv) tensors = [tf.transpose(tensors[0], [0, 2, 3, 1]), tf.transpose(tensors[1], [2, 3, 1, 0]), tensors[2]];
  return SPELLINGS[operation].map((spelling) => {
    const isSingle = ["matmul", "add", "addRow"].includes(operation);
    const compute = () => (isSingle ? spelling(...tensors) : tf.tidy(() => spelling(...tensors)));
    return {
      run: () => compute().dispose(),
      read: () => (isConv ? tf.transpose(compute(), [0, 3, 1, 2]) : compute()).dataSync(),
    };
  });
}

// Its own gradient of a product passes `transposeA`, which is many times slower than transposing first.
const times = tf.customGrad((a, b, save) => {
  save([a, b]);
  const gradFunc = (g, [left, right]) => [tf.matMul(g, tf.transpose(right)), tf.matMul(tf.transpose(left), g)];
  return { value: tf.matMul(a, b), gradFunc };
});
const constantTimes = (x) =>
  tf.customGrad((w) => ({ value: tf.matMul(x, w), gradFunc: (g) => tf.matMul(tf.transpose(x), g) }));

export function train(batches, weights) {
  let parameters = weights.map(({ data, shape }) => tf.tensor(data, shape));
  for (const { images, labels } of batches) {
    const old = parameters;
    parameters = tf.tidy(() => {
      const x = tf.tensor2d(images, [BATCH, PIXELS]);
      const targets = tf.cast(tf.oneHot(tf.tensor1d(labels, "int32"), CLASSES), "float32");
      const loss = (w1, b1, w2, b2) => {
        const logits = tf.add(times(tf.relu(tf.add(constantTimes(x)(w1), b1)), w2), b2);
        return tf.losses.softmaxCrossEntropy(targets, logits);
      };
      const gradients = tf.grads(loss)(old);
      return old.map((parameter, index) => tf.sub(parameter, tf.mul(gradients[index], RATE)));
    });
    tf.dispose(old);
  }
  return parameters[0].dataSync();
}
