// Habits from other languages, and faults that sit beside others. Each gets one error, whose hint names the cause.

import { expect, test } from "vitest";
import { diagnose } from "../../compiler/report/describe.js";
import { check, errorCodes, report } from "../support/check.js";
import { expectFixesToWork } from "../support/reports.js";

const library = "import Base\ntype Shape is Data:\n  Dot{}\ndef len(shape: Shape) -> U32: 0\n";
const filesOf = (text: string): Record<string, string> => ({
  "lib.bend": library,
  "main.bend": `import Base\n${text}\n`,
});
const later = "def U() -> Data: Bool";

test.for([
  ['def f() -> U32:\n  """Gives one."""\n  1', "no docstrings"],
  ['def f(x: U32) -> String: f"x is {x}"', "no placeholders"],
  ["def f(x: U32): U32 {\n  x\n}", "follows an arrow"],
  ["def f (n : Nat) : Nat := n", "follows an arrow"],
  ["def f(x: U32) -> U32 {\n  x\n}", "no braces"],
  ["def f(x: U32) -> U32 { x }", "no braces"],
  ["def f -> U32: 1", "even with no parameters"],
  ["def f({A: Type}, x: A) -> A: x", "no implicit parameters"],
  ["def f(x: U32 = 3) -> U32: x", "no default value"],
  ["type Id = U32", "another name for a type"],
  ["law l(n: Nat):\n  {n == n : Nat}\ndef l(n): {==}", "a law has no parameters"],
  ["law l:\n  forall n: Nat\n  {n == n : Nat}\ndef l(n): {==}", "a line of its own"],
  ["law l:\n  for n: Nat, m: Nat\n  {n == n : Nat}\ndef l(n, m): {==}", "a line of its own"],
  ["export def f() -> U32: 1", "every name is public"],
  ["const three = 3", "a constant is a def"],
  ["from shapes import *", "a path and an alias"],
  ["def f(x: U32) -> U32:\n  x += 1\n  x", "never changes"],
  ["def f(x: U32) -> U32:\n  y := x\n  y", "a let is written"],
  ["def f() -> U32: U32.add(a=1, b=2)", "by position"],
  ["def f(x: F32) -> F32: (x ** 2.0 : F32)", "F32.pow"],
  ["def f(x: F32, y: F32) -> F32: x @ y", "matmul"],
  ["def f(b: Bool) -> U32: b ? 1 : 2", "Bool.pick"],
  ["def f(xs: U32[]) -> U32: 0", "List<A>"],
  ["def f() -> (): Unit{}", "`Unit`"],
  ["def f() -> U32 -> U32: |x| x", "x => body"],
  ["def f(n: Nat) -> Nat:\n  match n with\n  | 0n => 0n\n  | _ => 1n", "case pattern: result"],
  ["def f(x: U32) -> U32:\n  x;", "no `;`"],
  ['def f() -> IO(Unit):\n  do:\n    IO.print("a")', "do IO<Unit>:"],
  ["def f() -> IO(Unit):\n  do IO<Unit>:\n    return", "needs a value"],
  ["def f(a: Bool, b: Bool) -> Bool: a and b", "a && b"],
  ["def f(x: U32) -> F32: x as F32", "no casts"],
  ["def f(n: Nat) -> {n == n : Nat}: by simp", "no tactics"],
  ["def f() -> U32:\n  def g() -> U32: 1", "inside another"],
  ["def f() -> String: `a`", "double quotes"],
  ["def f(xs: List<U32>) -> U32:\n  match xs:\n    case [x, ...rest]: x", "head <> tail"],
  ["def f(n: Nat) -> U32:\n  match n:\n    case 0n | 1n: 0\n    case _: 1", "no alternatives"],
  ["def f(n: U32) -> U32:\n  match n:\n    case x if x > 3: 0\n    case _: 1", "no guard"],
  ["def f(xs: List<U32>) -> Nat: len(xs)", "List.length"],
  ["def f(xs: List<U32>) -> U32: xs[0]", "with a `match`"],
  ["def f() -> (U32, U32): (1, 2)", "A & B"],
  ["def f(g: x => U32) -> U32: 0", "A -> B"],
  ["def f(+n: U32) -> U32:\n  match n:\n    case 0: 1\n    case _: f((n - 1 : U32))", "count with a `Nat`"],
  [`def f(x: U()) -> U32:\n  match x:\n    case True{}: 1\n    case _: 0\n${later}`, "move the def of `U` above `f`"],
  [`def f() -> U(): True{}\n${later}`, "move the def of `U` above `f`"],
  [`def f(x: U()) -> Bool: x\n${later}`, "move the def of `U` above `f`"],
])("%s", ([text, advice]) => {
  const program = check(filesOf(text));
  expect(
    diagnose(program).map(({ hint }) => hint),
    report(program),
  ).toEqual([expect.stringContaining(advice)]);
  expect(report(program)).not.toContain("WCon");
});

test.for([
  "def f(x: U32) -> U32: U32::add(x, 1)",
  "def f(x: U32) -> U32:\n  let mut y = x\n  y",
  "def f(g: Nat → Nat) -> Nat: g(0n)",
  "def f() -> Maybe<U32>: Maybe.Some{1}",
  "import ./lib.bend as L\ndef f(s: L.Shape) -> U32:\n  match s:\n    case L.Shape.Dot{}: 0",
  "import ./lib.bend as L\ndef f(s: L.Shape) -> U32: len(s)",
  'def f() -> IO(Unit):\n  do IO<Unit>:\n    IO.pure(U32, 1)\n    IO.print("a")',
])("the fix works: %s", (text) => {
  expect(expectFixesToWork(filesOf(text))).toBeDefined();
});

test("a def with no result type, or with no law, is reported beside other faults", () => {
  const program = check(`import Base
law add_zro:
  for n: Nat
  {n == n : Nat}
def add_zero(n): {==}
def same(x: U32):
  x
def user() -> U32: same(1)
def one() -> Nat: 1
`);
  expect(errorCodes(program)).toEqual(["fill-without-law", "missing-result-type", "literal-type"]);
});

test("a misspelt name is not kept in each imported module, where an editor would pile them up", () => {
  const program = check(filesOf("import ./lib.bend as Lib\ndef f() -> U32: slipped"));
  expect(diagnose(program).map(({ code }) => code)).toEqual(["unknown-name"]);
  expect(program.entry.aliases.get("Lib").find("slipped")).toBeUndefined();
});
