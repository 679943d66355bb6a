export const size = 3_000;
export const smallSize = 3;

const tip = (label) => ({ label, left: null, right: null });
const fork = (left, right) => ({ label: 0, left, right });

// The state is an argument, and comes back beside the result.
function relabel(tree, seed) {
  if (tree.left === null) {
    return { tree: tip((seed >>> 8) ^ tree.label), seed: (Math.imul(seed, 1664525) + 1013904223) & 1073741823 };
  }
  const low = relabel(tree.left, seed);
  const high = relabel(tree.right, low.seed);
  return { tree: fork(low.tree, high.tree), seed: high.seed };
}

const grow = (depth) => (depth === 0 ? tip(0) : fork(grow(depth - 1), grow(depth - 1)));

function digest(tree, sum) {
  return tree.left === null ? (Math.imul(sum, 31) + tree.label) | 0 : digest(tree.right, digest(tree.left, sum));
}

export function run(size) {
  let stepped = { tree: grow(10), seed: 1 };
  for (let round = 0; round < size; round++) stepped = relabel(stepped.tree, stepped.seed);
  return digest(stepped.tree, stepped.seed) >>> 0;
}
