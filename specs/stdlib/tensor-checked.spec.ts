// What the library refuses: at run time through the checked forms, and beforehand through the types.

import { describe, expect, test } from "vitest";
import { tensor } from "../../runtime/index.js";
import { expectAccepted, expectRejected } from "../support/check.js";
import { compiled, listOf, withImports } from "./tensor-programs.js";

const X = "+s: T.Nats(), x: T.Tensor<s>";
const checked = (name: string, parameters: string, result: string, call: string) =>
  `def ${name}(${parameters}) -> Checked.Checked(${result}): Checked.${name}(${call})`;
const ALONG = "T.Tensor<Shape.remove(axis, s)>";

const library = compiled(
  [
    ...["cast", "reshape", "broadcast_to"].map((name) =>
      checked(name, `${X}, +to: T.Nats()`, "T.Tensor<to>", "s, to, x"),
    ),
    ...["sum", "max"].map((name) => checked(name, `${X}, +axis: Nat`, ALONG, "s, axis, x")),
    checked("argmax", `${X}, +axis: Nat`, "Ids.Indices<Shape.dim(s, axis), Shape.remove(axis, s)>", "s, axis, x"),
    checked("along", `${X}, +axis: Nat`, "Checked.Along(s, axis)", "s, axis, x"),
    checked("at", `${X}, index: T.Nats()`, "F32", "s, x, index"),
    checked("set", `${X}, index: T.Nats()`, "T.Tensor<s>", "s, x, index, 9.0"),
    checked("indices", `${X}, +bound: Nat`, "Ids.Indices<bound, s>", "bound, s, x"),
    checked("permute", `${X}, +order: T.Nats()`, "T.Tensor<Shape.dims(order, s)>", "s, order, x"),
    checked(
      "transpose",
      `${X}, +a: Nat, +b: Nat`,
      "T.Tensor<Shape.dims(Axes.swap(Axes.all(s), a, b), s)>",
      "s, a, b, x",
    ),
    checked("slice", `${X}, start: Nat, +n: Nat`, "T.Tensor<Shape.resize(s, 1n, n)>", "s, 1n, start, n, 2n, x"),
    checked(
      "concat",
      `${X}, +r: T.Nats(), y: T.Tensor<r>`,
      "T.Tensor<Shape.resize(s, 0n, Nat.add(Shape.dim(s, 0n), Shape.dim(r, 0n)))>",
      "0n, s, x, r, y",
    ),
    checked("from_values", "+s: T.Nats(), values: +List<F32>", "T.Tensor<s>", "s, values"),
    checked("pooling", "size: Nat, padding: Nat", "Span.Span", "4n, size, 1n, padding"),
    checked("sliding", "length: Nat, size: Nat, stride: Nat", "Span.Span", "length, size, stride, 1n"),
  ].join("\n"),
);

const shaped = (values: number[], shape: number[]) => [listOf(shape), tensor(values, shape)];
const MATRIX = shaped([0, 5, 2, 3, 4, 1], [2, 3]);
const EMPTY = shaped([], [2, 0]);
const call = (name: string, args: unknown[]) =>
  library[name](...args.map((each) => (Array.isArray(each) ? listOf(each) : each)));

describe("a checked form", () => {
  test.each([
    ["cast", [...MATRIX, [2, 3]], [0, 5, 2, 3, 4, 1]],
    ["reshape", [...MATRIX, [3, 1, 2]], [0, 5, 2, 3, 4, 1]],
    ["broadcast_to", [...shaped([1, 2], [2, 1]), [2, 2, 2]], [1, 1, 2, 2, 1, 1, 2, 2]],
    ["sum", [...MATRIX, 0], [3, 9, 3]],
    ["sum", [...EMPTY, 1], [0, 0]],
    ["max", [...MATRIX, 1], [5, 4]],
    ["argmax", [...MATRIX, 0], [1, 0, 0]],
    ["along", [...MATRIX, 1], [0, 5, 2, 3, 4, 1]],
    ["set", [...MATRIX, [1, 0]], [0, 5, 2, 9, 4, 1]],
    ["indices", [...MATRIX, 6], [0, 5, 2, 3, 4, 1]],
    ["permute", [...MATRIX, [1, 0]], [0, 3, 5, 4, 2, 1]],
    ["transpose", [...MATRIX, 1, 0], [0, 3, 5, 4, 2, 1]],
    ["slice", [...MATRIX, 0, 2], [0, 2, 3, 1]],
    ["slice", [...MATRIX, 3, 0], []],
    ["concat", [...MATRIX, ...shaped([7, 8, 9], [1, 3])], [0, 5, 2, 3, 4, 1, 7, 8, 9]],
    ["from_values", [[2], [1, 2]], [1, 2]],
  ])("%s accepts what fits (%#)", (name, args, elements) => {
    const { value } = call(name, args);
    expect([...(value.values ?? value).data()]).toEqual(elements);
  });

  test("at and sliding accept what just fits", () => {
    expect(call("at", [...MATRIX, [1, 2]]).value).toBe(1);
    expect(call("sliding", [2, 4, 3]).value.count).toBe(1);
    expect(call("pooling", [4, 2]).value.count).toBe(5);
  });

  // biome-ignore format: one case a line
  test.each([
    ["cast", [...MATRIX, [3, 2]], "BadShape", "expected the shape [3, 2], found [2, 3]"],
    ["cast", [...MATRIX, [2, 3, 1]], "BadShape", "expected the shape [2, 3, 1], found [2, 3]"],
    ["reshape", [...MATRIX, [7]], "BadShape", "the shape [7] has 7 elements, not 6"],
    ["from_values", [[3], [1, 2]], "BadShape", "the shape [3] has 3 elements, not 2"],
    ["broadcast_to", [...MATRIX, [2, 1]], "BadShape", "the shape [2, 3] does not broadcast to [2, 1]"],
    ["broadcast_to", [...shaped([1], [1, 1]), [4]], "BadShape", "the shape [1, 1] does not broadcast to [4]"],
    ["concat", [...MATRIX, ...shaped([7, 8], [1, 2])], "BadShape", "expected the shape [1, 3], found [1, 2]"],
    ["sliding", [2, 5, 3], "BadShape", "no window of size 5 and stride 3 fits on an axis of 2 with padding 1"],
    ["sliding", [2, 1, 0], "BadShape", "no window of size 1 and stride 0 fits on an axis of 2 with padding 1"],
    ["pooling", [3, 2], "BadShape", "a padding of 2 is more than half a window of size 3"],
    ["sum", [...MATRIX, 2], "BadAxis", "the shape [2, 3] has no axis 2"],
    ["along", [...MATRIX, 2], "BadAxis", "the shape [2, 3] has no axis 2"],
    ["transpose", [...MATRIX, 2, 2], "BadAxis", "the shape [2, 3] has no axis 2"],
    ["permute", [...MATRIX, [1, 1]], "BadAxis", "[1, 1] does not name each axis of the shape [2, 3] once"],
    ["permute", [...MATRIX, [1, 0, 2]], "BadAxis", "[1, 0, 2] does not name each axis of the shape [2, 3] once"],
    ["max", [...EMPTY, 1], "EmptyAxis", "axis 1 of the shape [2, 0] is empty"],
    ["argmax", [...EMPTY, 1], "EmptyAxis", "axis 1 of the shape [2, 0] is empty"],
    ["at", [...MATRIX, [0, 3]], "BadIndex", "the index [0, 3] is outside the shape [2, 3]"],
    ["set", [...MATRIX, [0]], "BadIndex", "the index [0] is outside the shape [2, 3]"],
    ["slice", [...MATRIX, 1, 2], "BadIndex", "the slice reaches element 3 of an axis of 3"],
    ["indices", [...MATRIX, 4], "BadIndex", "5 at [0, 1] is not a whole number below 4"],
    ["indices", [...shaped([0, 0.5], [2]), 4], "BadIndex", "0.5 at [1] is not a whole number below 4"],
    ["indices", [...shaped([-1], [1]), 4], "BadIndex", "-1 at [0] is not a whole number below 4"],
    ["indices", [...shaped([NaN], []), 4], "BadIndex", "nan at [] is not a whole number below 4"],
    ["indices", [...MATRIX, 2 ** 24 + 1], "BadIndex", "an index tensor counts up to 16777216, not to 16777217"],
  ])("%s refuses (%#)", (name, args, $, message) => {
    expect(call(name, args)).toEqual({ $: "Fail", error: { $, message } });
  });
});

test.each([
  ["a weight", "x: Ad.Var<[n, 3n]>, w: Ad.Var<[SIZE, 2n]>, b: Ad.Var<[2n]>", "[n, 2n]", "Ad.Linear{3n, x, w, b}"],
  ["a reshape", "x: Ad.Var<[n, 2n, SIZE]>", "[n, 6n]", "Ad.Reshape{1n, [2n, SIZE], {==}, x}"],
  ["a pooled image", "x: Ad.Var<[n, 1n, 6n, 6n]>", "[n, 1n, SIZE, 3n]", "Ad.MaxPool{2n, x}"],
  ["the heads", "+x: Ad.Var<[n, 5n, 6n]>", "[n, 5n, 6n]", "Ad.Attention{2n, SIZE, {==}, True{}, x, x, x}"],
  ["the labels", "x: Ad.Var<[n, 3n]>, y: Ids.Indices<SIZE, [n]>", "[]", "Model.cross_entropy([n], 3n, x, y)"],
])("the checker refuses a wrong size in %s", (_, parameters, shape, step) => {
  const program = withImports(`def f(+n: Nat, ${parameters}) -> Ad.Graph<${shape}>: ${step}`);
  expectAccepted(program.replaceAll("SIZE", "3n"));
  expectRejected(program.replaceAll("SIZE", "4n"), expect.any(String));
});
