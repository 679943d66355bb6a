// Trains the transformer of model.bend on a text file, compares it with a bigram model, and lets it write.

import { writeFileSync } from "node:fs";
import { loadSafetensors, nameParams, restoreParams, saveSafetensors, tensor } from "bendts/runtime";
import { range, sum } from "d3-array";
import { randomInt, randomLcg } from "d3-random";
import { outputPaths, run, type SharedOptions, trainingCommand, usersPath, wholeNumber } from "../training/command.js";
import { lossCurve } from "../training/curve.js";
import { withProgress } from "../training/progress.js";
import { weightsAndBiases } from "../training/weights.js";
import { CONTEXT, type Corpus, readCorpus } from "./corpus.js";
import * as model from "./out/model.js";

const BATCH = 16;
const [PEAK_RATE, WARM_UP] = [0.005, 20];
const TEMPERATURE = 0.8;
const REPORT_EVERY = 100;
const SAMPLE_WINDOWS = 128;

const norm = (name: string): string[] => [`${name}.gain`, `${name}.bias`];
const block = (name: string): string[] =>
  [
    ...norm("norm1"),
    ...weightsAndBiases("query", "key", "value", "mix"),
    ...norm("norm2"),
    ...weightsAndBiases("widen", "narrow"),
  ].map((part) => `${name}.${part}`);
const NAMES = [
  "characters",
  "places",
  ...["block1", "block2"].flatMap(block),
  ...norm("norm"),
  ...weightsAndBiases("output"),
];

type Options = SharedOptions & { steps: number; write: number };
type Params = ReturnType<typeof model.initial>;
type Text = Parameters<typeof model.measure>[2];

/** One row for each window of `numbers`. */
function windows({ alphabet }: Corpus, numbers: Uint32Array, starts: readonly number[]): Text {
  const rows = starts.flatMap((start) => [...numbers.subarray(start, start + CONTEXT)]);
  const checked = model.as_text(alphabet.length, starts.length, tensor(rows, [starts.length, CONTEXT]));
  if (checked.$ === "Fail") throw new Error(checked.error.message);
  return checked.value;
}

/** Windows, and what follows each of their characters. */
function examples(corpus: Corpus, numbers: Uint32Array, starts: readonly number[]): [Text, Text] {
  return [windows(corpus, numbers, starts), windows(corpus, numbers.subarray(1), starts)];
}

/** The mean loss on at most `most` windows of the held-out text, beside the bigram's on the same characters. */
function comparison(corpus: Corpus, params: Params, most: number): string {
  const count = Math.min(most, Math.floor((corpus.heldOut.length - 1) / CONTEXT));
  const total = sum(range(0, count, BATCH), (first) => {
    const starts = range(first, Math.min(first + BATCH, count)).map((window) => window * CONTEXT);
    const batch = examples(corpus, corpus.heldOut, starts);
    return starts.length * model.measure(corpus.alphabet.length, starts.length, ...batch, params);
  });
  const bigram = corpus.bigram.loss(corpus.heldOut.subarray(0, count * CONTEXT + 1));
  return `loss ${(total / count).toFixed(4)} (bigram ${bigram.toFixed(4)}) on ${count * CONTEXT} held-out characters`;
}

function fit(corpus: Corpus, first: Params, { steps, seed, out }: Options): Params {
  const { alphabet, training } = corpus;
  const paths = outputPaths(out, "transformer");
  const randomStart = randomInt.source(randomLcg(seed))(training.length - CONTEXT);
  const losses: number[] = [];
  const began = performance.now();
  let state = model.start(alphabet.length, first);
  console.log(`Training on ${training.length} characters, from an alphabet of ${alphabet.length}`);
  for (const done of range(0, steps, REPORT_EVERY)) {
    const latest = withProgress(Math.min(REPORT_EVERY, steps - done), (index) => {
      // The rate climbs for a few steps, and then falls evenly to nothing.
      const rate = PEAK_RATE * Math.min(1, (done + index + 1) / WARM_UP) * (1 - (done + index) / steps);
      const batch = examples(corpus, training, Array.from({ length: BATCH }, randomStart));
      const { fst: loss, snd: next } = model.train(alphabet.length, BATCH, rate, ...batch, state);
      state = next;
      return loss;
    });
    losses.push(...latest);
    const seconds = ((performance.now() - began) / 1000).toFixed(1);
    console.log(`step ${losses.length} of ${steps}: ${comparison(corpus, state.params, SAMPLE_WINDOWS)}, ${seconds} s`);
  }
  saveSafetensors(paths.weights, nameParams(state.params, NAMES), { alphabet: alphabet.join("") });
  writeFileSync(paths.curve, lossCurve(losses));
  console.log(`Saved ${paths.weights} and ${paths.curve}`);
  return state.params;
}

function firstParams({ alphabet }: Corpus, { seed, load }: Options): Params {
  const random = model.initial(alphabet.length, seed);
  if (!load) return random;
  const file = loadSafetensors(load);
  if (file.metadata.alphabet !== alphabet.join("")) throw new Error(`${load} was not trained on this text's alphabet`);
  return restoreParams(random, NAMES, file);
}

/** Goes on from the first characters of the held-out text. */
function write(corpus: Corpus, params: Params, { write: count, seed }: Options): string {
  const randomSeed = randomInt.source(randomLcg(seed))(2 ** 32);
  const numbers = [...corpus.heldOut.subarray(0, CONTEXT)];
  for (let written = 0; written < count; written++) {
    const latest = windows(corpus, Uint32Array.from(numbers.slice(-CONTEXT)), [0]);
    numbers.push(...model.draw(corpus.alphabet.length, 1, TEMPERATURE, randomSeed(), latest, params).values.data());
  }
  return numbers
    .slice(CONTEXT)
    .map((number) => corpus.alphabet[number])
    .join("");
}

await run(
  trainingCommand("transformer")
    .argument("<file>", "a UTF-8 text", usersPath)
    .option("--steps <n>", "batches to train on; 0 only measures and writes", wholeNumber, 1000)
    .option("--write <n>", "characters to write afterwards", wholeNumber, 500)
    .action((file: string, options: Options) => {
      const corpus = readCorpus(file);
      const first = firstParams(corpus, options);
      const params = options.steps > 0 ? fit(corpus, first, options) : first;
      console.log(`In all: ${comparison(corpus, params, Infinity)}\n`);
      console.log(write(corpus, params, options));
    }),
);
