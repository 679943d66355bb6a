export const size = 15_000;
export const smallSize = 3;

function grow(depth, seed) {
  if (depth === 0) return { label: seed >>> 12, left: null, right: null };
  const left = grow(depth - 1, (Math.imul(seed, 1664525) + 1) | 0);
  return { label: 0, left, right: grow(depth - 1, (Math.imul(seed, 22695477) + 7) | 0) };
}

const compose = (outer, inner) => (x) => outer(inner(x));

function labels(tree, rest) {
  if (tree.left !== null) return labels(tree.left, labels(tree.right, rest));
  const head = tree.label;
  return (tail) => ({ head, tail: rest(tail) });
}

function weigh(tree, then) {
  if (tree.left === null) return then(tree.label);
  return weigh(tree.left, (low) => weigh(tree.right, (high) => then((low * 3 + high) & 1048575)));
}

function pipeline(steps, before) {
  for (; steps !== null; steps = steps.tail) {
    const step = steps.head;
    before = compose((x) => (x * 31 + step) & 1048575, before);
  }
  return before;
}

export function run(size) {
  const tree = grow(6, 1);
  let sum = 0;
  for (let round = 0; round < size; round++) {
    const last = sum;
    const steps = labels(tree, (others) => others)({ head: last, tail: null });
    sum = pipeline(steps, (x) => x)(weigh(tree, (weight) => weight + last));
  }
  return sum;
}
