// What an export needs in order to convert a long tuple, or data of any depth.

import { pair } from "./values.js";

type Pairs = { fst: unknown; snd: Pairs } | undefined;

/** What follows the first `count` parts of a tuple. It is undefined if the caller gave too few. */
export function restOf<A>(tuple: unknown, count: number): A {
  let rest = tuple as Pairs;
  for (let left = count; left > 0; left--) rest = rest?.snd;
  return rest as A;
}

export function partOf<A>(tuple: unknown, index: number): A {
  return restOf<Pairs>(tuple, index)?.fst as A;
}

export function tupleOf<A>(...parts: unknown[]): A {
  return parts.reduceRight((rest, part) => pair(part, rest)) as A;
}

const DEEPEST = 100;
let depth = 0;
const postponed: (readonly [cell: object, convert: () => object])[] = [];

/** The cell that `convert` makes. One that lies deep is empty until the outermost conversion ends. */
export function convertCell<Cell extends object>(convert: () => Cell): Cell {
  if (depth === DEEPEST) return postponed[postponed.push([{}, convert]) - 1][0] as Cell;
  depth++;
  try {
    const converted = convert();
    while (depth === 1 && postponed.length > 0) {
      const [cell, fields] = postponed.pop() as (typeof postponed)[number];
      // An assignment would not copy a field called `__proto__`.
      Object.defineProperties(cell, Object.getOwnPropertyDescriptors(fields()));
    }
    return converted;
  } finally {
    if (--depth === 0) postponed.length = 0;
  }
}
