// Random functions over floats, words, numbers and tests give the same bits as kernels, fused or not, and as written.

import { afterAll, expect, test } from "vitest";
import { configure, tensor } from "../../../runtime/index.js";
import { expectBits, generator } from "../../runtime/tensor/support.js";
import { withAndWithoutKernels } from "./support.js";

const FIRST = Number(process.env.FIRST_FORMULA ?? 0);
const PROGRAMS = Number(process.env.FORMULAS ?? 40);

const HELPERS = `import bendts-tensor@1.0.0.0/buffer.bend as Buffer

type Mode is Data:
  Off{}
  By{factor: F32}
  Past{limit: Nat, flag: Bool}

type Env is Data:
  Env{x: Buffer.Buffer, scale: F32, seed: U32, count: Nat, flag: Bool, mode: Mode}

def by_mode(mode: Mode, +v: F32, p: Nat) -> F32:
  match mode:
    case Off{}: v
    case By{factor}: F32.mul(factor, v)
    case Past{limit, flag}: Bool.pick(F32, Bool.xor(flag, Nat.is_lt(p, limit)), v, 7.0)

def by_word(code: U32, a: F32, b: F32) -> F32:
  match code:
    case 0: a
    case 3: 5.0
    case 4294967295: 6.0
    case _: b

def before(n: Nat, otherwise: Nat) -> Nat:
  match n:
    case 0n: otherwise
    case 1n: 9n
    case 2n+m: m

def chosen(test: Bool, a: F32) -> +Maybe<F32>:
  match test:
    case True{}: Some{a}
    case False{}: None{}

def step(test: Bool, a: F32) -> F32 -> F32:
  match test:
    case True{}: v => F32.sub(a, v)
    case False{}: v => v
`;

const calls = (owner: string, names: string, operands: string): string[] =>
  names.split(" ").map((name) => `${owner}.${name}(${operands})`);
const TESTS = "is_eq is_ne is_lt is_le is_gt is_ge";

/** For each type, its constants, its variables, and its operations, in which a `#` and a letter is an operand. */
const GRAMMAR = {
  F: [
    ["0.0", "F32.neg(0.0)", "1.0", "0.1", "3.0e38", "Math.infinity()", "Math.from_bits(2143289344)", "F32.exp(1.0)"],
    ["v", "v", "v", "scale"],
    [
      ...calls("F32", "add sub mul div min max hypot", "#F, #F"),
      ...calls("F32", "neg abs sqrt floor ceil trunc round square", "#F"),
      ...["U32.to_f32(#U)", "U32.to_f32(#U)", "F32.from_nat(#N)", "F32.from_nat(#N)", "Math.from_bits(#U)"],
      ...["Bool.pick(F32, #B, #F, #F)", "Bool.pick(F32, #B, #F, #F)", "Math.maximum(#F, #F)", "by_word(#U, #F, #F)"],
      ...["by_mode(#M, #F, #N)", "Maybe.default(&2, F32, chosen(#B, #F), #F)", "step(#B, #F)(#F)", "Math.exp(#F)"],
    ],
  ],
  U: [
    ["0", "1", "3", "2147483648", "4294967295", "2139095041"],
    ["seed", "F32.bits(v)", "F32.to_u32(v)"],
    [
      ...calls("U32", "add sub mul div mod and or xor min max", "#U, #U"),
      ...calls("U32", "inc not shl shr", "#U"),
      ...["U32.shln(#U, 7n)", "U32.shrn(#U, 22n)", "U32.shrn(#U, 33n)", "F32.bits(#F)", "F32.to_u32(#F)"],
      ...["U32.from_nat(#N)", "Bool.to_u32(#B)", "Bool.pick(U32, #B, #U, #U)", "Bool.pick(U32, #B, #U, 0)"],
    ],
  ],
  N: [
    ["0n", "1n", "3n", "4294967295n"],
    ["p", "p", "count"],
    [
      ...calls("Nat", "add sub div mod min max", "#N, #N"),
      ...["Nat.mul(Nat.mod(#N, 9n), 3n)", "U32.to_nat(#U)", "before(#N, #N)", "Bool.pick(Nat, #B, #N, #N)"],
    ],
  ],
  B: [
    ["True{}", "False{}"],
    ["flag", "F32.is_lt(v, scale)"],
    [
      ...calls("F32", TESTS, "#F, #F"),
      ...calls("U32", TESTS, "#U, #U"),
      ...calls("Nat", TESTS, "#N, #N"),
      ...calls("Bool", "and or xor", "#B, #B"),
      ...["Bool.not(#B)", "Bool.pick(Bool, #B, #B, #B)", "U32.is_even(#U)", "Cmp.is_le(Nat.cmp(#N, #N))"],
    ],
  ],
  M: [["{Off{} : Mode}"], ["mode"], ["Bool.pick(Mode, #B, #M, #M)", "{By{#F} : Mode}", "{Past{#N, #B} : Mode}"]],
};

/** Two maps and a fold, each reading the one before. */
function program(seed: number): string {
  const { pick, uniform } = generator(seed);
  const expression = (type: string, depth: number, variables?: string[]): string => {
    const [constants, own, operations] = GRAMMAR[type];
    const named = variables ? (type === "F" ? variables : constants) : own;
    if (depth === 0 || uniform() < 0.15) return pick(uniform() < 0.3 ? constants : named);
    return pick(operations).replace(/#(\w)/g, (_, operand) => expression(operand, depth - 1, variables));
  };
  const cell = (name: string): string => `
def f${seed}.${name}(env: Env, position: Nat) -> F32:
  Env{x, +scale, +seed, +count, +flag, +mode} = env
  +p = position
  +v = Buffer.get(x, p)
  ${expression("F", pick([1, 2, 3, 4]))}
`;
  const map = (name: string, x: string): string =>
    `T.generate(~Env, ~f${seed}.${name}, Env{T.buffer([m, n], ${x}), scale, seed, count, flag, mode}, [m, n])`;
  return `${cell("first")}${cell("second")}
def f${seed}.op(total: F32, term: F32) -> F32:
  +a +b = total term
  F32.add(F32.mul(a, 0.5), ${expression("F", 2, ["a", "b", "b"])})

def f${seed}(+m: Nat, +n: Nat, +scale: F32, +seed: U32, +count: Nat, +flag: Bool, +mode: Mode, +x: T.Tensor<[m, n]>)
    -> Model.Tensors([[m, n], [m, n], [m]]):
  +y = ${map("second", map("first", pick(["x", "x", "x", "T.full([m, n], scale)"])))}
  (${map("first", "x")}, y, T.${pick(["fold", "reduce"])}(~f${seed}.op, scale, [m], 1n, n, y), Unit{})
`;
}

const seeds = Array.from({ length: PROGRAMS }, (_, index) => FIRST + index);
const { fast, plain } = withAndWithoutKernels(HELPERS + seeds.map(program).join(""));

afterAll(() => void configure({ backend: "wasm" }));

test.each(seeds)("formula %i has the bits of its definition", (seed) => {
  const { below, float, list, pick } = generator(1000 + seed);
  const count = () => pick([0, 1, 2, 5, 40, 2 ** 31, 2 ** 32 - 1, 2 ** 32, 2 ** 40]);
  for (let round = 0; round < 6; round++) {
    const [m, n] = [pick([0, 1, 3, 5]), pick([1, 3, 18, 37])];
    const mode = pick([{ $: "Off" }, { $: "By", factor: float(0.2) }, { $: "Past", limit: count(), flag: round > 2 }]);
    const x = tensor(Float32Array.from(list(m * n, () => float(0.3))), [m, n]);
    const args = [m, n, float(0.2), pick([0, 3, 2 ** 32 - 1, below(2 ** 32)]), count(), round % 2 === 0, mode, x];
    const expected = plain[`f${seed}`](...args);
    for (const backend of ["wasm", "scalar"] as const) {
      configure({ backend, threads: 1 });
      let found = fast[`f${seed}`](...args);
      for (let wanted = expected; wanted.$ === "Tuple"; [found, wanted] = [found.snd, wanted.snd]) {
        expectBits(found.fst.data(), wanted.fst.data(), `${backend} ${JSON.stringify(args)}${program(seed)}`);
      }
      expect(found.$).toBe("Unit");
    }
  }
});
