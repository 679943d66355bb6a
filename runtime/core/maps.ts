// Twins of Base's crit-bit maps, as loops. They follow the equations on any tree, also one that `Map.set` never makes.

import { codeAt, codeWidth } from "./characters.js";
import type { Nat } from "./values.js";

type Leaf<V> = { $: "MLeaf"; key: string; val: V };
type Fork<V> = { $: "MNode"; pos: Nat; lo: Tree<V>; hi: Tree<V> };
type Tree<V> = { $: "MTip" } | Leaf<V> | Fork<V>;

/** A map reads each character of a key as a set bit, and then its code from the top bit down. */
const KEY_BITS = 33;

function bitAt(key: string, offset: number, bit: Nat): boolean {
  return offset < key.length && (bit === 0 || ((codeAt(key, offset) >>> (32 - bit)) & 1) === 1);
}

/** The offset that lies `count` characters after `start`, or the end of the key. */
function skip(key: string, start: number, count: Nat): number {
  let offset = start;
  for (let left = count; left > 0 && offset < key.length; left--) offset += codeWidth(codeAt(key, offset));
  return offset;
}

/** Reads bits of one key. Positions grow on the way down a tree, so each read goes on from the last. */
class KeyReader {
  private index = 0;
  private offset = 0;

  constructor(private readonly key: string) {}

  bit(position: Nat): boolean {
    const index = Math.floor(position / KEY_BITS);
    this.offset = index < this.index ? skip(this.key, 0, index) : skip(this.key, this.offset, index - this.index);
    this.index = index;
    return bitAt(this.key, this.offset, position - index * KEY_BITS);
  }
}

/** `Map.bit`, without the key that it hands back. */
export function mapBit(key: string, position: Nat): boolean {
  return new KeyReader(key).bit(position);
}

export function mapDiff(a: string, b: string): Nat {
  const shorter = Math.min(a.length, b.length);
  let position = 0;
  for (let offset = 0; offset < shorter; position += KEY_BITS) {
    const x = codeAt(a, offset);
    const difference = x ^ codeAt(b, offset);
    if (difference !== 0) return position + 1 + Math.clz32(difference);
    offset += codeWidth(x);
  }
  return position;
}

/** The only leaf that can hold `key`. */
function nearest<V>(map: Tree<V>, key: string): Leaf<V> | undefined {
  const reader = new KeyReader(key);
  let node = map;
  while (node.$ === "MNode") node = reader.bit(node.pos) ? node.hi : node.lo;
  return node.$ === "MLeaf" ? node : undefined;
}

/** `Map.has`, without the map that it hands back. */
export function mapHas<V>(map: Tree<V>, key: string): boolean {
  return nearest(map, key)?.key === key;
}

/** `Map.get`, without the map that it hands back. Unlike the other walks, it never goes back in the key. */
export function mapGet<V>(fallback: V, map: Tree<V>, key: string): V {
  let node = map;
  for (let at = 0, offset = 0; node.$ === "MNode"; ) {
    const index = Math.floor(node.pos / KEY_BITS);
    offset = skip(key, offset, index - at);
    at = index;
    node = bitAt(key, offset, node.pos - index * KEY_BITS) ? node.hi : node.lo;
  }
  return node.$ === "MLeaf" && node.key === key ? node.val : fallback;
}

export function mapSet<V>(map: Tree<V>, key: string, val: V): Tree<V> {
  const leaf: Tree<V> = { $: "MLeaf", key, val };
  const other = nearest(map, key);
  if (other === undefined) return leaf;
  const cut = other.key === key ? Number.POSITIVE_INFINITY : mapDiff(key, other.key);
  const reader = new KeyReader(key);
  // Copies the path down to the cut, under a fork that only holds the result.
  const top: Fork<V> = { $: "MNode", pos: 0, lo: map, hi: map };
  let parent = top;
  let isHigh = false;
  let node = map;
  while (node.$ === "MNode" && node.pos < cut) {
    const copy: Fork<V> = { $: "MNode", pos: node.pos, lo: node.lo, hi: node.hi };
    attach(parent, isHigh, copy);
    parent = copy;
    isHigh = reader.bit(node.pos);
    node = isHigh ? node.hi : node.lo;
  }
  if (other.key === key) attach(parent, isHigh, leaf);
  else if (reader.bit(cut)) attach(parent, isHigh, { $: "MNode", pos: cut, lo: node, hi: leaf });
  else attach(parent, isHigh, { $: "MNode", pos: cut, lo: leaf, hi: node });
  return top.lo;
}

function attach<V>(parent: Fork<V>, isHigh: boolean, child: Tree<V>): void {
  if (isHigh) parent.hi = child;
  else parent.lo = child;
}
