// The data and first weights for one epoch of the 784-128-10 network: relu, cross-entropy, SGD at 0.1, batches of 64.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { randomInput } from "./rows.mjs";

export const [BATCH, PIXELS, HIDDEN, CLASSES, RATE] = [64, 784, 128, 10, 0.1];
const IMAGES = 60_000;

/** Without Fashion-MNIST in `folder`, seeded noise of the same size takes its place, and the name says so. */
export function epochTask(folder) {
  const read = (name, header) => gunzipSync(readFileSync(join(folder, `train-${name}-ubyte.gz`))).subarray(header);
  const found = existsSync(join(folder, "train-images-idx3-ubyte.gz"));
  const pixels = found
    ? new Float32Array(read("images-idx3", 16)).map((shade) => shade / 255)
    : randomInput([IMAGES, PIXELS], 0).data.map(Math.abs);
  const labels = found
    ? new Int32Array(read("labels-idx1", 8))
    : Int32Array.from({ length: IMAGES }, (_, image) => Math.floor(pixels[image * PIXELS] * 9.99));
  const batches = Array.from({ length: Math.floor(labels.length / BATCH) }, (_, step) => ({
    images: pixels.subarray(step * BATCH * PIXELS, (step + 1) * BATCH * PIXELS),
    labels: labels.subarray(step * BATCH, (step + 1) * BATCH),
  }));
  const weights = [
    randomInput([PIXELS, HIDDEN], 1, PIXELS ** -0.5),
    randomInput([HIDDEN], 2, PIXELS ** -0.5),
    randomInput([HIDDEN, CLASSES], 3, HIDDEN ** -0.5),
    randomInput([CLASSES], 4, HIDDEN ** -0.5),
  ];
  return { name: found ? "MLP epoch" : "MLP epoch (noise: no Fashion-MNIST)", batches, weights };
}
