// Each def of Base that the compiler replaces must give what its equations give, on variables and on constants.

import fc from "fast-check";
import { expect, test } from "vitest";
import { CORE_TWINS, EXPANSIONS } from "../../compiler/ir/erase/natives.js";
import { primitives } from "../../compiler/ir/primitives.js";
import { exportsOf } from "../support/built.js";
import { expectKernelAgrees, printed } from "./support.js";

const edges = fc.constantFrom(0, 1, 2, 31, 32, 0x7fffffff, 0x80000000, 0xffffffff);
const words = fc.oneof(edges, fc.noBias(fc.integer({ min: 0, max: 0xffffffff })));
const codes = fc.constantFrom(32, 48, 49, 97, 98, 0xd800, 0xffff, 0x1f600, 0xffffffff);
const texts = fc
  .array(codes, { maxLength: 3 })
  .map((all) => all.reduceRight((rest, code) => `SCon{Chr{${code}}, ${rest}}`, '""'));
const keys = fc.constantFrom('""', '"a"', '"b"', '"ab"', '"a😀"', '"😀a"');
const MAP = "Map<&2, U32>";
const anyTree = (depth: number): fc.Arbitrary<string> => {
  const leaf = fc.oneof(
    fc.constant("MTip{}"),
    keys.map((key) => `MLeaf{${key}, 5}`),
    keys.map((key) => `MLeaf{${key}, 6}`),
  );
  if (depth === 0) return leaf;
  const positions = fc.constantFrom(0, 16, 26, 31, 32, 33, 49, 64, 65, 66);
  return fc
    .tuple(positions, anyTree(depth - 1), anyTree(depth - 1))
    .map(([at, lo, hi]) => `MNode{${at}n, ${lo}, ${hi}}`);
};
const cells = fc.array(fc.nat(9), { minLength: 4, maxLength: 4 });

/** By a letter for each: a type, and terms of it. */
const KINDS = {
  u: ["U32", words.map(String)],
  n: ["Nat", fc.nat(40).map((n) => `${n}n`)],
  e: ["Nat", fc.nat(3).map((n) => `${n}n`)],
  b: ["Bool", fc.constantFrom("True{}", "False{}")],
  c: ["Char", codes.map((code) => `Chr{${code}}`)],
  s: ["String", texts],
  k: ["String", keys],
  S: ["List<&2, String>", fc.array(texts, { maxLength: 3 }).map((all) => `[${all.join(", ")}]`)],
  C: [
    "List<&2, Char>",
    fc.array(codes, { maxLength: 3 }).map((all) => `[${all.map((code) => `Chr{${code}}`).join(", ")}]`),
  ],
  m: [MAP, fc.nat(3).chain(anyTree)],
  a: [
    "Array<U32>",
    cells.map(([w, x, y, z]) => `ANode{ANode{ALeaf{${w}}, ALeaf{${x}}}, ANode{ALeaf{${y}}, ALeaf{${z}}}}`),
  ],
} as const;

const comparing = (owner: string) =>
  "eq ne lt le gt ge"
    .split(" ")
    .map((name) => `${owner}.is_${name}`)
    .join(" ");
const READ = "(List<U32> & U32)";

/** Names, the letters of their parameters, the result's type, and how to call one if that is not plain. */
const TABLE: [string, string, string, string?][] = [
  ["Bool.xor", "bb", "Bool"],
  [comparing("Nat"), "ee", "Bool"],
  ["Nat.add Nat.sub Nat.mul Nat.div Nat.mod Nat.min Nat.max", "nn", "Nat"],
  ["Nat.pow", "ee", "Nat"],
  ["Nat.double", "n", "Nat"],
  ["Nat.cmp", "ee", "Cmp"],
  ["Nat.divmod", "ne", "(Nat & Nat)"],
  ["Nat.show", "n", "String"],
  ["Nat.read", "s", "Maybe<&2, Nat>"],
  [comparing("U32"), "uu", "Bool"],
  ["U32.add U32.sub U32.mul U32.div U32.mod U32.and U32.or U32.xor U32.min U32.max", "uu", "U32"],
  ["U32.not U32.inc U32.shl U32.shr", "u", "U32"],
  ["U32.shln U32.shrn U32.pow", "un", "U32"],
  ["U32.to_nat U32.log2 U32.popcount U32.ctz", "u", "Nat"],
  ["U32.from_nat", "n", "U32"],
  ["U32.cmp", "uu", "Cmp"],
  ["U32.show U32.hex", "u", "String"],
  ["U32.read", "s", "Maybe<&2, U32>"],
  ["Char.to_u32", "c", "U32"],
  ["Char.from_u32", "u", "Char"],
  ["Char.show", "c", "String"],
  ["String.append", "ss", "String"],
  ["String.eq String.starts_with String.ends_with String.contains", "kk", "Bool"],
  ["String.order", "ss", "Cmp"],
  ["String.cmp", "kk", "((String & String) & Cmp)"],
  ["String.length", "s", "Nat"],
  ["String.take String.drop String.repeat", "se", "String"],
  ["String.get", "se", "Maybe<&2, Char>"],
  ["String.reverse String.to_upper String.to_lower String.trim_start String.trim_end", "s", "String"],
  ["String.to_list", "s", "List<&2, Char>"],
  ["String.from_list", "C", "String"],
  ["String.concat", "S", "String"],
  ["String.join", "Ss", "String"],
  ["String.split", "sc", "List<&2, String>"],
  ["Map.bit", "kn", "(String & Bool)"],
  ["Map.diff", "kk", "Nat"],
  ["Map.has", "mk", `(${MAP} & Bool)`, "#(&2, U32, @)"],
  ["Map.get", "umk", `(${MAP} & U32)`, "#(U32, @)"],
  ["Map.set", "mku", MAP, "#(&2, U32, @)"],
  ["Array.new", "eu", "List<U32>", "Array.to_list(~U32, #(U32, @))"],
  ["Array.set", "auu", "List<U32>", "Array.to_list(~U32, #(U32, @))"],
  ["Array.get", "au", READ, "see(#(U32, @))"],
  ["Array.swap", "auu", READ, "see(#(U32, @))"],
  ["Array.size", "a", READ, "see(#(U32, @))"],
  ["Array.clone", "a", "List<U32>", "apart(#(U32, @))"],
];

const HELPERS = `def see(read: Array<U32> & U32) -> ${READ}:
  (a, x) = read
  (Array.to_list(~U32, a), x)
def apart(both: Array<U32> & Array<U32>) -> List<U32>:
  (a, b) = both
  Array.to_list(~U32, ANode{Array.set(U32, a, 0, 77), b})
`;

test.each(TABLE)("%s agree with their equations", async (names, letters, result, form = "#(@)") => {
  const kinds = [...letters].map((letter) => KINDS[letter]);
  const samples = fc.sample(fc.tuple(...kinds.map(([, terms]) => terms)), {
    seed: 4,
    numRuns: letters.includes("m") ? 60 : 16,
  });
  const parameters = kinds.map(([type], index) => `x${index}: ${type}`).join(", ");
  const call = (name: string, args: string[]) => form.replace("#", name).replace("@", () => args.join(", "));
  const defs = names.split(" ").map(
    (name, at) =>
      `def f${at}(${parameters}) -> ${result}:\n  ${call(
        name,
        kinds.map((_, index) => `x${index}`),
      )}\n`,
  );
  const terms = names
    .split(" ")
    .flatMap((name, at) => samples.flatMap((args) => [`f${at}(${args.join(", ")})`, call(name, args)]));
  await expectKernelAgrees(
    `${HELPERS}${defs.join("")}def main() -> List<${result}>:\n  [${terms.join(", ")}]\n`,
    `List<${result}>`,
  );
});

/** The axioms have no equations, so these follow the specification's words. */
const FLOATS: Record<string, (a: number, b: number) => number | boolean> = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  div: (a, b) => a / b,
  mod: (a, b) => a % b,
  neg: (a) => -a,
  atan2: (a, b) => Math.atan2(a, b),
  is_eq: (a, b) => a === b,
  is_ne: (a, b) => a !== b,
  is_lt: (a, b) => a < b,
  is_le: (a, b) => a <= b,
  is_gt: (a, b) => a > b,
  is_ge: (a, b) => a >= b,
  ...Object.fromEntries(
    "abs floor ceil trunc sqrt exp log log2 log10 sin cos tan asin acos atan sinh cosh tanh"
      .split(" ")
      .map((name) => [name, (a) => Math[name](a)]),
  ),
};

test("each operation of F32 rounds its own result", () => {
  const defs = Object.entries(FLOATS).map(([name, { length }]) => {
    return `def ${name}(a: F32, b: F32) -> ${name.startsWith("is_") ? "Bool" : "F32"}:\n  F32.${name}(${length === 1 ? "a" : "a, b"})\n`;
  });
  const compiled = exportsOf(`import Base\n${defs.join("")}`);
  const property = fc.property(fc.float(), fc.float(), (a, b) => {
    for (const [name, exact] of Object.entries(FLOATS)) {
      const value = exact(a, b);
      expect(compiled[name](a, b), name).toBe(typeof value === "number" ? Math.fround(value) : value);
    }
  });
  fc.assert(property, { seed: 4, numRuns: 200 });
});

test("folded floats are rounded at each step", async () => {
  const source =
    "def main() -> List<F32>:\n  [F32.sub(F32.add(16777216.0, 1.0), 16777216.0), F32.neg(0.0), F32.div(1.0, 0.0), U32.to_f32(16777217)]";
  expect(await printed(source)).toBe("[0.0, -0.0, inf, 16777216.0]");
});

test("an atomic stores its result, and gives the old cell", async () => {
  const operands = {
    add: "4294967295",
    min: "4294967295",
    max: "4294967295",
    and: "3",
    or: "3",
    xor: "3",
    exch: "3",
    cas: "6, 1",
  };
  const calls = [...Object.entries(operands), ["cas", "5, 1"]].map(
    ([name, operand]) => `see(Array.atomic.${name}([6 : U32^0n], 8, ${operand}))`,
  );
  const stored = [5, 6, 4294967295, 2, 7, 5, 3, 1, 6].map((cell) => `([${cell}], 6)`);
  expect(await printed(`${HELPERS}def main() -> List<${READ}>:\n  [${calls.join(", ")}]`)).toBe(
    `[${stored.join(", ")}]`,
  );
});

test("the table has every replaced def that has equations", () => {
  const tested = new Set(TABLE.flatMap(([names]) => names.split(" ")));
  const replaced = [
    ...Object.keys(primitives).filter((name) => /^[A-Z]/.test(name)),
    ...CORE_TWINS.keys(),
    ...EXPANSIONS.keys(),
  ];
  expect(replaced.filter((name) => !tested.has(name) && !/^F32\.|to_f32|atomic|unchecked/.test(name))).toEqual([]);
});
