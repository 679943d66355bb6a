// Fashion-MNIST, from its four files to batches of tensors.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Tensor, tensor } from "bendts/runtime";
import { readIdx } from "./idx.js";

export const DEBIAN_FOLDER = "/usr/share/datasets/fashion-mnist";
const HOW_TO_GET = `On Debian, \`sudo apt-get install dataset-fashion-mnist\` puts the files in ${DEBIAN_FOLDER}.
Elsewhere, download the four .gz files from https://github.com/zalandoresearch/fashion-mnist, and name their folder.`;

const SIDE = 28;
const PIXELS = 784;
const CLASSES = 10;

/** Each shade, moved so that the training images have a mean of zero and a deviation of one. */
const SHADES = Float32Array.from({ length: 256 }, (_, shade) => (shade - 73) / 90);

export type Dataset = { pixels: Uint8Array; labels: Uint8Array };
export type Labels = { $: "Indices"; values: Tensor<[number]> };
export type Batch = { images: Tensor<[number, 784]>; labels: Labels };

export async function readDataset(folder: string, part: "train" | "t10k"): Promise<Dataset> {
  const [imageFile, labelFile] = ["images-idx3", "labels-idx1"].map((name) => join(folder, `${part}-${name}-ubyte.gz`));
  const missing = [imageFile, labelFile].find((path) => !existsSync(path));
  if (missing) throw new Error(`${missing} is missing.\n${HOW_TO_GET}`);
  const labels = await readIdx(labelFile, []);
  const stray = labels.find((label) => label >= CLASSES);
  if (stray) throw new Error(`${labelFile} has the label ${stray}, but the classes are 0 to ${CLASSES - 1}`);
  const pixels = await readIdx(imageFile, [SIDE, SIDE]);
  if (pixels.length !== labels.length * PIXELS) {
    throw new Error(`${imageFile} has ${pixels.length / PIXELS} images, but ${labelFile} has ${labels.length} labels`);
  }
  return { pixels, labels };
}

/** The images with these numbers, and their labels, which `readDataset` has found to be below ten. */
export function batchOf({ pixels, labels }: Dataset, numbers: readonly number[]): Batch {
  const shades = new Float32Array(numbers.length * PIXELS);
  numbers.forEach((number, row) => {
    for (let at = 0; at < PIXELS; at++) shades[row * PIXELS + at] = SHADES[pixels[number * PIXELS + at]];
  });
  const classes = numbers.map((number) => labels[number]);
  return {
    images: tensor(shades, [numbers.length, PIXELS]),
    labels: { $: "Indices", values: tensor(classes, [numbers.length]) },
  };
}
