// What the trainer and the page share: the curve to learn, and the names under which the weights are saved.

import { tensor } from "bendts/runtime";

export const NAMES = ["hidden.weight", "hidden.bias", "wave.pitch", "out.weight", "out.bias"];

export const POINTS = 128;
const xs = Array.from({ length: POINTS }, (_, at) => (2 * at) / (POINTS - 1) - 1);
const chirp = (x: number): number => Math.sin(5 * x + 2 * x * x);

export const inputs = tensor(xs, [POINTS, 1]);
export const wanted = tensor(xs.map(chirp), [POINTS, 1]);
