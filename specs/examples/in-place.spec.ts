import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { check, expectAccepted } from "../support/check.js";
import { execute } from "../support/execute.js";

const folder = join(import.meta.dirname, "../../examples/in-place");
const files = Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]));

test("the theorems check, and the product is written", async () => {
  const { stdout } = await execute(expectAccepted(files));
  expect(stdout).toBe("multiply.Arrays{[1.0, 2.0, 3.0, 4.0], [10.0, 20.0, 30.0, 40.0], [10.0, 40.0, 90.0, 160.0]}\n");
});

test.each([
  ["swaps its operands", "multiply.bend", "Arrays{xs, ys,", "Arrays{ys, xs,", "main.bend"],
  ["writes another cell", "multiply.bend", "product, i, F32.mul", "product, 0, F32.mul", "main.bend"],
  ["drops the value written", "contents.bend", "_: Cell{v}", "_: Cell{value}", "contents.bend"],
])("a version that %s is refuted", (_, name, right, wrong, refutedIn) => {
  expect(files[name]).toContain(right);
  const [first] = check({ ...files, [name]: files[name].replace(right, wrong) }).findings;
  expect(first.module.path).toContain(refutedIn);
  expect(first.problem.code).toMatch(/not-equal|rewrite-mismatch/);
});
