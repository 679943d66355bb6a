// Trains mlp.bend or convnet.bend on Fashion-MNIST, and tests it after each epoch.

import { writeFileSync } from "node:fs";
import { loadSafetensors, nameParams, type Pair, type Params, restoreParams, saveSafetensors } from "bendts/runtime";
import { Option } from "commander";
import { range, shuffler, sum } from "d3-array";
import { randomLcg } from "d3-random";
import { outputPaths, run, type SharedOptions, trainingCommand, usersPath, wholeNumber } from "../training/command.js";
import { lossCurve } from "../training/curve.js";
import { withProgress } from "../training/progress.js";
import { weightsAndBiases } from "../training/weights.js";
import { type Batch, batchOf, type Dataset, DEBIAN_FOLDER, type Labels, readDataset } from "./data.js";
import * as convnet from "./out/convnet.js";
import * as mlp from "./out/mlp.js";

const BATCH = 64;

type Options = SharedOptions & { model: "mlp" | "convnet"; epochs: number };

/** What both Bend modules export. */
type Classifier<P, State> = {
  initial(seed: number): P;
  start(params: P): State;
  train(n: number, images: Batch["images"], labels: Labels, state: State): Pair<number, State>;
  classify(n: number, images: Batch["images"], params: P): Labels;
};

const inBatches = (numbers: number[]): number[][] =>
  range(0, numbers.length, BATCH).map((first) => numbers.slice(first, first + BATCH));

function accuracy<P, State>(model: Classifier<P, State>, params: P, test: Dataset): string {
  const correct = sum(inBatches(range(test.labels.length)), (numbers) => {
    const guesses = model.classify(numbers.length, batchOf(test, numbers).images, params).values.data();
    return guesses.filter((guess, row) => guess === test.labels[numbers[row]]).length;
  });
  return `test accuracy ${((100 * correct) / test.labels.length).toFixed(2)}%`;
}

async function fit<P extends Params, State extends { params: P }>(
  model: Classifier<P, State>,
  names: string[],
  folder: string,
  options: Options,
): Promise<void> {
  const training = await readDataset(folder, "train");
  const test = await readDataset(folder, "t10k");
  const random = model.initial(options.seed);
  let state = model.start(options.load ? restoreParams(random, names, loadSafetensors(options.load)) : random);
  if (options.epochs === 0) return console.log(accuracy(model, state.params, test));

  const paths = outputPaths(options.out, options.model);
  const shuffle = shuffler(randomLcg(options.seed));
  const losses: number[][] = [];
  console.log(`Training the ${options.model} on ${training.labels.length} images`);
  for (let epoch = 1; epoch <= options.epochs; epoch++) {
    const began = performance.now();
    const batches = inBatches(shuffle(range(training.labels.length)));
    const latest = withProgress(batches.length, (step) => {
      const { images, labels } = batchOf(training, batches[step]);
      const { fst: loss, snd: next } = model.train(images.shape[0], images, labels, state);
      state = next;
      return loss;
    });
    losses.push(latest);
    const seconds = ((performance.now() - began) / 1000).toFixed(1);
    const loss = (sum(latest) / latest.length).toFixed(4);
    console.log(`epoch ${epoch}: loss ${loss}, ${accuracy(model, state.params, test)}, ${seconds} s`);
  }
  saveSafetensors(paths.weights, nameParams(state.params, names));
  writeFileSync(paths.curve, lossCurve(losses.flat()));
  console.log(`Saved ${paths.weights} and ${paths.curve}`);
}

await run(
  trainingCommand("fashion-mnist")
    .argument("[folder]", "holds the four gzipped IDX files", usersPath, DEBIAN_FOLDER)
    .addOption(new Option("--model <name>", "the network").choices(["mlp", "convnet"]).default("mlp"))
    .option("--epochs <n>", "passes over the training images; 0 only tests", wholeNumber, 3)
    .action((folder: string, options: Options) =>
      options.model === "mlp"
        ? fit(mlp, weightsAndBiases("hidden", "output"), folder, options)
        : fit(convnet, weightsAndBiases("conv1", "conv2", "output"), folder, options),
    ),
);
