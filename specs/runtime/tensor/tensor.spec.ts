import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { inspect } from "node:util";
import { expect, test } from "vitest";
import { shapeAt, tabulate, unwrapTensor, wrapTensor } from "../../../runtime/tensor/index.js";
import { configure, tensor } from "../../../runtime/tensor/public.js";
import { folderWith } from "../../support/folder.js";

const upTo = (length) => Array.from({ length }, (_, index) => index);
const contents = (x) => [x.shape, Array.from(x.data())];

test("a tensor is made from a number, nested arrays, or flat elements and a shape", () => {
  expect(contents(tensor(0.1))).toEqual([[], [Math.fround(0.1)]]);
  expect(contents(tensor([[0, 1, 2], Uint8Array.of(3, 4, 5)]))).toEqual([[2, 3], upTo(6)]);
  expect(contents(tensor(Float64Array.from(upTo(40)), [5, 8]))).toEqual([[5, 8], upTo(40)]);
  expect(contents(tensor([[0], [1]], [2, 1]))).toEqual([[2, 1], upTo(2)]);
  expect(contents(tensor([7], []))).toEqual([[], [7]]);
  expect(contents(tensor([[], []]))).toEqual([[2, 0], []]);
  expect(contents(tensor([], [0, 3]))).toEqual([[0, 3], []]);
});

test.each([4, 400])("a tensor of %i elements shares nothing with its caller", (length) => {
  const [data, shape] = [Float32Array.from(upTo(length)), [length]];
  const x = tensor(data, shape);
  data.fill(-1);
  shape[0] = 1;
  x.data().fill(-1);
  expect(contents(x)).toEqual([[length], upTo(length)]);
  expect(x.data().buffer).toBeInstanceOf(ArrayBuffer);
});

const holdsItself = [];
holdsItself.push(holdsItself);

test.each([
  [
    [
      [1, 2, 3],
      [2, 2],
    ],
    RangeError,
    "the shape [2, 2] needs 4 elements, but the data has 3",
  ],
  [[[[1, 2]], [2, 1]], RangeError, "the shape is [2, 1], but the arrays are nested as [1, 2]"],
  [[[[1, 2], [3]]], RangeError, "data[1] must be an array of 2, like the first, but it is an array of 1"],
  [[[[1, "2"]]], TypeError, 'data[0][1] must be a number, but it is "2"'],
  [[Array(3)], TypeError, "data[0] must be a number, but it is undefined"],
  [[BigInt64Array.of(1n)], TypeError, "data[0] must be a number, but it is 1n"],
  [[null], TypeError, "data must be a number or an array, but it is null"],
  [[[1], [0.5, 2]], TypeError, "the shape must be an array of whole numbers, but it is [0.5, 2]"],
  [[[1], 1], TypeError, "the shape must be an array of whole numbers, but it is 1"],
  [[holdsItself], RangeError, "the arrays are nested more than 64 deep"],
])("bad data %# is refused by name", (args, type, message) => {
  expect(() => tensor(...args)).toThrow(new type(`tensor: ${message}`));
});

test("console.log shows the shape and the elements, and only the ends of a large tensor", () => {
  expect(inspect(tensor(0.1))).toBe("Tensor<[]> 0.1");
  expect(inspect(tensor([-0, NaN, 1e-7, 3e30]))).toBe("Tensor<[4]> [-0, NaN, 1e-7, 3e+30]");
  expect(inspect(tensor([1, -2.5, 30, 4], [2, 2]))).toBe("Tensor<[2, 2]>\n[[   1, -2.5],\n [  30,    4]]");
  expect(inspect(tensor(upTo(1000)))).toBe("Tensor<[1000]> [0, 1, 2, ..., 997, 998, 999]");
  expect(inspect(tensor(upTo(4 ** 7), Array(7).fill(4))).length).toBeLessThan(5000);
  expect(inspect(tensor([], [1e9, 0]))).toBe("Tensor<[1000000000, 0]> []");
});

test("an export names the function, the parameter, and what it expected and found", () => {
  const unwrap = (value) => () => unwrapTensor(value, [undefined, 3], "layer", "x");
  const expected = "layer: expected a tensor of shape [_, 3] for x, found";
  const x = tensor(upTo(6), [2, 3]);
  expect(shapeAt({ fst: x }, "fst")).toEqual([2, 3]);
  expect(unwrap(tensor(upTo(6), [3, 2]))).toThrow(new RangeError(`${expected} one of shape [3, 2]`));
  expect(unwrap(tensor(upTo(3)))).toThrow(new RangeError(`${expected} one of shape [3]`));
  expect(unwrap([1, 2, 3])).toThrow(new TypeError(`${expected} an array of 3; make one with tensor(data, shape)`));
  x.dispose();
  expect(unwrap(x)).toThrow(new TypeError(`${expected} one that was disposed`));
});

test("a buffer that is shorter or longer than its shape is read as Bend reads it", () => {
  const three = tabulate(3, (at) => at + 1);
  expect(contents(wrapTensor(three, [4]))).toEqual([[4], [1, 2, 3, 0]]);
  expect(contents(wrapTensor(three, [2]))).toEqual([[2], [1, 2]]);
  expect(wrapTensor(three).shape).toEqual([3]);
});

test("a wrong setting is refused, and changes nothing", () => {
  const before = configure({ threads: 1 });
  expect(() => configure({ threads: 2, backend: "gpu" })).toThrow('must be "wasm" or "scalar", but it is "gpu"');
  expect(() => configure({ memoryBudget: -1 })).toThrow(RangeError);
  expect(configure({})).toEqual(before);
});

test("tsc checks literal shapes", () => {
  const root = join(import.meta.dirname, "../../..");
  const folder = folderWith({
    "tsconfig.json": JSON.stringify({
      extends: join(root, "tsconfig.json"),
      compilerOptions: { rootDir: "/", noEmit: true, typeRoots: [join(root, "node_modules/@types")] },
      include: ["*.mts"],
    }),
    "shapes.mts": `
      import { decodeSafetensors, type Tensor, tensor } from ${JSON.stringify(join(root, "runtime/tensor/public.js"))};
      declare function layer(x: Tensor<[number, 3]>): Tensor<[number, 2]>;
      declare const n: number;
      declare const rows: number[][];
      export const columns: 2 = layer(tensor([1, 2, 3], [1, 3])).shape[1];
      export const scalar: Tensor<[]> = tensor(1);
      export const loose: Tensor<[number, number]> = tensor(rows);
      export const flat: Tensor<[number]> = tensor(new Float32Array(n));
      export const any: Tensor = loose;
      layer(tensor(new Float32Array(3 * n), [n, 3]));
      layer(tensor([[1, 2, 3], [4, 5, 6]]));
      layer(tensor(rows, [n, 3]));
      layer(decodeSafetensors(new Uint8Array()).get("x", [5, 3]));
      // @ts-expect-error
      layer(tensor([1, 2, 3], [3, 1]));
      // @ts-expect-error
      layer(tensor([[1, 2]]));
      // @ts-expect-error
      layer(tensor([1, 2, 3]));
      // @ts-expect-error
      layer(layer(tensor([[1, 2, 3]])));
    `,
  });
  const { stdout, status } = spawnSync(join(root, "node_modules/.bin/tsc"), ["-p", folder], { encoding: "utf8" });
  expect([stdout, status]).toEqual(["", 0]);
});
