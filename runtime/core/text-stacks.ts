// A string that is pushed and popped at its front. An engine joins two strings without copying, but copies both at the
// first look inside. So `pushText` remembers the parts that it joined, and `codeOnTop` and `popText` look in those.
// The strings themselves are ordinary, and one that is not remembered is only slower.

import { codeAt } from "./characters.js";
import type { Nat, U32 } from "./values.js";

/** `whole` is `top` followed by the `whole` below. */
type Layer = { readonly whole: string; top: string; below: Layer | undefined };
/** What the last push or pop of one stack took and gave. The code may still look at either. */
type Stack = { before: Layer; after: Layer };

/** A shorter string is copied as quickly as it is looked up. */
const SHORT = 512;
const MOST_STACKS = 4;
/** A look any deeper is taken for the start of a scan, which one copy serves best. */
const MOST_LAYERS = 32;

const stacks: Stack[] = [];

function stackOf(text: string): Stack | undefined {
  if (text.length < SHORT) return undefined;
  return stacks.find(({ after }) => after.whole === text) ?? stacks.find(({ before }) => before.whole === text);
}

const layerOf = ({ before, after }: Stack, text: string): Layer => (after.whole === text ? after : before);

/** The layer whose top holds the unit at `offset`, or else the last. */
function layerAt(start: Layer, offset: Nat): Layer {
  const left = start.whole.length - offset;
  let layer = start;
  for (let count = 0; layer.below !== undefined && layer.below.whole.length >= left; count++) {
    if (count === MOST_LAYERS) return Object.assign(start, { top: start.whole, below: undefined });
    layer = layer.below;
  }
  return layer;
}

/** `top + text`. */
export function pushText(top: string, text: string): string {
  const whole = top + text;
  if (text.length < SHORT) return whole;
  const stack = stackOf(text);
  const before = stack ? layerOf(stack, text) : { whole: text, top: text, below: undefined };
  const after = { whole, top, below: before };
  if (stack) Object.assign(stack, { before, after });
  else if (stacks.unshift({ before, after }) > MOST_STACKS) stacks.pop();
  return whole;
}

/** `text.slice(offset)`. */
export function popText(text: string, offset: Nat): string {
  const stack = stackOf(text);
  if (stack === undefined) return text.slice(offset);
  const before = layerOf(stack, text);
  let after = layerAt(before, offset);
  const inside = offset - (text.length - after.whole.length);
  if (inside > 0) {
    const top = after.top.slice(inside);
    after = { whole: top + (after.below?.whole ?? ""), top, below: after.below };
  }
  Object.assign(stack, { before, after });
  return after.whole;
}

/** `codeAt(text, offset)`. */
export function codeOnTop(text: string, offset: Nat): U32 {
  const stack = stackOf(text);
  if (stack === undefined) return codeAt(text, offset);
  const { whole, top } = layerAt(layerOf(stack, text), offset);
  return codeAt(top, offset - (text.length - whole.length));
}
