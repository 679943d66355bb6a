// The library's primitives, written as plainly as their Bend definitions: one index list for each element.

export const size = (shape) => shape.reduce((product, length) => product * length, 1);
export const insert = (axis, entry, list) => list.toSpliced(axis, 0, entry);
const offset = (shape, index) => shape.reduce((position, length, axis) => position * length + index[axis], 0);
const read = (shape, values, index) => values[offset(shape, index)] ?? 0;
const upTo = (count) => Array.from({ length: count }, (_, index) => index);
const add = (a, b) => Math.fround(a + b);

function unflatten(shape, position) {
  return shape.map((length, axis) => Math.floor(position / size(shape.slice(axis + 1))) % length);
}

export const build = (shape, element) => upTo(size(shape)).map((position) => element(unflatten(shape, position)));
export const dims = (axes, loops) => axes.map((axis) => loops[axis] ?? 1);

function viewed(loops, axes, values, index) {
  const picked = axes.map((axis) => index[axis] ?? 0);
  return read(dims(axes, loops), values, picked);
}

export const view = (shape, axes, x) => build(shape, (index) => viewed(shape, axes, x, index));

const line = (shape, axis, count, x, index) =>
  upTo(count).map((k) => read(insert(axis, count, shape), x, insert(axis, k, index)));
const ordered = (op, start, terms) => terms.reduce((total, term) => op(total, term), start);

export const fold = (op, start, shape, axis, count, x) =>
  build(shape, (index) => ordered(op, start, line(shape, axis, count, x, index)));

export function reduce(op, start, shape, axis, count, x) {
  if (axis < shape.length) return fold(op, start, shape, axis, count, x);
  return build(shape, (index) => {
    const terms = line(shape, axis, count, x, index);
    const dealt = count - (count % 16);
    const lanes = Array(16).fill(start);
    for (let k = 0; k < dealt; k++) lanes[k % 16] = op(lanes[k % 16], terms[k]);
    for (const half of [8, 4, 2, 1]) for (const lane of upTo(half)) lanes[lane] = op(lanes[lane], lanes[lane + half]);
    return ordered(op, lanes[0], terms.slice(dealt));
  });
}

export function contract(shape, count, axesA, a, axesB, b) {
  const loops = [count, ...shape];
  const product = (index) => Math.fround(viewed(loops, axesA, a, index) * viewed(loops, axesB, b, index));
  return build(shape, (index) => upTo(count).reduce((sum, k) => add(sum, product([k, ...index])), 0));
}

export const toU32 = (value) => (value >= 0 && value < 2 ** 32 ? value >>> 0 : 0);

export const gather = (n, row, ids, count, table) =>
  build([n, ...row], ([i, ...more]) => read([count, ...row], table, [toU32(ids[i] ?? 0), ...more]));

export const scatterAdd = (n, row, ids, count, x) =>
  build([n, ...row], ([r, ...more]) =>
    upTo(count).reduce((sum, i) => add(sum, toU32(ids[i] ?? 0) === r ? read([count, ...row], x, [i, ...more]) : 0), 0),
  );

export const concat = (shape, axis, left, a, right, b) =>
  build(insert(axis, left + right, shape), (index) => {
    const at = Math.min(axis, shape.length);
    return index[at] < left
      ? read(insert(axis, left, shape), a, index)
      : read(insert(axis, right, shape), b, index.with(at, index[at] - left));
  });

export const lengths = (spans) => spans.map(({ length }) => length);
const extents = (spans) => spans.map(({ taps }) => taps);
export const unfolded = (spans) => [size(extents(spans)), ...spans.map(({ count }) => count)];

export const windows = (spans, fill, x) =>
  build(unfolded(spans), ([t, ...window]) => {
    const tap = unflatten(extents(spans), t);
    const index = spans.map(({ start, stride, before }, axis) => start + window[axis] * stride + tap[axis] - before);
    return index.every((at, axis) => at >= 0 && at < spans[axis].length) ? read(lengths(spans), x, index) : fill;
  });

export const windowsAdd = (spans, x) =>
  build(lengths(spans), (index) =>
    upTo(size(extents(spans))).reduce((sum, t) => {
      const tap = unflatten(extents(spans), t);
      const window = spans.map(({ start, stride, before }, axis) => {
        const gap = before + index[axis] - tap[axis] - start;
        return gap === 0 ? 0 : gap / stride;
      });
      const reaches = window.every((at, axis) => Number.isInteger(at) && at >= 0 && at < spans[axis].count);
      return add(sum, reaches ? read(unfolded(spans), x, [t, ...window]) : 0);
    }, 0),
  );
