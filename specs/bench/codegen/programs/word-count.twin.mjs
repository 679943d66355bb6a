export const size = 5_000;
export const smallSize = 400;

const next = (seed) => (Math.imul(seed, 1664525) + 1013904223) | 0;

function writeWords(count, seed) {
  let text = "";
  for (; count > 0; count--, seed = next(seed)) {
    for (let letters = (seed >>> 30) + 1, bits = seed >>> 12; letters > 0; letters--, bits >>>= 3) {
      text += String.fromCharCode(97 + (bits & 7));
    }
    text += " ";
  }
  return text;
}

// Base's map is a persistent crit-bit tree, and so is this one. A leaf is a node whose position is -1.
const leaf = (key, value) => ({ position: -1, low: null, high: null, key, value });
const fork = (position, low, high) => ({ position, low, high, key: "", value: 0 });

function bit(key, position) {
  const index = (position / 33) | 0;
  const within = position - index * 33;
  return index < key.length && (within === 0 || ((key.charCodeAt(index) >>> (32 - within)) & 1) === 1);
}

function nearest(node, key) {
  while (node.position >= 0) node = bit(key, node.position) ? node.high : node.low;
  return node;
}

function firstDifference(a, b) {
  let index = 0;
  while (index < a.length && index < b.length && a.charCodeAt(index) === b.charCodeAt(index)) index++;
  const hasEnded = index === a.length || index === b.length;
  return index * 33 + (hasEnded ? 0 : 1 + Math.clz32(a.charCodeAt(index) ^ b.charCodeAt(index)));
}

function insert(node, added, cut) {
  if (node.position >= 0 && node.position < cut) {
    return bit(added.key, node.position)
      ? fork(node.position, node.low, insert(node.high, added, cut))
      : fork(node.position, insert(node.low, added, cut), node.high);
  }
  if (node.key === added.key) return added;
  return bit(added.key, cut) ? fork(cut, node, added) : fork(cut, added, node);
}

function record(word, counts) {
  if (counts === null) return leaf(word, 1);
  const other = nearest(counts, word);
  if (other.key === word) return insert(counts, leaf(word, other.value + 1), 1 << 30);
  return insert(counts, leaf(word, 1), firstDifference(word, other.key));
}

function countWords(text) {
  let counts = null;
  let word = "";
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code === 32) {
      counts = record(word, counts);
      word = "";
    } else word += String.fromCharCode(code >= 97 && code <= 122 ? code - 32 : code);
  }
  return counts;
}

function digest(node, sum) {
  if (node.position < 0) return (Math.imul(sum, 31) + node.value * node.key.length) | 0;
  return digest(node.high, digest(node.low, sum));
}

export function run(size) {
  let sum = 1;
  for (let round = Math.floor(size / 200); round > 0; round--)
    sum = digest(countWords(writeWords(size, next(sum))), sum);
  return sum >>> 0;
}
