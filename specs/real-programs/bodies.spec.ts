// How a published library matches, binds and rewrites.

import { habit } from "./habit.js";

const level = (name, indent) => `${indent}match ${name}:\n${indent}  case False{}: 0n\n${indent}  case True{}:\n`;

habit(
  "a match on three values ends in a catch-all row",
  `
def all_equal(a: Nat, b: Nat, c: Nat) -> Bool:
  match a b c:
    case 0n 0n 0n: True{}
    case 1n+x 1n+y 1n+z: all_equal(x, y, z)
    case _ _ _: False{}
def computed() -> {(all_equal(3n, 3n, 3n), all_equal(3n, 2n, 3n)) == (True{}, False{}) : Bool & Bool}:
  {==}`,
  ["    case _ _ _: False{}\n", ""],
);

habit(
  "a match with no cases is followed by the next case of the match round it",
  `
def Positive(n: Nat) -> Data:
  match n:
    case 0n: Empty
    case 1n+_: Unit
def previous(n: Nat, positive: Positive(n)) -> Nat:
  match n:
    case 0n:
      match positive:
    case 1n+p: p`,
  ["case 0n: Empty", "case 0n: Unit"],
);

habit(
  "destructuring lets nest, mark their variables, and are followed by a match",
  `
type Job is Data:
  Job{size: Nat, urgent: Bool}
def cost(work: (Job & Nat) & Bool) -> Nat:
  ((Job{+size, urgent}, +extra), _) = work
  match urgent:
    case True{}: Nat.mul(size, size)
    case False{}: Nat.add(extra, extra)`,
  ["+size", "size"],
);

habit(
  "`1n++p` and `2n+p` are patterns",
  `
def triangle(n: Nat) -> Nat:
  match n:
    case 0n: 0n
    case 1n++p: Nat.add(1n+p, triangle(p))
def half(n: Nat) -> Nat:
  match n:
    case 2n+p: 1n+half(p)
    case _: 0n
def computed() -> {half(triangle(5n)) == 7n : Nat}:
  {==}`,
  ["1n++p", "1n+p"],
);

habit(
  "lets are reusable, annotated and parallel",
  `
def mix(a: Nat, b: Nat) -> Nat:
  +sum = Nat.add(a, b)
  +one : Nat = 1n
  left +right = Nat.double(sum) Nat.add(sum, one)
  Nat.add(left, Nat.mul(right, right))
def computed() -> {mix(1n, 1n) == 13n : Nat}:
  {==}`,
  ["left +right", "left right"],
);

habit(
  "a rewrite goes through `Equal.sym`, with several `_` in its motive",
  `
def squares(-a: Nat, -b: Nat, same: {a == b : Nat}) -> {Nat.mul(a, a) == Nat.mul(b, b) : Nat}:
  %Equal.sym(Nat, a, b, same) : {Nat.mul(_, _) == Nat.mul(b, b) : Nat}
  {==}`,
  ["mul(_, _)", "mul(_, a)"],
);

habit(
  "a rewrite names its equation",
  `
def twice_flipped(-a: Nat, -b: Nat, same: {a == b : Nat}) ->
  {Equal.sym(Nat, b, a, Equal.sym(Nat, a, b, same)) == same : {a == b : Nat}}:
  %h@same : {Equal.sym(Nat, _, a, Equal.sym(Nat, a, _, h)) == h : {a == _ : Nat}}
  {==}`,
  ["== h :", "== same :"],
);

habit(
  "an equation relates two types at `Data`, and the motive is `_` alone",
  `
def cast(-A: Data, -B: Data, same: {A == B : Data}, value: A) -> B:
  %same : _
  value
def widths() -> {Word(1n) == Word.Con<0n> : Data}:
  {==}`,
  ["{A == B : Data}", "{B == A : Data}"],
);

habit(
  "`1n+_` is the inside of a motive",
  `
def grow(-a: Nat, -b: Nat, same: {a == b : Nat}, word: Word(1n+a)) -> Word(1n+b):
  %same : Word(1n+_)
  word
def through(-a: Nat, -b: Nat, same: {a == b : Nat}) -> {1n+a == 1n+b : Nat}:
  %same : {1n+a == 1n+_ : Nat}
  {==}`,
  ["Word(1n+_)", "Word(_)"],
);

habit(
  "a rewrite over several lines is an argument of a call and of a constructor",
  `
type Both<-a: Nat, -b: Nat> is Data:
  Both{forth: {1n+a == 1n+b : Nat}, back: {b == a : Nat}, size: Nat}
def both(-a: Nat, -b: Nat, +same: {a == b : Nat}) -> Both<a, b>:
  Both{
    %same : {1n+a == 1n+_ : Nat}
    {==},
    Equal.sym(Nat, a, b,
      %same :
        {a == _ : Nat}
      {==}),
    0n
  }`,
  ["{a == _ : Nat}", "{_ == a : Nat}"],
);

habit(
  "an annotated matcher opens an erased record inside an erased argument",
  `
type Bound<-n: Nat> is Data:
  Bound{-limit: Nat, -below: {Nat.is_le(n, limit) == True{} : Bool}}
def keep(-ghost: Nat, value: U32) -> U32:
  value
def use(-n: Nat, -bound: Bound<n>, value: U32) -> U32:
  keep({\\{Bound: limit => below => limit} : Bound<n> -> Nat}(bound), value)`,
  ["keep(-ghost", "keep(ghost"],
);

habit(
  "an annotated matcher with a dependent type inspects a computed value",
  `
def decide(+n: Nat) -> {Nat.is_eq(n, 0n) == True{} : Bool} | {Nat.is_eq(n, 0n) == False{} : Bool}:
  {\\{True: Inl{{==}}; False: Inr{{==}}} : @b: Bool -> {b == True{} : Bool} | {b == False{} : Bool}}(Nat.is_eq(n, 0n))`,
  ["True: Inl", "True: Inr"],
);

habit(
  "a loop passes its recursive call, under a lambda, to another def",
  `
def step(done: Bool, total: Nat, again: Nat -> Nat) -> Nat:
  match done:
    case True{}: total
    case False{}: again(Nat.double(total))
def grow(fuel: Nat, +total: Nat) -> Nat:
  match fuel:
    case 0n: total
    case 1n+left: step(Nat.is_ge(total, 100n), total, next => grow(left, next))
def computed() -> {grow(1048576n, 1n) == 128n : Nat}:
  {==}`,
  ["grow(left, next)", "grow(next, next)"],
);

habit(
  "a def is passed unapplied",
  `
def doubled(-a: Nat, -b: Nat, same: {a == b : Nat}) -> {Nat.double(a) == Nat.double(b) : Nat}:
  Equal.cong(Nat, Nat, Nat.double, a, b, same)`,
  ["Nat, Nat.double, a", "Nat, x => x, a"],
);

habit(
  "a live proof travels in a record, and comes out to rewrite",
  `
type Sized<-n: Nat> is Data:
  Sized{items: +List<U32>, length: {n == List.length(&2, U32, items) : Nat}}
def push(-n: Nat, item: U32, sized: Sized<n>) -> Sized<1n+n>:
  Sized{items, length} = sized
  Sized{item <> items, %length : {1n+n == 1n+_ : Nat}; {==}}`,
  ["Sized{item <> items", "Sized{items"],
);

habit(
  "brackets nest 17 deep, matches 6 deep, and a line has over a thousand characters",
  `
def nested() -> {${"Nat.double(".repeat(17)}1n${")".repeat(17)} == 131072n : Nat}:
  {==}
def long() -> {${"1n <> ".repeat(180)}Nil{} == List.replicate(Nat, 180n, 1n) : +List<Nat>}:
  {==}
def deep(a: Bool, b: Bool, c: Bool, d: Bool, e: Bool, f: Bool) -> Nat:
${[..."abcdef"].map((name, depth) => level(name, " ".repeat(2 + 4 * depth))).join("")}${" ".repeat(26)}6n`,
  ["131072n", "131073n"],
);
