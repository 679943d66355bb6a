// What is measured. Every contender has an implementation of each `operation`, and all get the same seeded inputs.

const MILLION = [1024 * 1024];
const SQUARE = [1024, 1024];

const row = (name, operation, ...shapes) => ({ name, operation, shapes });
const product = (name, m, k, n) => ({ ...row(name, "matmul", [m, k], [k, n]), flops: 2 * m * k * n });

export const ROWS = [
  product("matmul 64", 64, 64, 64),
  product("matmul 256", 256, 256, 256),
  product("matmul 1024", 1024, 1024, 1024),
  product("matmul 64x784x128", 64, 784, 128),
  row("add 1M", "add", MILLION, MILLION),
  row("add [1024,1024]+[1024]", "addRow", SQUARE, [1024]),
  row("relu(a*b+c) 1M", "chain", MILLION, MILLION, MILLION),
  row("tanh-GELU 1M", "gelu", MILLION),
  row("sum 1M", "sum", MILLION),
  row("row sums [1024,1024]", "rowSums", SQUARE),
  row("softmax [1024,1024]", "softmax", SQUARE),
  row("transpose 1024", "transpose", SQUARE),
  row("add 16", "add", [16], [16]),
  // Images are [batch, channels, height, width], and keep their size.
  row("conv 3x3 [8,32,32,32]", "conv", [8, 32, 32, 32], [32, 32, 3, 3], [32]),
  // Queries, keys and values are [batch, place, head, width].
  row("attention [4,128,8,64]", "attention", [4, 128, 8, 64], [4, 128, 8, 64], [4, 128, 8, 64]),
  row("layer norm [1024,1024]", "layerNorm", SQUARE, [1024], [1024]),
];

export const EPSILON = 1e-5;

export const sizeOf = (shape) => shape.reduce((size, length) => size * length, 1);

/** Uniform in `-scale .. scale`. */
export function randomInput(shape, seed, scale = 1) {
  let state = Math.imul(seed + 1, 0x9e3779b9);
  const data = new Float32Array(sizeOf(shape)).map(() => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (scale * state) / 2 ** 31;
  });
  return { shape, data };
}
