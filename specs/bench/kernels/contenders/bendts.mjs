// bendts, through the module that it emits for operations.bend. main.mjs builds that before this is imported.

import { tensor } from "../../../../dist/runtime/index.js";
import * as emitted from "../../../../out/bench-kernels/operations.js";
import { BATCH, PIXELS, RATE } from "../epoch.mjs";
import { EPSILON } from "../rows.mjs";

export { configure } from "../../../../dist/runtime/index.js";
export { emitted, tensor };

const OPERATIONS = {
  matmul: (a, b) => emitted.matmul(a.shape[0], a.shape[1], b.shape[1], a, b),
  add: (a, b) => emitted.add(a.shape[0], a, b),
  addRow: (a, row) => emitted.add_row(...a.shape, a, row),
  chain: (a, b, c) => emitted.chain(...a.shape, a, b, c),
  gelu: (x) => emitted.gelu(...x.shape, x),
  sum: (x) => emitted.sum(...x.shape, x),
  rowSums: (x) => emitted.row_sums(...x.shape, x),
  softmax: (x) => emitted.softmax(...x.shape, x),
  transpose: (x) => emitted.transpose(...x.shape, x),
  conv: (x, weight, bias) => emitted.conv(x.shape[0], x.shape[1], weight.shape[0], x, weight, bias),
  attention: (q, k, v) => emitted.attention(...q.shape, q, k, v),
  layerNorm: (x, weight, bias) => emitted.layer_norm(...x.shape, EPSILON, x, weight, bias),
};

export const name = "bendts";

export function prepare({ operation }, inputs) {
  const [a, b, c] = inputs.map(({ data, shape }) => tensor(data, shape));
  const compute = OPERATIONS[operation];
  return [{ run: () => compute(a, b, c).dispose(), read: () => compute(a, b, c).data() }];
}

/** Disposes of nothing. */
export function train(batches, weights) {
  const prepend = (snd, { data, shape }) => ({ $: "Tuple", fst: tensor(data, shape), snd });
  let parameters = weights.reduceRight(prepend, { $: "Unit" });
  for (const { images, labels } of batches) {
    parameters = emitted.step(BATCH, RATE, tensor(images, [BATCH, PIXELS]), tensor(labels), parameters);
  }
  return parameters.fst.data();
}
