// Trains the classifier of model.bend on two interleaved spirals, and tests it on points that it has not seen.

import { type Tensor, tensor } from "bendts/runtime";
import { classify, start, train } from "./out/model.js";

const STEPS = 1000;
const TURNS = 1.75;

type Sample = { count: number; points: Tensor<[number, 2]>; labels: Tensor<[number]> };

/** `count` points, alternately from each spiral, with a little noise. */
function spirals(count: number, seed: number): Sample {
  let state = seed;
  const random = (): number => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const labels = Array.from({ length: count }, (_, index) => index % 2);
  const coordinates = labels.flatMap((label) => {
    const radius = 0.1 + 0.9 * random();
    const angle = 2 * Math.PI * TURNS * radius + Math.PI * label;
    return [Math.cos(angle), Math.sin(angle)].map((direction) => radius * direction + 0.08 * (random() - 0.5));
  });
  return { count, points: tensor(coordinates, [count, 2]), labels: tensor(labels, [count]) };
}

const seen = spirals(1000, 1);
const unseen = spirals(2000, 2);
console.log(`Training on ${seen.count} points of two spirals`);

const began = performance.now();
let state = start(7);
for (let step = 0; step <= STEPS; step++) {
  const progress = train(seen.count, 0.01, seen.points, seen.labels, state);
  state = progress.state;
  if (step % 100 === 0) {
    const bar = "█".repeat(Math.round(40 * progress.loss));
    console.log(`  step ${String(step).padStart(4)}  loss ${progress.loss.toFixed(4)} ${bar}`.trimEnd());
  }
}
const seconds = (performance.now() - began) / 1000;

const answers = unseen.labels.data();
const guesses = classify(unseen.count, unseen.points, state).data();
const correct = guesses.filter((guess, index) => guess === answers[index]).length;
console.log(`Accuracy on ${unseen.count} unseen points: ${((100 * correct) / unseen.count).toFixed(1)}%`);
console.log(`Trained in ${seconds.toFixed(2)} s`);
