// Seeded data with every kind of awkward float, and comparison in every bit on every backend.

import { expect } from "vitest";
import { tabulate } from "../../../runtime/tensor/index.js";
import { configure } from "../../../runtime/tensor/settings.js";

const SPECIAL = [0, -0, NaN, Infinity, -Infinity, 1e-45, -1e-40, 1.1754944e-38, 3.4028235e38, 2 ** 31, 2 ** 32, 1, -1];

export function generator(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b9);
  const uniform = () => {
    state = (state + 0x6d2b79f5) | 0;
    const mixed = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d);
    return (Math.imul(mixed ^ (mixed >>> 13), 0x297a2d39) >>> 0) / 2 ** 32;
  };
  const below = (bound) => Math.floor(uniform() * bound);
  const pick = (choices) => choices[below(choices.length)];
  const list = (length, make) => Array.from({ length }, (_, index) => make(index));
  const float = (oddness) => Math.fround(uniform() < oddness ? pick(SPECIAL) : (uniform() - 0.5) * 8);
  /** Mostly as many floats as a shape needs; sometimes fewer or more. */
  const floats = (count) => {
    const oddness = pick([0, 0, 0.01, 0.3]);
    return list(pick([count, count, count, count, below(count + 1), count + 5]), () => float(oddness));
  };
  const length = () => pick([0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 7, 8, 9, 13, 16, 17, 21, 33, 40, 67, 130]);
  const shape = (most) => {
    const lengths = list(below(5), length);
    return lengths.reduce((size, next) => size * (next || 1), 1) <= most ? lengths : shape(most);
  };
  /** Mostly distinct loops in any order; sometimes with a diagonal or an axis of size one. */
  const axes = (rank) => {
    const chosen = list(rank, (loop) => loop).filter(() => uniform() < 0.75);
    if (uniform() < 0.5) chosen.push(...chosen.splice(below(chosen.length), 1));
    return uniform() < 0.2 ? chosen.toSpliced(below(chosen.length + 1), 0, below(rank + 2)) : chosen;
  };
  return { uniform, below, pick, list, float, floats, length, shape, axes };
}

export const bufferOf = (values) => tabulate(values.length, (position) => values[position]);

/** Equal in every bit, with the NaNs as one class. */
export function expectBits(found, expected, label = "") {
  expect(found.length, label).toBe(expected.length);
  const at = Array.prototype.findIndex.call(expected, (value, index) => !Object.is(value, found[index]));
  if (at >= 0) expect(found[at], `${label}: element ${at}`).toBe(expected[at]);
}

export function expectOnBothBackends(compute, expected, label = "") {
  for (const backend of ["scalar", "wasm"] as const) {
    expect(configure({ backend, threads: 1 }).backend).toBe(backend);
    expectBits(compute().values, expected, `${backend} ${label}`);
  }
}
