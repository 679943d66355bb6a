// Tensors from end to end: the manual's first example, a high rank and a great size.

import { execFileSync } from "node:child_process";
import { transformSync } from "esbuild";
import { expect, test } from "vitest";
import { tensor } from "../../../runtime/index.js";
import { expectBits, generator } from "../../runtime/tensor/support.js";
import { built, projectWith, typeErrors } from "../../support/built.js";
import { withAndWithoutKernels } from "./support.js";

const LAYER = `import Base
import bendts-tensor@1.0.0.0/tensor.bend as T

def layer(+n: Nat, x: T.Tensor<[n, 3n]>, w: T.Tensor<[3n, 2n]>) -> T.Tensor<[n, 2n]>:
  T.map(~(v => F32.max(v, 0.0)), [n, 2n], T.matmul(n, 3n, 2n, x, w))
`;
const CALLER = `import { tensor } from "bendts/runtime";
import { layer } from "./main.js";

const y = layer(1, tensor([1, 2, 3], [1, 3]), tensor(new Float32Array([1, -1, 1, -1, 1, -1]), [3, 2]));
console.log(JSON.stringify([y.shape, [...y.data()]]));
`;

test("a layer builds, passes tsc --strict and runs", () => {
  const files = { ...built(LAYER), "use.ts": CALLER };
  expect(typeErrors(files)).toBe("");
  const scripts = ["main", "use"].map((stem) => [
    `${stem}.js`,
    transformSync(files[`${stem}.ts`], { loader: "ts" }).code,
  ]);
  const cwd = projectWith(Object.fromEntries(scripts));
  expect(execFileSync(process.execPath, ["use.js"], { cwd, encoding: "utf8" })).toBe("[[1,2],[6,0]]\n");
});

test("a tensor of rank 6 is permuted, broadcast, reduced and multiplied", () => {
  const { fast, plain } = withAndWithoutKernels(`
def f(+n: Nat, x: T.Tensor<[2n, 3n, n, 2n, 5n, 3n]>, b: T.Tensor<[5n, n]>) -> T.Tensor<[3n, 5n, 2n, n, 3n, 3n]>:
  +s : T.Nats() = [3n, 5n, 2n, n, 3n, 2n]
  turned = Layout.permute([2n, 3n, n, 2n, 5n, 3n], [5n, 4n, 3n, 2n, 1n, 0n], {==}, x)
  +y = NN.softmax([3n, 5n, n, 3n, 2n], 2n, 2n, E.add(s, turned, T.view(s, [1n, 3n], b)))
  T.contract([3n, 5n, 2n, n, 3n, 3n], 2n, [1n, 2n, 3n, 4n, 5n, 0n], y, [1n, 2n, 3n, 4n, 6n, 0n], y)`);
  const random = generator(6);
  const filled = (shape) =>
    tensor(
      random.list(
        shape.reduce((a, b) => a * b),
        () => random.float(0),
      ),
      shape,
    );
  const args = [7, filled([2, 3, 7, 2, 5, 3]), filled([5, 7])];
  expect(fast.f(...args).shape).toEqual([3, 5, 2, 7, 3, 3]);
  expectBits(fast.f(...args).data(), plain.f(...args).data());
});

test("a tensor of 2^26 elements is made, kept and reduced", () => {
  const { make, ends } = withAndWithoutKernels(`
def make() -> T.Tensor<[8192n, 8192n]>:
  E.sub([8192n, 8192n], Layout.coordinates([8192n], 1n, 8192n), Layout.coordinates([8192n], 0n, 8192n))

def ends(+x: T.Tensor<[8192n, 8192n]>) -> Shape.Both(F32, F32):
  (T.at([8192n, 8192n], x, [8191n, 8190n]), T.item(Reduce.max_all([8192n, 8192n], x)))`).fast;
  const x = make();
  expect(ends(x)).toEqual({ $: "Tuple", fst: -1, snd: 8191 });
  x.dispose();
});

test("a tensor that is too large is refused even if it is never stored, where counting it would wrap", () => {
  const { fast } = withAndWithoutKernels(`
def sum(+n: Nat) -> T.Tensor<[]>: T.sum([], 0n, n, T.ones([n]))
def dot(+n: Nat, +x: T.Tensor<[1n]>) -> T.Tensor<[]>: T.contract([], n, [1n], x, [1n], x)
def diagonal(+n: Nat) -> T.Tensor<[n]>: T.view([n], [0n, 0n], Random.uniform([n, n], 1))`);
  expect(() => fast.sum(2 ** 32 + 5)).toThrow(/4294967301 elements/);
  expect(() => fast.dot(2 ** 32 + 5, tensor([1]))).toThrow(/4294967301 elements/);
  expect(() => fast.diagonal(70_000)).toThrow(/4900000000 elements/);
  expect(fast.sum(100).data()[0]).toBe(100);
});
