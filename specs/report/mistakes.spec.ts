// Mistakes that people make, beyond the one that the catalogue shows for each code. Read each snapshot as a newcomer.

import { expect, test } from "vitest";
import { diagnose } from "../../compiler/report/describe.js";
import { check, errorCodes, report } from "../support/check.js";
import { expectFixesToWork, transcript } from "../support/reports.js";

const grid = `import Base

type Grid<-shape: +List<Nat>> is Data:
  Grid{}

def Matrix(rows: Nat, columns: Nat) -> Data:
  Grid<[rows, columns]>

def product(-n: Nat, -k: Nat, -m: Nat, a: Grid<[n, k]>, b: Grid<[k, m]>) -> Grid<[n, m]>:
  Grid{}
`;

/** Each has a name, the code that it must give, its source, and whether a fix must be offered. */
const mistakes: [string, string, string, "fixed"?][] = [
  ["equation without its type", "unexpected-token", "def same(a: Nat) -> {a == a}:\n  {==}"],
  ["equation with one equals sign", "unexpected-token", "def same(a: Nat) -> {a = a : Nat}:\n  {==}", "fixed"],
  ["header without its colon", "unexpected-token", "def same(n: Nat) -> Nat # note\n  n", "fixed"],
  [
    "match without its colon",
    "unexpected-token",
    "def down(n: Nat) -> Nat:\n  match n\n    case 0n: 0n\n    case 1n+p: p",
    "fixed",
  ],
  [
    "case with an arrow",
    "unexpected-token",
    "def down(n: Nat) -> Nat:\n  match n:\n    case 0n -> 0n\n    case 1n+p -> p",
  ],
  ["arms without case", "after-result", "def down(n: Nat) -> Nat:\n  match n:\n    0n => 0n\n    _ => 1n"],
  ["cons with two colons", "unexpected-token", "def push(x: Nat, xs: List<Nat>) -> List<Nat>:\n  x :: xs", "fixed"],
  ["fields by name", "unexpected-token", "def one() -> Maybe<Nat>:\n  Some{value: 1n}"],
  ["constructor with type arguments", "unexpected-token", "def one() -> Maybe<Nat>:\n  Some<Nat>{1n}"],
  ["type arguments in square brackets", "datatype-as-def", "def none(xs: List[Nat]) -> Nat:\n  0n", "fixed"],
  [
    "def with type arguments in braces",
    "type-arguments-in-braces",
    "def same(-A: Type, x: A) -> A:\n  x\n\ndef one() -> Nat:\n  same{Nat}(1n)",
    "fixed",
  ],
  ["def called with braces", "unknown-constructor", "def two() -> Nat:\n  Nat.double{1n}", "fixed"],
  ["fraction without its zero", "bad-character", "def half() -> F32:\n  F32.abs(.5)", "fixed"],
  [
    "motive whose right side lies inside the left",
    "rewrite-mismatch",
    `def add_zero(n: Nat) -> {Nat.add(n, 0n) == n : Nat}:
  match n:
    case 0n: {==}
    case 1n+p:
      %add_zero(p) : {_ == p : Nat}
      {==}`,
  ],
  [
    "value for its wrapper",
    "type-mismatch",
    `def found(value: U32) -> Maybe<U32>:
  value`,
    "fixed",
  ],
  [
    "constructor of a file that is not imported",
    "unknown-constructor",
    `import bendts-tensor@1.0.0.0/model.bend as Model
def start(seed: U32) -> Model.Tensors([[2n]]):
  Model.initial([[2n]], [He{}], seed)`,
  ],
  [
    "hole for the smaller argument",
    "hole",
    `def down(n: Nat) -> Nat:
  match n:
    case 0n: 0n
    case 1n+p: down(?smaller)`,
  ],
  [
    "method call",
    "unknown-name",
    `def size(text: String) -> Nat:
  text.length()`,
  ],
  [
    "bind without a type",
    "unknown-name",
    `def main() -> IO(Unit):
  do IO<Unit>:
    done <- IO.print("a")
    return Unit{}`,
  ],
  [
    "bind of a plain value",
    "type-mismatch",
    `def main() -> IO(Nat):
  do IO<Nat>:
    sum : Nat <- Nat.add(1n, 2n)
    return sum`,
    "fixed",
  ],
  [
    "plus on strings",
    "unknown-name",
    `def join(a: String, b: String) -> String:
  (a + b : String)`,
  ],
  [
    "index into an array of floats",
    "type-mismatch",
    `def first(cells: Array<F32>) -> Array<F32> & F32:
  cells[0]`,
  ],
  [
    "strings that differ in one place",
    "not-equal",
    `def greeting() -> {"Hello, " ++ "world" == "Hello, World" : String}:
  {==}`,
  ],
  [
    "hole for a type argument",
    "hole",
    `def size(items: List<Nat>) -> Nat:
  List.length(&1, ?A, items)`,
  ],
  [
    "argument left out in the middle",
    "type-mismatch",
    `def choose(b: Bool) -> Nat:
  Bool.pick(Nat, 1n, 2n)`,
  ],
  [
    "proof in a catch-all case",
    "not-equal",
    `def same(b: Bool) -> {Bool.not(Bool.not(b)) == b : Bool}:
  match b:
    case False{}: {==}
    case _: {==}`,
  ],
  [
    "evidence that does not hold",
    "type-mismatch",
    `def Positive(n: Nat) -> Data:
  match n:
    case 0n: Empty
    case 1n+_: Unit
def previous(n: Nat, positive: Positive(n)) -> Nat:
  Nat.sub(n, 1n)
def main() -> Nat:
  previous(0n, Unit{})`,
  ],
  [
    "value for a type",
    "type-mismatch",
    `def same(n: Nat, x: n) -> Nat:
  n`,
  ],
  [
    "reusable field that cannot be copied",
    "not-reusable",
    `type Hook is Type:
  Hook{+run: Nat -> Nat}`,
  ],
  [
    "wrong shape",
    "type-mismatch",
    `import ./grid.bend as G
def layer(-n: Nat, x: G.Grid<[n, 3n]>, w: G.Grid<[4n, 2n]>) -> G.Grid<[n, 2n]>:
  G.product(n, 3n, 2n, x, w)`,
  ],
  [
    "wrong shape behind an alias",
    "type-mismatch",
    `import ./grid.bend as G
def same(x: G.Matrix(2n, Nat.mul(2n, 3n))) -> G.Grid<[2n, 5n]>:
  x`,
  ],
  [
    "shape stuck on a variable",
    "type-mismatch",
    `import ./grid.bend as G
def same(-n: Nat, x: G.Grid<[Nat.add(n, 0n)]>) -> G.Grid<[n]>:
  x`,
  ],
  [
    "forgotten alias",
    "unknown-name",
    `import ./grid.bend as G
def square(x: Matrix(2n, 2n)) -> Nat:
  0n`,
    "fixed",
  ],
  [
    "equation the other way round",
    "type-mismatch",
    `def flip(-a: Nat, -b: Nat, e: {a == b : Nat}) -> {b == a : Nat}:
  e`,
    "fixed",
  ],
  [
    "lists of two quantities",
    "type-mismatch",
    `def same(items: +List<Nat>) -> List<Nat>:
  items`,
  ],
  [
    "def with a reusable parameter as a function",
    "type-mismatch",
    `def apply(f: Nat -> Nat -> Nat) -> Nat:
  f(2n, 3n)
def six() -> Nat:
  apply(Nat.mul)`,
    "fixed",
  ],
  [
    "action for its result",
    "type-mismatch",
    `def main() -> Unit:
  IO.print("hello")`,
  ],
  [
    "value for an action",
    "type-mismatch",
    `def main() -> IO(Nat):
  do IO<Nat>:
    IO.print("hello")
    1n`,
  ],
  [
    "fill with too many parameters",
    "type-mismatch",
    `law same:
  for n: Nat
  {n == n : Nat}
def same(n, m):
  {==}`,
  ],
  [
    "whole number for a float",
    "literal-type",
    `def half(x: F32) -> F32:
  (x / 2 : F32)`,
    "fixed",
  ],
  [
    "string for a character",
    "literal-type",
    `def space() -> Char:
  " "`,
    "fixed",
  ],
  [
    "U32 pattern on a Nat",
    "literal-type",
    `def is_zero(n: Nat) -> Bool:
  match n:
    case 0: True{}
    case _: False{}`,
    "fixed",
  ],
  [
    "list without a type",
    "let-needs-type",
    `def sizes() -> List<Nat>:
  all = [1n, 2n]
  all`,
    "fixed",
  ],
  [
    "type argument left out",
    "missing-erased-argument",
    `def pick(b: Bool) -> Nat:
  Bool.pick(b, 1n, 2n)`,
    "fixed",
  ],
  [
    "lemma without its indices",
    "missing-erased-argument",
    `def flip(-a: Nat, -b: Nat, e: {a == b : Nat}) -> {b == a : Nat}:
  Equal.sym(e)`,
    "fixed",
  ],
  [
    "type in braces",
    "type-arguments-in-braces",
    `def none() -> List{Nat}:
  []`,
    "fixed",
  ],
  [
    "constructor without braces",
    "constructor-needs-braces",
    `def yes() -> Bool:
  True`,
    "fixed",
  ],
  [
    "lower-case true",
    "unknown-name",
    `def yes() -> Bool:
  true`,
    "fixed",
  ],
  [
    "field used through its scrutinee",
    "used-twice",
    `def sum_to(n: Nat) -> Nat:
  match n:
    case 0n: 0n
    case 1n+p: Nat.add(n, sum_to(p))`,
    "fixed",
  ],
  [
    "scrutinee used twice",
    "used-twice",
    `def twice(n: Nat) -> Nat:
  match n:
    case 0n: 0n
    case 1n+_: Nat.add(n, n)`,
    "fixed",
  ],
  [
    "parameter of a fill used twice",
    "used-twice",
    `law twice:
  for a: Nat
  for b: Nat
  Nat
def twice(x, y):
  Nat.add(y, y)`,
    "fixed",
  ],
  [
    "function used twice",
    "used-twice",
    `def twice(f: Nat -> Nat, n: Nat) -> Nat:
  f(f(n))`,
  ],
  [
    "affine list used twice",
    "used-twice",
    `def twice(items: List<Nat>) -> List<Nat>:
  List.append(&1, Nat, items, items)`,
  ],
  [
    "reusable pair",
    "not-reusable",
    `def first(+pair: Nat & Nat) -> Nat:
  0n`,
  ],
  [
    "reusable alias",
    "not-reusable",
    `def Count() -> Type:
  Nat
def twice(+n: Count()) -> Nat:
  Nat.add(n, n)`,
  ],
  [
    "nested cases missing",
    "missing-cases",
    `def first(flag: Bool, items: List<Maybe<Nat>>) -> Nat:
  match flag items:
    case True{}, [Some{0n}]: 0n
    case False{}, []: 1n`,
    "fixed",
  ],
  [
    "numbers without a catch-all",
    "missing-cases",
    `def name(code: U32) -> String:
  match code:
    case 0: "zero"
    case 1: "one"  # the last`,
    "fixed",
  ],
  [
    "inner match with a gap",
    "missing-cases",
    `def second(pair: Maybe<(Bool & Bool)>) -> Bool:
  match pair:
    case None{}: False{}
    case Some{(a, b)}:
      match b:
        case True{}: a`,
    "fixed",
  ],
  [
    "let that may not match",
    "missing-cases",
    `def first(items: List<Nat>) -> Nat:
  head <> _ = items
  head`,
  ],
  [
    "accumulator first",
    "no-descent",
    `def count(total: Nat, items: List<Nat>) -> Nat:
  match items:
    case []: total
    case _ <> tail: count(1n+total, tail)`,
  ],
  [
    "same arguments again",
    "no-descent",
    `def forever(n: Nat) -> Nat:
  forever(n)`,
  ],
  [
    "false claim",
    "not-equal",
    `def wrong() -> {List.reverse(&2, Nat, [1n, 2n, 3n]) == [3n, 1n, 2n] : +List<Nat>}:
  {==}`,
  ],
  [
    "float arithmetic",
    "not-equal",
    `def two() -> {F32.add(1.0, 1.0) == 2.0 : F32}:
  {==}`,
  ],
  [
    "stuck inside another call",
    "not-equal",
    `def same(n: Nat) -> {Nat.is_eq(n, n) == True{} : Bool}:
  {==}`,
  ],
  [
    "hypothesis not used",
    "not-equal",
    `def lift(-a: Nat, -b: Nat, e: {a == b : Nat}) -> {Nat.double(a) == Nat.double(b) : Nat}:
  {==}`,
    "fixed",
  ],
  [
    "hole among quantities",
    "hole",
    `def fill(~f: Nat -> Nat, -A: Data, +x: A, n: Nat) -> +List<A>:
  m = f(n)
  ?rest`,
  ],
  [
    "promise behind two defs",
    "promise",
    `@unsafe
def spin(n: Nat) -> Nat:
  spin(n)
def inner() -> Nat:
  spin(0n)
def outer() -> Nat:
  inner()`,
  ],
];

test.each(mistakes.map(([name, code, body, fixed]) => ({ name, code, body, fixed })))("$name", async (mistake) => {
  const { name, code, body, fixed } = mistake;
  const files = { ...(body.includes("grid.bend") && { "grid.bend": grid }), "main.bend": `import Base\n${body}\n` };
  const program = check(files);
  expect(
    diagnose(program).map((diagnostic) => diagnostic.code),
    report(program),
  ).toEqual([code]);
  const mended = expectFixesToWork(files);
  expect(mended !== undefined).toBe(fixed === "fixed");
  await expect(transcript(files, program, mended)).toMatchFileSnapshot(
    `snapshots/mistakes/${name.replaceAll(" ", "-")}.txt`,
  );
});

test("five independent faults give five errors, and what uses the faulty defs gives none", () => {
  const program = check(`import Base
def a(x: Nat) -> Nat:
  Nat.add(x, x)
def b(x: Nat) -> Nat:
  Nat.add(x, ])
def c(x: Bool) -> Nat:
  match x:
    case True{}: 1n
def d(x: Nat) -> Nat:
  x + x
def e() -> Nat:
  1
def uses_them() -> {Nat.add(a(1n), Nat.add(b(1n), Nat.add(c(True{}), d(e())))) == 6n : Nat}:
  {==}
`);
  expect(errorCodes(program)).toEqual([
    "used-twice",
    "unexpected-token",
    "missing-cases",
    "operator-without-type",
    "literal-type",
  ]);
});

test("a missing Base is reported once", () => {
  const program = check(
    "def a() -> Nat:\n  1n\ndef b(x: Bool) -> U32:\n  match x:\n    case True{}: 1\n    case _: 0\n",
  );
  expect(errorCodes(program)).toEqual(["base-not-imported"]);
});

test("a fault in a case that several paths reach is reported once", () => {
  const program = check(`import Base
def f(a: Bool, b: Bool) -> Nat:
  match a b:
    case True{} True{}: 0n
    case _ _: 1
`);
  expect(errorCodes(program)).toEqual(["literal-type"]);
});

test.each([
  ["never finish reducing", "{(True{}, Nat.pow(2n, 4000n), spin(0n)) == (False{}, 0n, 0n) : Bool & Nat & Nat}"],
  ["are exponentially large", "{(True{}, grow(200n, Leaf{})) == (False{}, Leaf{}) : Bool & Tree}"],
  ["are very long", `{[${"1n, ".repeat(500)}2n] == [] : List<Nat>}`],
])("the report is short when the terms %s", (_, claim) => {
  const program = check(`import Base
type Tree is Data:
  Leaf{}
  Node{left: Tree, right: Tree}
def grow(depth: Nat, +tree: Tree) -> Tree:
  match depth:
    case 0n: tree
    case 1n+p: grow(p, Node{tree, tree})
@unsafe
def spin(n: Nat) -> Nat:
  spin(n)
def claim() -> ${claim}:
  {==}
`);
  expect(errorCodes(program)).toEqual(["not-equal"]);
  expect(report(program).length).toBeLessThan(4000);
});

test.for([
  ["def f(x: F32, y: F32) -> F32: x * y", "(x * y : F32)"],
  ["def f(x: F32) -> F32: x * 2", "(x * 2 : F32)"],
  ["def f(x: Nat, y: Nat) -> Bool: x < y", "(x < y : Nat)"],
  ["def f(x: U32) -> U32: x << 2n", "(x << 2n : U32)"],
  ["def f(x: U32) -> F32:\n  +x = U32.to_f32(x)\n  x * x", "(x * x : F32)"],
  ["def f(x: F32, y: F32) -> F32: F32.abs(F32.abs(x) - F32.abs(y))", "(F32.abs(x) - F32.abs(y) : F32)"],
  ["type V is Data:\n  V{x: F32, y: F32}\ndef f(v: V) -> F32:\n  match v:\n    case V{a, b}: a + b", "(a + b : F32)"],
  ["def f(x: U32) -> F32 -> F32 -> F32: x => y => x + y", "(x + y : T)"],
])("an operator without a type is given that of its operands: %s", ([text, example]) => {
  const files = { "main.bend": `import Base\n${text}\n` };
  expect(diagnose(check(files))[0].hint).toContain(example);
  expect(expectFixesToWork(files) === undefined).toBe(example.endsWith("T)"));
});
