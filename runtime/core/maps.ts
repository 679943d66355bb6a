// Twins of Base's crit-bit maps, as loops. They follow the equations on any tree, also one that `Map.set` never makes.

import { codeAt, codeWidth, isSurrogate } from "./characters.js";
import type { Nat } from "./values.js";

type Leaf<V> = { $: "MLeaf"; key: string; val: V };
type Fork<V> = { $: "MNode"; pos: Nat; lo: Tree<V>; hi: Tree<V> };
type Tree<V> = { $: "MTip" } | Leaf<V> | Fork<V>;

// A map reads each character of a key as 33 bits: a set bit, and then its code from the top bit down.
// The number is spelled out, since a bundler turns a constant into a variable, and dividing by one is slow.

/** A key's characters by index. That is the key itself, unless some character takes more than one unit. */
type Codes = Readonly<{ length: number; charCodeAt(index: number): number }>;

function codesOf(key: string): Codes {
  for (let offset = 0; offset < key.length; offset++) if (isSurrogate(key.charCodeAt(offset))) return decoded(key);
  return key;
}

function decoded(key: string): Codes {
  const codes: number[] = [];
  for (let offset = 0; offset < key.length; offset += codeWidth(codeAt(key, offset))) codes.push(codeAt(key, offset));
  return { length: codes.length, charCodeAt: (index) => codes[index] };
}

function bitAt(codes: Codes, position: Nat): boolean {
  if (position >= codes.length * 33) return false;
  const index = (position / 33) | 0;
  const bit = position - index * 33;
  return bit === 0 || ((codes.charCodeAt(index) >>> (32 - bit)) & 1) === 1;
}

/** `Map.bit`, without the key that it hands back. */
export function mapBit(key: string, position: Nat): boolean {
  return bitAt(codesOf(key), position);
}

export function mapDiff(a: string, b: string): Nat {
  const shorter = Math.min(a.length, b.length);
  let position = 0;
  for (let offset = 0; offset < shorter; position += 33) {
    const x = codeAt(a, offset);
    const difference = x ^ codeAt(b, offset);
    if (difference !== 0) return position + 1 + Math.clz32(difference);
    offset += codeWidth(x);
  }
  return position;
}

/** The only leaf that can hold the key. */
function nearest<V>(map: Tree<V>, codes: Codes): Leaf<V> | undefined {
  let node = map;
  while ("pos" in node) node = bitAt(codes, node.pos) ? node.hi : node.lo;
  return "key" in node ? node : undefined;
}

/** `Map.has`, without the map that it hands back. */
export function mapHas<V>(map: Tree<V>, key: string): boolean {
  return nearest(map, codesOf(key))?.key === key;
}

/** `Map.get`, without the map that it hands back. Unlike the other walks, it never goes back in the key. */
export function mapGet<V>(fallback: V, map: Tree<V>, key: string): V {
  const codes = codesOf(key);
  let node = map;
  for (let last = 0, ahead = 0; "pos" in node; ) {
    const { pos } = node;
    if (pos < last) ahead += last - (last % 33) - (pos - (pos % 33));
    last = pos;
    node = bitAt(codes, pos + ahead) ? node.hi : node.lo;
  }
  return "key" in node && node.key === key ? node.val : fallback;
}

export function mapSet<V>(map: Tree<V>, key: string, val: V): Tree<V> {
  const leaf: Tree<V> = { $: "MLeaf", key, val };
  const codes = codesOf(key);
  const other = nearest(map, codes);
  if (other === undefined) return leaf;
  const cut = other.key === key ? Number.POSITIVE_INFINITY : mapDiff(key, other.key);
  // Copies the path down to the cut, under a fork that only holds the result.
  const top: Fork<V> = { $: "MNode", pos: 0, lo: map, hi: map };
  let parent = top;
  let isHigh = false;
  let node = map;
  while ("pos" in node && node.pos < cut) {
    const copy: Fork<V> = { $: "MNode", pos: node.pos, lo: node.lo, hi: node.hi };
    attach(parent, isHigh, copy);
    parent = copy;
    isHigh = bitAt(codes, node.pos);
    node = isHigh ? node.hi : node.lo;
  }
  if (other.key === key) attach(parent, isHigh, leaf);
  else if (bitAt(codes, cut)) attach(parent, isHigh, { $: "MNode", pos: cut, lo: node, hi: leaf });
  else attach(parent, isHigh, { $: "MNode", pos: cut, lo: leaf, hi: node });
  return top.lo;
}

function attach<V>(parent: Fork<V>, isHigh: boolean, child: Tree<V>): void {
  if (isHigh) parent.hi = child;
  else parent.lo = child;
}
