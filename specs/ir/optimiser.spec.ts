// Each optimisation fires, and changes no result: `printed` runs a program with and without the optimiser.

import { describe, expect, test } from "vitest";
import { codeOf, expectKernelAgrees, isRecursive, printed } from "./support.js";

type Case = { source: string; main: [type: string, term: string]; has?: string[]; lacks: string[] };

const LIST = "List<&2, U32>";

/** `has` and `lacks` are nodes of the code that `f` runs. None of these stays recursive. */
const LOOPS: Record<string, Case> = {
  "a tail call is a loop": {
    source: `def f(n: Nat, +a: U32, b: U32) -> U32:
  match n:
    case 0n: a
    case 1n+p: f(p, U32.add(a, b), a)`,
    main: ["U32", "f(10n, 1, 0)"],
    lacks: [],
  },
  "a call under constructors fills a hole": {
    source: `def f(xs: ${LIST}) -> ${LIST}:
  match xs:
    case []: []
    case 0 <> rest: f(rest)
    case +x <> rest: x <> U32.inc(x) <> f(rest)`,
    main: [LIST, "f([1, 0, 5])"],
    has: ["fill"],
    lacks: [],
  },
  "so does a call whose result a helper only wraps": {
    source: `def f(xs: ${LIST}) -> ${LIST}:\n  List.filter(~U32, ~U32.is_even, xs)`,
    main: [LIST, "f([1, 2, 3, 4])"],
    has: ["fill"],
    lacks: ["List.filter.put()"],
  },
  "a sum is accumulated": {
    source: `def f(xs: ${LIST}) -> Nat:
  match xs:
    case []: 3n
    case x <> rest: 1n+Nat.add(f(rest), U32.to_nat(x))`,
    main: ["Nat", "f([1, 2])"],
    lacks: [],
  },
  "text is accumulated on the right side": {
    source: `def f(xs: List<String>) -> String:
  match xs:
    case []: "."
    case x <> rest: (f(rest) ++ x) ++ ","`,
    main: ["String", 'f(["a", "b"])'],
    lacks: [],
  },
  "a continuation that two branches call is a jump": {
    source: `def step(x: U32, rec: U32 -> Bool -> U32, odd: Bool) -> U32:
  match x odd:
    case 1 _: 1
    case y True{}: rec((y * 3 + 1 : U32), False{})
    case y False{}: rec(U32.shr(y), True{})
def f(fuel: Nat, +x: U32) -> U32:
  match fuel:
    case 0n: x
    case 1n+p: step(x, y => halved => f(p, U32.add(y, Bool.to_u32(halved))), Bool.not(U32.is_even(x)))`,
    main: ["U32", "f(9n, 7)"],
    lacks: ["lambda", "apply"],
  },
  "an array is read and written with no pair": {
    source: `def f(n: Nat, +i: U32, read: Array<U32> & U32) -> Array<U32>:
  match n read:
    case 0n, (a, x): a
    case 1n+p, (a, x): f(p, U32.inc(i), Array.get(U32, Array.set(U32, a, i, U32.add(x, i)), i))`,
    main: ["List<U32>", "Array.to_list(~U32, f(4n, 0, ([0 : U32^2n], 1)))"],
    has: ["read", "write"],
    lacks: ["Tuple{}"],
  },
  "a string is walked by an offset": {
    source: `def f(text: String, sum: U32) -> U32:
  match text:
    case "": sum
    case SCon{c, rest}: f(rest, (sum * 3 + Char.to_u32(c) : U32))`,
    main: ["U32", 'f(SCon{Chr{55296}, "a😀b"}, 0)'],
    lacks: ["slice", "Char.from_u32"],
  },
  "a group of defs that call one another last is one loop": {
    source: `def f(text: String) -> Maybe<&2, U32>:\n  U32.read.go(text, 0)`,
    main: ["Maybe<&2, U32>", 'f("1207")'],
    lacks: ["U32.read.if()"],
  },
  "a lookup that hands its tree back does not rebuild it": {
    source: `type Tree is Type:
  Leaf{}
  Node{left: Tree, value: U32, right: Tree}
def back(+value: U32, right: Tree, found: Tree & U32) -> Tree & U32:
  (left, least) = found
  (Node{left, value, right}, least)
def least(tree: Tree, best: U32) -> Tree & U32:
  match tree:
    case Leaf{}: (Leaf{}, best)
    case Node{left, +value, right}: back(value, right, least(left, value))
def f(tree: Tree) -> U32:
  Pair.snd(Tree, U32, least(tree, 0))`,
    main: ["U32", "f(Node{Node{Leaf{}, 2, Leaf{}}, 5, Leaf{}})"],
    lacks: ["Node{}", "Tuple{}"],
  },
  "a loop is copied for the operation that it is given": {
    source: `type Op is Data:
  Plus{}
  Times{}
def go(n: Nat, +op: Op, +x: U32) -> U32:
  match n op:
    case 0n _: x
    case 1n+p Plus{}: go(p, op, U32.add(x, x))
    case 1n+p Times{}: go(p, op, U32.mul(x, x))
def f(n: Nat) -> U32:
  go(n, Times{}, 3)`,
    main: ["U32", "f(3n)"],
    lacks: ["match", "U32.add"],
  },
};

const STRAIGHT: Record<string, Case> = {
  "a do block makes no closure and no cell between its steps": {
    source: `def half(+x: U32) -> Maybe<U32>:
  Bool.pick(Maybe<U32>, U32.is_even(x), Some{U32.shr(x)}, None{})
def f(x: U32) -> U32:
  Maybe.default(&1, U32, do Maybe<U32>:
    a : U32 <- half(x)
    b : U32 <- half(a)
    return U32.inc(b), 0)`,
    main: ["U32 & U32 & U32", "(f(12), f(6), f(3))"],
    lacks: ["lambda", "Some{}", "None{}", "match"],
  },
  "constants are folded": {
    source: "def f(x: U32) -> U32:\n  U32.add(x, U32.mul(U32.from_nat(Nat.add(2n, 3n)), 4294967295))",
    main: ["U32", "f(1)"],
    lacks: ["U32.mul", "Nat.add"],
  },
  "a matched variable is not rebuilt": {
    source: `def f(xs: ${LIST}) -> ${LIST}:
  match xs:
    case a <> b <> rest: a <> b <> rest
    case [x]: xs
    case []: []`,
    main: [`${LIST} & ${LIST}`, "(f([1]), f([1, 2, 3]))"],
    lacks: ["Con{}"],
  },
  "a def of the user's stays a call when inlining gains nothing": {
    source: "def next(x: U32) -> U32:\n  U32.inc(x)\ndef f(x: U32) -> U32:\n  next(next(x))",
    main: ["U32", "f(1)"],
    has: ["next()"],
    lacks: [],
  },
  "the evidence of a rewrite is never compiled": {
    source: `def f(+n: Nat, x: U32) -> U32:\n  %Nat.ge_refl(n) : U32\n  x`,
    main: ["U32", "f(3n, 1)"],
    lacks: ["Nat.ge_refl()"],
  },
};

describe.each([
  ["loops", LOOPS, ["loop"]],
  ["simplification", STRAIGHT, []],
])("%s", (_, cases, always) => {
  test.each(Object.entries(cases))("%s", async (_name, { source, main: [type, term], has = [], lacks }) => {
    const { functions, words } = codeOf(source, "f");
    expect(words).toEqual(expect.arrayContaining([...always, ...has]));
    expect(words.filter((word) => lacks.includes(word))).toEqual([]);
    expect(isRecursive(functions)).toBe(false);
    await expectKernelAgrees(`${source}\ndef main() -> ${type}:\n  ${term}\n`, type);
  });
});

test("recursion in a state monad makes no closures", async () => {
  const source = `def bind.go(stepped: U32 & U32, rest: U32 -> U32 -> U32 & U32) -> U32 & U32:
  (value, state) = stepped
  rest(value, state)
def walk(+n: Nat) -> U32 -> U32 & U32:
  match n:
    case 0n: +s => (s, U32.inc(s))
    case 1n+p: s => bind.go(walk(p, s), a => t => bind.go(walk(p, t), b => u => (U32.sub(b, a), u)))
def f(n: Nat) -> U32 & U32:
  walk(n, 5)
`;
  expect(codeOf(source, "f").words.filter((word) => word === "lambda" || word === "apply")).toEqual([]);
  await expectKernelAgrees(`${source}def main() -> U32 & U32:\n  f(3n)\n`, "U32 & U32");
});

test("a parser is given offsets, and cuts only the slices that it returns", async () => {
  const source = `def word(text: String, length: U32) -> U32 & String:
  match text:
    case "": (length, "")
    case SCon{' ', rest}: (length, rest)
    case SCon{c, rest}: word(rest, U32.inc(length))
def closed(parsed: U32 & String) -> U32 & String:
  (value, rest) = parsed
  (U32.sub(100, value), rest)
def f(text: String) -> U32 & String:
  match text:
    case "": (0, "")
    case SCon{'😀', rest}: closed(f(rest))
    case SCon{c, rest}: word(rest, 0)
def g(text: String) -> U32 & String:
  f(text)
`;
  const { words } = codeOf(source, "g");
  expect(words).toEqual(expect.arrayContaining(["f.at()", "word.at()"]));
  expect(words.filter((word) => word === "slice")).toHaveLength(1);
  const type = "List<(U32 & String)>";
  await expectKernelAgrees(`${source}def main() -> ${type}:\n  [g("😀😀😀#a😀c d"), g("😀#ab"), g("😀")]\n`, type);
});

test("a def that only stores into an array is inlined", () => {
  const source = `def put(cells: Array<U32>, at: U32, value: U32) -> Array<U32>:
  cells[at] <- value
def f(cells: Array<U32>, +at: U32) -> Array<U32>:
  put(cells, at, at)`;
  expect(codeOf(source, "f").functions).toHaveLength(1);
});

describe("patterns of literals", () => {
  const rows = (patterns: string[]) => patterns.map((pattern, index) => `    case ${pattern}: ${index}\n`).join("");

  test.each([
    ["U32", ["7", "0", "4294967295", "6"], "5", "switch"],
    ["F32", ["0.0", "1.5", "2.0"], "3.0", "switch"],
    ["Char", ["'a'", "'😀'", "'b'"], "'c'", "switch"],
    ["Nat", ["0n", "40n", "3n"], "41n", "switch"],
    ["String", ['"ab"', '""', '"a"', '"ab😀"'], '"abc"', "String.eq"],
  ])("on %s, become one test for each, with the default row once", async (type, patterns, other, word) => {
    const source = `def rest(x: ${type}) -> U32:\n  U32.from_nat(U32.log2(U32.from_nat(List.length(&1, ${type}, [x]))))
def f(x: ${type}) -> U32:\n  match x:\n${rows(patterns)}    case y: U32.add(rest(y), 99)\n`;
    const { words } = codeOf(source, "f");
    expect(words.filter((one) => one === word)).toHaveLength(word === "switch" ? 1 : patterns.length);
    expect(words.filter((one) => one === "rest()")).toHaveLength(1);
    expect(words).not.toContain("wordOfBits");
    const calls = [...patterns, other].map((value) => `f(${value})`);
    expect(await printed(`${source}def main() -> List<U32>:\n  [${calls.join(", ")}]`)).toBe(
      `[${[...patterns.keys(), 99].join(", ")}]`,
    );
  });

  test("in two columns, share the rows below them", () => {
    const source = `def f(x: U32, y: String) -> U32:
  match x y:\n${rows(['1, "a"', '2, "bc"', '_, "d"', "3, _"])}    case n, _: U32.mul(n, 3)\n`;
    expect(codeOf(source, "f").words.filter((word) => word === "U32.mul")).toHaveLength(1);
  });
});

describe("effects", () => {
  const TOO_BIG = "bend: a Nat past the largest immediate 2^48-1";
  const big = "def big(n: Nat) -> Nat:\n  Nat.mul(Nat.mul(n, 4294967295n), 4294967295n)\n";

  test.each([
    ["an argument that the callee drops", "Bool.pick(Nat, True{}, 1n, big(1n))", TOO_BIG],
    ["a field that a match drops", "Pair.fst(Nat, Nat, (1n, big(1n)))", TOO_BIG],
    ["a let that only another unused let uses", "a = big(1n)\n  b = Nat.double(a)\n  1n", "1n"],
    ["a closure that is dropped", "Pair.fst(Nat, (Unit -> Nat), (1n, _ => big(1n)))", "1n"],
  ])("strictness holds for %s", async (_, term, expected) => {
    expect(await printed(`${big}def main() -> Nat:\n  ${term}`)).toBe(expected);
  });

  test("a recursive call that writes is not moved past a read of the same block", async () => {
    const source = `def both(xs: List<U32>, read: Array<U32> & U32) -> List<U32>:
  (a, x) = read
  x <> xs
@unsafe
def f(n: Nat, +a: Array<U32>) -> List<U32>:
  match n:
    case 0n: both([], Array.swap(U32, a, 0, 9))
    case 1n+p: both(f(p, a), Array.get(U32, a, 0))
@unsafe
def main() -> List<U32>:
  f(2n, [1 : U32^0n])`;
    expect(await printed(source)).toBe("[9, 9, 1]");
  });
});
