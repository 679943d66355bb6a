// How a published library declares and names things.

import { habit } from "./habit.js";

habit(
  "a datatype, then the def that gives the type of its field",
  `
type Stack<-depth: Nat> is Data:
  Stack{top: U32, below: Rest(depth)}
def Rest(depth: Nat) -> Data:
  match depth:
    case 0n: Unit
    case 1n+p: Stack<p>
def two() -> Stack<1n>:
  Stack{1, Stack{2, Unit{}}}`,
  ["-> Stack<1n>", "-> Stack<2n>"],
);

habit(
  "a def that gives a type, then the datatype that it names",
  `
def Rest(depth: Nat) -> Data:
  match depth:
    case 0n: Unit
    case 1n+p: Stack<p>
type Stack<-depth: Nat> is Data:
  Stack{top: U32, below: Rest(depth)}
def below(-depth: Nat, stack: Stack<1n+depth>) -> Stack<depth>:
  Stack{_, rest} = stack
  rest`,
  ["-> Stack<depth>", "-> Stack<1n+depth>"],
);

habit(
  "a module's constructor `Empty` and def `LT` leave Base's type and constructor alone",
  `
import ./order.bend as Order
def none() -> Order.Bag:
  Order.Empty{}
def below() -> Order.LT(1n, 2n):
  {==}
def least() -> Cmp:
  LT{}
def never(absurd: Empty) -> Order.Bag:
  Order.refute(absurd)`,
  ["LT(1n, 2n)", "LT(2n, 2n)"],
  {
    "order.bend": `import Base
type Bag is Data:
  Empty{}
  Bag{count: Nat}
def LT(a: Nat, b: Nat) -> Data:
  {Nat.cmp(a, b) == LT{} : Cmp}
def refute(absurd: Empty) -> Bag:
  match absurd:
def is_empty(bag: Bag) -> Bool:
  match bag:
    case Empty{}: True{}
    case Bag{_}: False{}
`,
  },
);

habit(
  "a parameter hides a def of its file",
  `
def rank() -> Nat:
  4n
def next(rank: Nat) -> Nat:
  1n+rank
def hidden() -> {next(0n) == 1n : Nat}:
  {==}`,
  ["== 1n", "== 5n"],
);

habit(
  "a field is named after a parameter of its type, or after the def that its type calls",
  `
def fits(size: Nat) -> Data:
  {Nat.is_le(size, 8n) == True{} : Bool}
type Slot<-size: Nat> is Data:
  Slot{fits: fits(size), size: Nat, same: {size == 3n : Nat}}
def slot() -> Slot<8n>:
  Slot{{==}, 3n, {==}}`,
  ["Slot<8n>", "Slot<9n>"],
);

habit(
  "dotted names extend a def or a type, and are reached through an alias",
  `
import ./lib/span.bend as S
def widened() -> {S.Span.width(S.Span{2n, 5n}) == S.Span.width.of(2n, 5n) : Nat}:
  {==}`,
  ["of(2n, 5n)", "of(2n, 6n)"],
  {
    "lib/span.bend": `import Base
type Span is Data:
  Span{from: Nat, to: Nat}
def Span.width.of(from: Nat, to: Nat) -> Nat:
  Nat.sub(to, from)
def Span.width(span: Span) -> Nat:
  Span{from, to} = span
  Span.width.of(from, to)
`,
  },
);

habit(
  "a datatype has only erased fields, and is copied freely",
  `
type Within<-index: Nat, -size: Nat> is Data:
  Within{-gap: Nat, -sum: {1n+Nat.add(gap, index) == size : Nat}}
def both(-i: Nat, -n: Nat, +proof: Within<i, n>) -> Within<i, n> & Within<i, n>:
  (proof, proof)
def grown(-i: Nat, -n: Nat, proof: Within<i, n>) -> Within<i, 1n+n>:
  Within{gap, sum} = proof
  Within{1n+gap, Equal.cong(Nat, Nat, x => 1n+x, 1n+Nat.add(gap, i), n, sum)}`,
  ["Within{1n+gap,", "Within{gap,"],
);

habit(
  "a signature has fourteen parameters over several lines",
  `
def chain(
  -A: Data, -a: A, -b: A, -c: A, -d: A, -e: A,
  +ab: {a == b : A}, +bc: {b == c : A}, cd: {c == d : A}, de: {d == e : A},
  -unused: Nat, +count: Nat, flag: Bool, -B: Type
) ->
  {a == e : A}:
  Equal.trans(A, a, c, e, Equal.trans(A, a, b, c, ab, bc), Equal.trans(A, c, d, e, cd, de))`,
  ["cd, de))", "de, cd))"],
);

habit(
  "a law is stated in one file and proved in another",
  `
import ./claims.bend as Claims
def Claims.or_true(b):
  match b:
    case False{}: {==}
    case True{}: {==}
def used() -> {Bool.or(False{}, True{}) == True{} : Bool}:
  Claims.or_true(False{})`,
  ["or_true(False{})", "or_true(0n)"],
  { "claims.bend": "import Base\nlaw or_true:\n  for b: Bool\n  {Bool.or(b, True{}) == True{} : Bool}\n" },
);

habit(
  "a template law is proved once, and used at a function",
  `
def mapped(~f: Nat -> Nat, items: +List<Nat>) -> +List<Nat>:
  match items:
    case Nil{}: Nil{}
    case head <> tail: f(head) <> mapped(~f, tail)
law keeps_length:
  for ~f: Nat -> Nat
  for items: +List<Nat>
  {List.length(&2, Nat, items) == List.length(&2, Nat, mapped(~f, items)) : Nat}
def keeps_length(f, items):
  match items:
    case Nil{}: {==}
    case _ <> tail:
      %keeps_length(~f, tail) : {1n+List.length(&2, Nat, tail) == 1n+_ : Nat}
      {==}
def doubled(items: +List<Nat>) -> {List.length(&2, Nat, items) == List.length(&2, Nat, mapped(~Nat.double, items)) : Nat}:
  keeps_length(~Nat.double, items)`,
  ["f(head) <> mapped", "mapped"],
);

habit(
  "type arguments hold `<>`, `{==}`, braces and lambdas, and close with `>>`",
  `
type Tag<-dims: +List<Nat>, -same: {0n == 0n : Nat}, -flag: Maybe<Bool>, -f: Nat -> Nat, -A: Data> is Data:
  Tag{}
def tag(-n: Nat) -> Maybe<Tag<n <> 2n <> Nil{}, {==}, Some{True{}}, x => 1n+x, List<&2, Nat>>>:
  Some{{Tag{} : Tag<n <> 2n <> Nil{}, {==}, Some{True{}}, y => Succ{y}, +List<Nat>>}}`,
  ["Succ{y}", "y"],
);

habit(
  "function types bind plain, reusable and erased variables",
  `
def apply(step: @-A: Data -> @+x: A -> @n: Nat -> {n == n : Nat} & A) -> {2n == 2n : Nat} & Bool:
  step(Bool, True{}, 2n)
def keep(-A: Data, +x: A, n: Nat) -> {n == n : Nat} & A:
  ({==}, x)
def applied() -> {2n == 2n : Nat} & Bool:
  apply(keep)`,
  ["keep(-A: Data, +x", "keep(-A: Data, x"],
);
