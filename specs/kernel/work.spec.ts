// Comparisons whose work must follow the size of the text, not of the values. Work is counted in steps.

import { expect, test } from "vitest";
import { DiskHost } from "../../compiler/node/disk-host.js";
import { MemoryHost } from "../../compiler/program/memory-host.js";
import { Workspace } from "../../compiler/program/workspace.js";

const host = new MemoryHost({}, new DiskHost());
const workspace = new Workspace(host, { stepLimit: 300_000 });

const prelude = `import Base
type Tree is Data: Leaf{} Node{left: Tree, right: Tree}
def slow(+n: Nat) -> Bool:
  match n:
    case 0n: True{}
    case 1n+p: Bool.and(slow(p), slow(p))
def pile(n: Nat, below: List<Nat>) -> List<Nat>:
  match n:
    case 0n: below
    case 1n+p: 1n <> pile(p, 1n <> below)
`;

function faults(text) {
  host.files.set("/project/main.bend", `${prelude}${text}\n`);
  return workspace.check("/project/main.bend").findings.map(({ problem }) => problem.code);
}

const times = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("");
const claim = (left, right, type) => `def claim() -> {${left} == ${right} : ${type}}: {==}`;
const long = (last) => `[${"1n, ".repeat(600)}${last}]`;
const append = (front, back) => `List.append(&1, Nat, ${front}, ${back})`;
const opened = (record) => `{\\{Tuple: n => m => slow(n)} : Nat & Nat -> Bool}(${record})`;
const arrows = (name, leaf) => `
def ${name}(n: Nat) -> Type:
  match n:
    case 0n: ${leaf}
    case 1n+p:
      -half = ${name}(p)
      Nat -> half -> half`;
const fibonacci = (name) => `
def ${name}(n: Nat, +last: Tree, +before: Tree) -> Tree:
  match n:
    case 0n: last
    case 1n+p: ${name}(p, Node{before, last}, last)`;
const partial = (arm) => `{\\{True: ${arm}} : Bool -> Nat}(False{})`;
const slowWord = "Bool.to_u32(slow(100n))";
const inspect = (value, yes) => `{\\{True: ${yes}; False: False{}} : Bool -> Bool}(${value})`;

test.each([
  ["an applied matcher opens with every def opaque", claim(opened("(100n, 0n)"), "slow(100n)", "Bool")],
  ["and so does its default", claim("{\\{Zero: True{}; n => slow(n)} : Nat -> Bool}(100n)", "slow(100n)", "Bool")],
  ["and a rewrite", claim("(%{{==} : {0n == 0n : Nat}} : Bool; slow(100n))", "slow(100n)", "Bool")],
  [
    "a matcher that lets share is opened once",
    `def claim() -> Unit:\n  +b0 : Bool = True{}
${times(60, (k) => `  +b${k + 1} = ${inspect(`b${k}`, inspect(`b${k}`, "True{}"))}\n`)}\
  -same : {b60 == Bool.not(False{}) : Bool} = {==}\n  Unit{}`,
  ],
  [
    "lists that differ at their ends",
    claim(append(long("Nat.double(1n)"), "[]"), append(long("2n"), "[]"), "List<Nat>"),
  ],
  ["lists that are alike", claim(append(long("2n"), "[Nat.double(1n)]"), append(long("2n"), "[2n]"), "List<Nat>")],
  [
    "a shift that is stuck on its count leaves its word alone",
    `def claim(k: Nat) -> {U32.shln(${slowWord}, 1n+k) == U32.shl(U32.shln(${slowWord}, k)) : U32}: {==}`,
  ],
  ["an argument that grows", claim("pile(1000n, [Nat.double(1n)])", "pile(1000n, [2n])", "List<Nat>")],
  [
    "trees that share their last fields",
    `${fibonacci("f")}${fibonacci("g")}\n${claim("f(200n, Leaf{}, Leaf{})", "g(200n, Leaf{}, Leaf{})", "Tree")}`,
  ],
  ["types that fit", `${arrows("A", "Nat")}${arrows("B", "Nat")}\ndef claim(f: A(60n)) -> B(60n): f`],
])("%s", (_, text) => expect(faults(text)).toEqual([]));

test.each([
  [
    "another field",
    claim("{\\{Tuple: n => m => slow(m)} : Nat & Nat -> Bool}((1n, 0n))", "Bool.not(slow(1n))", "Bool"),
  ],
  ["a matcher whose arms run out", `def claim(e: Empty) -> {${partial("0n")} == ${partial("1n")} : Nat}: {==}`],
  ["another end", claim(append(long("Nat.double(2n)"), "[]"), append(long("2n"), "[]"), "List<Nat>")],
  ["another first character", claim('"ab" ++ "c"', '"bb" ++ "c"', "String")],
  ["another last character", claim('String.drop("aab", 1n)', 'String.drop("baa", 1n)', "String")],
])("%s is still told apart", (_, text) => expect(faults(text)).toEqual(["not-equal"]));

test("the tails of two strings may be equal when the strings are not", () => {
  expect(faults(claim('String.drop("xabc", 1n)', 'String.drop("yzabc", 2n)', "String"))).toEqual([]);
});

test("a type that fits another is not remembered to fit it the other way", () => {
  const wide = (name, last) => `def ${name}() -> Type: ${"Nat -> ".repeat(30)}${last}\n`;
  const text = `${wide("Narrow", "Data")}${wide("Wide", "Type")}def claim(f: Narrow, g: Wide) -> Wide & Narrow: (f, g)`;
  expect(faults(text)).toEqual(["type-mismatch"]);
});
