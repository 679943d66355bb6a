// Attempts to prove something false through each shortcut that bendts takes, beside the valid programs they resemble.

import { describe, expect, test } from "vitest";
import { check, errorCodes, expectAccepted, expectRejected } from "../support/check.js";

const base = (text) => `import Base\n${text}\n`;

describe("remembered equalities", () => {
  const trees = (leaf) =>
    base(`
type Tree is Data: Leaf{n: Nat} Node{left: Tree, right: Tree}
def up(n: Nat, +t: Tree) -> Tree:
  match n:
    case 0n: t
    case 1n+p: up(p, Node{t, t})
def twice(+t: Tree) -> Tree: Node{t, t}
def down(n: Nat, t: Tree) -> Tree:
  match n:
    case 0n: t
    case 1n+p: twice(down(p, t))
def claim() -> {(up(200n, Leaf{1n}), Leaf{1n}) == (down(200n, Leaf{1n}), Leaf{${leaf}}) : Tree & Tree}: {==}`);

  test("compare a graph as a graph", () => expectAccepted(trees("1n")));
  test("do not spread to what follows", () => expectRejected(trees("2n"), "not-equal"));

  test("are not kept for types that merely fit", () => {
    const wide = (last) => `${"Nat -> ".repeat(30)}${last}`;
    const source = base(`
def back(-A: Type, -B: Type, x: A, e: {A == B : Type}) -> B:
  %e : _
  x
def claim(f: ${wide("Data")}) -> ${wide("Type")}: back(${wide("Data")}, ${wide("Type")}, f, {==})`);
    expectRejected(source, "not-equal");
  });
});

describe("the folded comparison", () => {
  test("falls back to unfolding", () =>
    expectAccepted(base("def c() -> {Nat.mul(0n, 1n) == Nat.mul(0n, 2n) : Nat}: {==}")));

  test("sees through a def that only abbreviates", () => {
    expectAccepted(base("def big() -> Nat: Nat.pow(3n, 200n)\ndef c() -> {big() == Nat.pow(3n, 200n) : Nat}: {==}"));
  });

  test("does not write out an abbreviation before it is checked", () => {
    expectRejected(
      base("def c() -> {one() == Nat.add(0n, 1n) : Nat}: {==}\ndef one() -> Nat: Nat.add(0n, 1n)"),
      "not-equal",
    );
  });

  test("keeps the variables of different binders apart", () => {
    expectRejected(
      base("def c() -> {(x => y => Nat.add(x, y)) == (y => x => Nat.add(x, y)) : Nat -> Nat -> Nat}: {==}"),
      "not-equal",
    );
  });
});

describe("instances of templates", () => {
  const call = "def call(~f: Nat -> Empty, n: Nat) -> Empty: f(n)\n";

  test("are not reused after failing", () => {
    const program = check(base(`${call}def a(n: Nat) -> Empty: call(~b, n)\ndef b(n: Nat) -> Empty: call(~b, n)`));
    expect(errorCodes(program)).toHaveLength(2);
  });

  test("differ in the smallest detail of their arguments", () => {
    const source = base(`
def on(~f: Nat -> Nat, y: Nat) -> Nat: f(y)
def good() -> Nat: on(~(x => Nat.add(x, 0n)), 1n)
def bad() -> Nat: on(~(x => Nat.add(x, x)), 1n)`);
    expect(check(source).verdict).toBe("error");
  });

  test("are the same once applied lambdas are contracted", () => {
    expectAccepted(
      base(`
def times(~f: Nat -> Nat, n: Nat, x: Nat) -> Nat:
  match n:
    case 0n: x
    case 1n+p: times(~(y => f(y)), p, f(x))
def use() -> Nat: times(~Nat.double, 3n, 1n)`),
    );
  });
});

describe("recovery from an error", () => {
  test("never lets a failed def unfold", () => {
    const program = check(base("def two() -> Nat: (2n, 2n)\ndef c() -> {two() == 2n : Nat}: {==}"));
    expect(program.verdict).toBe("error");
    const { definitions } = program.kernel.evaluator();
    expect(program.entry.declarations.map(({ name }) => definitions.get(name).failed)).toEqual([true, true]);
  });

  test.each(["?gap", "\\{}", "("])("keeps the verdict when a proof of Empty is %s", (body) => {
    expect(check(base(`def lie() -> Unit -> Empty: ${body}\ndef use() -> Empty: lie()(Unit{})`)).verdict).toBe("error");
  });

  test("survives a later type with too few arguments", () => {
    const source = base(
      "def early() -> Nat:\n  -x = late(1n <> [])\n  0n\ndef late(x: Either<&1, Nat, Nat>) -> Nat: 0n",
    );
    expect(errorCodes(check(source))).not.toContain("internal");
  });
});

describe("descent", () => {
  const recursing = (argument) =>
    base(`def f(n: Nat) -> Nat:\n  match n:\n    case 0n: 0n\n    case 1n+p: f(${argument})`);

  test.each(["p", "{p : Nat}", "(x => x)(p)"])("sees %s as smaller", (argument) => expectAccepted(recursing(argument)));
  test.each(["(q = p; q)", "{x => x : Nat -> Nat}(p)", "Nat.add(0n, p)"])("does not reduce %s", (argument) => {
    expectRejected(recursing(argument), "no-descent");
  });
});
