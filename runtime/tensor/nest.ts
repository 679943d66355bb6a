// Loop nests, and how a kernel's operands move through them. Both backends run from this one plan.

import type { TensorBuffer } from "./buffer.js";

export type Sizes = readonly number[];

/**
 * At each index of a nest, a walk stands at `offset` plus each coordinate times its stride. It yields the element of
 * its buffer there, or, as a counter, that number itself. A constant yields its offset, a word, everywhere.
 */
export interface Walk {
  readonly source: TensorBuffer | "counter" | "constant";
  readonly offset: number;
  readonly strides: Sizes;
}

/** The last walk is the output's. */
export interface Nest {
  readonly loops: Sizes;
  readonly walks: readonly Walk[];
}

export function sizeOf(shape: Sizes): number {
  let size = 1;
  for (const length of shape) {
    // Returning early keeps a product that has overflowed to infinity from becoming NaN.
    if (length === 0) return 0;
    size *= length;
  }
  return size;
}

export function rowMajor(shape: Sizes): number[] {
  const strides = shape.slice();
  for (let axis = shape.length - 1, stride = 1; axis >= 0; axis--) {
    strides[axis] = stride;
    stride *= shape[axis];
  }
  return strides;
}

/** The strides of an operand whose axis `j` follows loop `axes[j]`. An axis past the last loop has size one. */
export function stridesAlong(axes: Sizes, loops: Sizes): number[] {
  const strides = loops.map(() => 0);
  for (let axis = axes.length - 1, stride = 1; axis >= 0; axis--) {
    const loop = axes[axis];
    if (loop >= loops.length) continue;
    strides[loop] += stride;
    stride *= loops[loop];
  }
  return strides;
}

/** How many elements a walk from 0 spans. */
export function extentOf(strides: Sizes, loops: Sizes): number {
  let last = 0;
  for (let loop = 0; loop < loops.length; loop++) {
    if (loops[loop] === 0) return 0;
    last += (loops[loop] - 1) * strides[loop];
  }
  return last + 1;
}

/** `sizes` with one more entry at `axis`, or at the end if `axis` is past it. */
export function inserted(sizes: Sizes, axis: number, entry: number): number[] {
  return sizes.toSpliced(axis, 0, entry);
}

/**
 * The same nest without its loops of one turn, and with neighbours joined that every walk crosses as if they were one.
 * The last `spared` loops stay as they are, and at least `least` others come before them.
 */
export function simplified({ loops, walks }: Nest, spared: number, least: number): Nest {
  // From the innermost out: each new loop's turns, and the old loop whose strides it has.
  const turns: number[] = [];
  const origins: number[] = [];
  for (let loop = loops.length - 1; loop >= 0; loop--) {
    const last = turns.length - 1;
    if (last + 1 >= spared && loops[loop] === 1) continue;
    if (last >= spared && continues(walks, loop, origins[last], turns[last])) turns[last] *= loops[loop];
    else {
      turns.push(loops[loop]);
      origins.push(loop);
    }
  }
  while (turns.length < spared + least) turns.push(1);
  const outermost = turns.length - 1;
  const stridesOf = (old: Sizes): Sizes =>
    turns.map((_, loop) => (outermost - loop < origins.length ? old[origins[outermost - loop]] : 0));
  return {
    loops: turns.map((_, loop) => turns[outermost - loop]),
    walks: walks.map(({ source, offset, strides }) => ({ source, offset, strides: stridesOf(strides) })),
  };
}

function continues(walks: readonly Walk[], outer: number, inner: number, turns: number): boolean {
  for (const { strides } of walks) {
    if (strides[outer] !== strides[inner] * turns) return false;
  }
  return true;
}

/** The same nest with one loop at another depth. Any order of the loops over outputs gives the same bits. */
export function reordered(nest: Nest, from: number, to: number): Nest {
  if (from === to) return nest;
  const moved = (sizes: Sizes): Sizes => inserted(sizes.toSpliced(from, 1), to, sizes[from]);
  return { loops: moved(nest.loops), walks: nest.walks.map((walk) => ({ ...walk, strides: moved(walk.strides) })) };
}

/** Calls `visit` with where each walk stands, for every index of the first `depth` loops. None may be empty. */
export function forEachIndex({ loops, walks }: Nest, depth: number, visit: (places: Sizes) => void): void {
  const places = walks.map(({ offset }) => offset);
  const index = loops.map(() => 0);
  for (let loop = 0; loop >= 0; ) {
    visit(places);
    for (loop = depth - 1; loop >= 0; loop--) {
      const wraps = ++index[loop] === loops[loop];
      const turns = wraps ? 1 - loops[loop] : 1;
      for (let walk = 0; walk < walks.length; walk++) places[walk] += turns * walks[walk].strides[loop];
      if (!wraps) break;
      index[loop] = 0;
    }
  }
}
