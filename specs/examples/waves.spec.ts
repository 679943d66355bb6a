import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tensor } from "../../runtime/index.js";
import { exportsOf } from "../support/built.js";

const source = readFileSync(join(import.meta.dirname, "../../examples/waves/model.bend"), "utf8");

test("the pullbacks of the wave layer are its derivatives", () => {
  const { wave } = exportsOf(source.slice(0, source.indexOf("def Layers")));
  const { left, right } = wave(2, 1, tensor([[0.5], [-1]]), tensor([3]));
  const upstream = tensor([[2], [5]]);
  const slopes = [2 * Math.cos(1.5), 5 * Math.cos(-3)];
  expect([...left(upstream).data()]).toEqual(slopes.map((slope) => expect.closeTo(3 * slope, 4)));
  expect(right(upstream).data()[0]).toBeCloseTo(0.5 * slopes[0] - slopes[1], 4);
});
