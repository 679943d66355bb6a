// Nothing overflows the host's stack. These run on the test's own thread, whose stack is no larger than Node's default.

import { expect, test } from "vitest";
import { exportsOf } from "../support/built.js";
import { execute } from "../support/execute.js";
import { checked, codeOf } from "./support.js";

const PRELUDE = `type Tree is Data:
  Leaf{}
  Node{left: Tree, right: Tree}
def lopsided(n: Nat, tree: Tree) -> Tree:
  match n:
    case 0n: tree
    case 1n+p: lopsided(p, Node{tree, Leaf{}})
def ones() -> List<&2, U32>:
  List.replicate(U32, 1000000n, 1)
`;

const HEIGHT = `def height(tree: Tree) -> U32:
  match tree:
    case Leaf{}: 0
    case Node{left, right}: U32.inc(U32.max(height(left), height(right)))`;

test.each([
  ["a lopsided tree", HEIGHT, "height(lopsided(1000000n, Leaf{}))", "1000000"],
  ["Base's right fold", "", "List.foldr(~&2, ~U32, ~U32, ~(x => y => U32.sub(x, y)), ones(), 7)", "7"],
  [
    "a string",
    `def f(text: String) -> U32:
  match text:
    case "": 0
    case SCon{c, rest}: U32.sub(Char.to_u32(c), f(rest))`,
    'f(String.repeat("ba", 500000n))',
    "500000",
  ],
  [
    "a do block that goes on after its recursive call",
    `def f(n: Nat) -> Maybe<U32>:
  match n:
    case 0n: Some{0}
    case 1n+p:
      do Maybe<U32>:
        below : U32 <- f(p)
        return U32.inc(below)`,
    "Maybe.default(&1, U32, f(1000000n), 0)",
    "1000000",
  ],
  [
    "closures that call one another last",
    `def f(n: Nat, k: U32 -> U32) -> U32:
  match n:
    case 0n: k(0)
    case 1n+p: f(p, x => k(U32.inc(x)))`,
    "f(1000000n, x => x)",
    "1000000",
  ],
  [
    "closures that go on after calling one another",
    `def compose(f: U32 -> U32, g: U32 -> U32) -> U32 -> U32:
  x => f(g(x))
def f(n: Nat) -> U32 -> U32:
  match n:
    case 0n: x => x
    case 1n+p: compose(U32.inc, f(p))
def call(all: List<(U32 -> U32)>) -> U32:
  match all:
    case []: 0
    case g <> rest: g(call(rest))`,
    "call([f(1000000n)])",
    "1000000",
  ],
  [
    "tail calls round a group, at growing types",
    `@unsafe
def ping(-A: Type, n: Nat, x: A) -> U32:
  match n:
    case 0n: 1
    case 1n+p: pong(Maybe<A>, p, None{})
@unsafe
def pong(-A: Type, n: Nat, x: A) -> U32:
  match n:
    case 0n: 2
    case 1n+p: ping(A, p, x)`,
    "ping(U32, 1000001n, 0)",
    "2",
  ],
])("%s runs a million deep", async (_, defs, term, expected) => {
  const { stdout, stderr } = await execute(checked(`${PRELUDE}${defs}\ndef main() -> U32:\n  ${term}\n`));
  expect(stdout + stderr).toBe(`${expected}\n`);
});

test("recursions that each start at the bottom of another divide the stack between them", async () => {
  const level = (index: number) => `def f${index}(n: Nat) -> U32:
  match n:
    case 0n: ${index === 0 ? "0" : `f${index - 1}(5000n)`}
    case 1n+p: U32.not(f${index}(p))\n`;
  const source = `${Array.from({ length: 30 }, (_, index) => level(index)).join("")}def main() -> U32:\n  f29(1n)\n`;
  expect(await execute(checked(source))).toMatchObject({ stdout: "4294967295\n" });
});

test("code that calls no closure from a closure, and has only loops, has no heap stack", () => {
  const source = "def f(g: U32 -> U32, xs: List<U32>) -> U32:\n  U32.inc(g(U32.from_nat(List.length(&1, U32, xs))))";
  expect(codeOf(source, "f").words.filter((word) => ["finish", "bounce", "reserve"].includes(word))).toEqual([]);
});

test("recursions that start at the bottom of one another through closures share the stack", async () => {
  const source = `def sink(n: Nat, k: U32 -> U32) -> U32:
  match n:
    case 0n: k(0)
    case 1n+p: U32.not(sink(p, k))
def stacked(n: Nat, k: U32 -> U32) -> U32:
  match n:
    case 0n: k(0)
    case 1n+p: stacked(p, x => U32.inc(sink(1000n, k)))
def main() -> U32:
  stacked(300n, x => x)
`;
  expect(await execute(checked(source))).toMatchObject({ stdout: "300\n" });
});

const CHAIN = `import Base
def chain(n: Nat, k: U32 -> U32) -> U32 -> U32:
  match n:
    case 0n: k
    case 1n+p: chain(p, x => U32.inc(k(x)))
`;

/** Whether a chain of `links` calls its last closure from the heap stack. */
function endsOnHeap(chain, links: number): boolean {
  let trace = "";
  const last = (x) => {
    trace = new Error().stack;
    return x;
  };
  expect(chain(links, last)(0)).toBe(links);
  return trace.includes("runSteps");
}

test("a short chain of closures calls directly, and a long one goes on in the heap", async () => {
  const { chain } = await exportsOf(CHAIN);
  expect([3, 1000, 100_000, 3].map((links) => endsOnHeap(chain, links))).toEqual([false, false, true, false]);
});

test("errors thrown through chains of closures do not use up the stack for good", async () => {
  const { chain } = await exportsOf(CHAIN);
  const fail = () => {
    throw new Error("from the caller");
  };
  for (let count = 0; count < 20; count++) expect(() => chain(1000, fail)(0)).toThrow("from the caller");
  await Promise.resolve();
  expect(endsOnHeap(chain, 3)).toBe(false);
});
