// Which functions become SIMD kernels, and that each has the bits of its scalar loop.

import { describe, expect, test } from "vitest";
import { tensor } from "../../../runtime/index.js";
import { expectBits, generator } from "../../runtime/tensor/support.js";
import { bodyOf, emitted, loopsOf, withAndWithoutKernels } from "./support.js";

const HELPERS = `
type Env is Data:
  Env{x: Buffer.Buffer, scale: F32, seed: U32, count: Nat, flag: Bool, cap: +Maybe<F32>}

def order(c: Cmp) -> F32:
  match c:
    case LT{}: 1.0
    case EQ{}: 2.0
    case GT{}: 3.0

def spread(low: Bool, +v: F32) -> Shape.Both(F32, F32):
  match low:
    case True{}: (v, 1.0)
    case False{}: (2.0, F32.neg(v))

def gap(pair: Shape.Both(F32, F32)) -> F32:
  (a, b) = pair
  F32.sub(a, b)

def capped(cap: +Maybe<F32>, v: F32) -> F32:
  match cap:
    case None{}: v
    case Some{most}: F32.min(most, v)

def by_code(code: U32, v: F32) -> F32:
  match code:
    case 0: v
    case 1: 5.0
    case 2: F32.neg(v)
    case _: 0.5

def power(n: Nat, +v: F32) -> F32:
  match n:
    case 0n: 1.0
    case 1n+m: F32.mul(v, power(m, v))

def twice(first: Bool) -> F32 -> F32:
  match first:
    case True{}: v => F32.mul(v, 2.0)
    case False{}: v => F32.add(v, 2.0)
`;

/** Each is the element at the position `p`, where `x` holds `v`. */
const VECTORISED = {
  "calls of other defs": "Math.gelu(Math.square(v))",
  "comparisons and logic": "Math.flag(F32.is_lt(v, scale) && Bool.not(F32.is_eq(v, 0.0)) || Math.is_nan(v))",
  "a match on a computed constructor": "order(U32.cmp(F32.to_u32(v), 2))",
  "a pair from either branch": "gap(spread(F32.is_lt(v, 0.0), v))",
  "a closure from either branch": "twice(F32.is_lt(v, 0.0))(v)",
  "a match on a word": "by_code(F32.to_u32(v), v)",
  "a match on the environment": "capped(cap, Bool.pick(F32, flag, v, scale))",
  "U32 arithmetic": "U32.to_f32((U32.min(F32.to_u32(v), 7) * seed + U32.not(seed) / F32.to_u32(v) : U32))",
  "bit casts": "Math.from_bits((F32.bits(v) >> 1n .^. seed : U32))",
  "the position": "F32.from_nat((p % 7n + p / count + (p - count) : Nat))",
  "a position against a Nat past 32 bits": "Math.flag(Nat.is_lt(p, Nat.mul(count, 4294967295n)))",
  "a recursion of known depth": "power(5n, v)",
  "a Math function of the environment": "F32.mul(v, F32.sin(scale))",
  "a recursion on the environment": "F32.add(v, power(count, scale))",
  "a fixed element": "F32.sub(v, Buffer.get(x, count))",
};
const SCALAR = {
  "a Math function": "F32.exp(F32.mul(v, scale))",
  "another element": "F32.sub(v, Buffer.get(x, 1n+p))",
  "a recursion on the position": "power(p, v)",
  "a recursion of unknown depth": "power(count, v)",
  "a Nat that may not fit a word": "F32.from_nat(Nat.mul(p, count))",
  "an error in a branch": "twice(F32.is_lt(v, 0.0))(power(Nat.add(count, p), scale))",
};
const CASES = Object.entries({ ...VECTORISED, ...SCALAR }).map(([title, text], index) => ({
  title,
  text,
  name: `f${index}`,
}));

const define = ({ name, text }) => `
def ${name}.cell(env: Env, position: Nat) -> F32:
  Env{+x, +scale, +seed, +count, flag, cap} = env
  +p = position
  +v = Buffer.get(x, p)
  ${text}

def ${name}(+n: Nat, x: T.Tensor<[n]>, scale: F32, seed: U32, count: Nat, flag: Bool, cap: +Maybe<F32>) -> T.Tensor<[n]>:
  T.generate(~Env, ~${name}.cell, Env{T.buffer([n], x), scale, seed, count, flag, cap}, [n])
`;
const withBuffer = (defs) => `import bendts-tensor@1.0.0.0/buffer.bend as Buffer\n${defs}`;

describe("a tabulate", () => {
  const defs = withBuffer(HELPERS + CASES.map(define).join(""));
  const module = emitted(defs);
  const { fast, plain } = withAndWithoutKernels(defs);

  test.each(CASES)("with $title", ({ title, name }) => {
    expect(loopsOf(module, name)).toEqual([title in VECTORISED ? "elementwise" : "tabulate"]);
    for (let seed = 0; seed < 12; seed++) {
      const random = generator(seed);
      const n = random.length();
      const x = tensor(Float32Array.from(random.list(n, () => random.float(0.2))), [n]);
      const cap = random.pick([{ $: "None" }, { $: "Some", value: 0.5 }]);
      const args = [n, x, random.float(0.1), random.below(2 ** 32), random.below(5), seed % 2 === 0, cap];
      expectBits(fast[name](...args).data(), plain[name](...args).data(), `seed ${seed}`);
    }
  });
});

test("a kernel states its formula once, at the top of the module", () => {
  const module = emitted(`
def leaky(+n: Nat, slope: F32, x: T.Tensor<[n]>) -> T.Tensor<[n]>:
  T.map_with(~F32, ~(k => v => Bool.pick(F32, F32.is_lt(v, 0.0), F32.mul(k, v), v)), slope, [n], x)

def again(+n: Nat, x: T.Tensor<[n, 2n]>, by: F32) -> T.Tensor<[n, 2n]>:
  T.map_with(~F32, ~(k => v => Bool.pick(F32, F32.is_lt(v, 0.0), F32.mul(k, v), v)), by, [n, 2n], x)`);
  expect(module.match(/elementwise\(.*\s.*;/g)).toHaveLength(1);
  expect(module.replace(/\s+/g, " ")).toContain(
    "elementwise((x, slope) => f32.select(f32.lt(x, 0), f32.mul(slope, x), x));",
  );
});

test("work that may fail is hoisted only where there is an element to do it for", () => {
  const defs = `
def f(+n: Nat, big: Nat, x: T.Tensor<[n]>) -> T.Tensor<[n]>:
  T.map_with(~Nat, ~(k => v => F32.add(v, F32.from_nat(Nat.mul(k, 4294967295n)))), big, [n], x)`;
  expect(loopsOf(emitted(defs), "f")).toEqual(["elementwise"]);
  const { f } = withAndWithoutKernels(defs).fast;
  expect(f(0, 100_000, tensor([], [0])).shape).toEqual([0]);
  expect(() => f(1, 100_000, tensor([1], [1]))).toThrow("a Nat past the largest");
});

test("a scalar loop has its environment unpacked outside it", () => {
  const module = emitted(`
def wave(env: Shape.Both(F32, F32), p: Nat) -> F32:
  (height, pace) = env
  (height * F32.sin((pace * F32.from_nat(p) : F32)) : F32)

def f(+n: Nat, env: Shape.Both(F32, F32)) -> T.Tensor<[n]>: T.generate(~Shape.Both(F32, F32), ~wave, env, [n])`);
  const [outside, inside] = bodyOf(module, "f").split("tabulate(");
  expect(outside).toContain("env");
  expect(inside).toContain("Math.sin");
  expect(inside).not.toContain("env");
});

test("the operator of a fold vectorises if it can", () => {
  const module = emitted(`
def f(+n: Nat, x: T.Tensor<[n, 3n]>) -> T.Tensor<[3n]>: T.fold(~(s => v => (s * 0.5 + v : F32)), 0.0, [3n], 0n, n, x)
def g(+n: Nat, x: T.Tensor<[n, 3n]>) -> T.Tensor<[3n]>: T.reduce(~F32.atan2, 0.0, [3n], 0n, n, x)`);
  expect([loopsOf(module, "f"), loopsOf(module, "g")]).toEqual([["folding"], ["reduce"]]);
});

test("a def that only has the name of a primitive is compiled as written", () => {
  const module = emitted(`
def view(+shape: T.Nats(), axes: T.Nats(), x: T.Tensor<shape>) -> T.Tensor<shape>: E.neg(shape, x)
def f(x: T.Tensor<[2n, 2n]>) -> T.Tensor<[2n, 2n]>: view([2n, 2n], [1n, 0n], x)`);
  expect(bodyOf(module, "f")).toBe("return negKernel(4, x);");
});

test("an operator may use a constant that the code around it computes too", () => {
  const { fast, plain } = withAndWithoutKernels(`
def f(+n: Nat, x: T.Tensor<[n]>) -> T.Tensor<[]>:
  T.fold(~(s => v => (s + v * F32.exp(1.0) : F32)), F32.exp(1.0), [], 0n, n, x)`);
  const x = tensor([1, 2, 3]);
  expectBits(fast.f(3, x).data(), plain.f(3, x).data());
});

test("a word that is chosen by the float it spells keeps its bits, even those of a signalling NaN", () => {
  const { fast, plain } = withAndWithoutKernels(`
def larger(value: F32) -> F32:
  +b = F32.to_u32(value)
  +a = U32.add(b, 2139095041)
  U32.to_f32(U32.shrn(Bool.pick(U32, F32.is_lt(Math.from_bits(a), Math.from_bits(b)), b, a), 20n))

def f(+n: Nat, x: T.Tensor<[n]>) -> T.Tensor<[n]>: T.map(~larger, [n], x)`);
  for (const n of [3, 40]) {
    const x = tensor(new Float32Array(n), [n]);
    expectBits(fast.f(n, x).data(), plain.f(n, x).data());
  }
});
