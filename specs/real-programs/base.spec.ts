// The equations of Base that a published library's proofs rely on, with variables for arguments.

import { habit } from "./habit.js";

habit(
  "an array is a tree, whose size is measured down the left spine",
  `
def made(-x: U32, -d: Nat) -> {Array.new(U32, 1n+d, x) == ANode{Array.new(U32, d, x), Array.new(U32, d, x)} : Array<U32>}:
  {==}
def sized(-l: Array<U32>, -r: Array<U32>) ->
  {Array.size(U32, ANode{l, r}) == Array.size.node(U32, r, Array.size(U32, l)) : Array<U32> & U32}:
  {==}
def doubled(-l: Array<U32>, -r: Array<U32>, -n: U32) ->
  {Array.size.node(U32, r, (l, n)) == (ANode{l, r}, U32.shl(n)) : Array<U32> & U32}:
  {==}`,
  ["r, Array.size(U32, l))", "l, Array.size(U32, r))"],
);

habit(
  "a read masks its index, halves the size, and rebuilds through `swap.lo` and `swap.hi`",
  `
def Read() -> Type:
  Array<U32> & U32
def starts(-a: Array<U32>, -i: U32) -> {Array.get(U32, a, i) == Array.get.at(U32, i, Array.size(U32, a)) : Read()}:
  {==}
def masks(-a: Array<U32>, -i: U32, -n: U32) -> {Array.get.at(U32, i, (a, n)) ==
  Array.get.go(U32, a, n, U32.and(i, U32.sub(n, 1)), U32.is_lt(U32.and(i, U32.sub(n, 1)), U32.shr(n))) : Read()}:
  {==}
def low(-l: Array<U32>, -r: Array<U32>, -n: U32, -i: U32) -> {Array.get.go(U32, ANode{l, r}, n, i, True{}) ==
  Array.swap.lo(U32, r, Array.get.go(U32, l, U32.shr(n), i, U32.is_lt(i, U32.shr(U32.shr(n))))) : Read()}:
  {==}
def high(-l: Array<U32>, -r: Array<U32>, -n: U32, -i: U32) -> {Array.get.go(U32, ANode{l, r}, n, i, False{}) ==
  Array.swap.hi(U32, l, Array.get.go(U32, r, U32.shr(n), U32.sub(i, U32.shr(n)),
    U32.is_lt(U32.sub(i, U32.shr(n)), U32.shr(U32.shr(n))))) : Read()}:
  {==}`,
  ["Array.swap.hi", "Array.swap.lo"],
);

habit(
  "a write is a swap that drops the old value",
  `
def written(-a: Array<U32>, -i: U32, -v: U32) ->
  {Array.set(U32, a, i, v) == Array.set.fin(U32, Array.swap.at(U32, i, v, Array.size(U32, a))) : Array<U32>}:
  {==}
def leaf(-x: U32, -n: U32, -i: U32, -v: U32, -low: Bool) ->
  {Array.swap.go(U32, ALeaf{x}, n, i, v, low) == (ALeaf{v}, x) : Array<U32> & U32}:
  {==}
def wraps(-x: U32, -v: U32) -> {Array.set(U32, Array.new(U32, 1n, x), 3, v) == ANode{ALeaf{x}, ALeaf{v}} : Array<U32>}:
  {==}`,
  ["(ALeaf{v}, x)", "(ALeaf{x}, v)"],
);

habit(
  "a proof matches on an array",
  `
def clones(a: Array<U32>) -> {(a, a) == Array.clone(U32, a) : Array<U32> & Array<U32>}:
  match a:
    case ALeaf{x}: {==}
    case ANode{l, r}:
      -pair : Array<U32> & Array<U32> = (ANode{l, r}, ANode{l, r})
      %clones(l) : {pair == Array.clone.node(U32, _, Array.clone(U32, r)) : Array<U32> & Array<U32>}
      %clones(r) : {pair == Array.clone.node(U32, (l, l), _) : Array<U32> & Array<U32>}
      {==}`,
  ["(l, l), _)", "(r, r), _)"],
);

habit(
  "sums and products recurse on the left, and comparisons go through `cmp`",
  `
def sum(-a: Nat, -b: Nat) -> {Nat.add(1n+a, b) == 1n+Nat.add(a, b) : Nat}:
  {==}
def product(-a: Nat, -b: Nat) -> {Nat.mul(1n+a, b) == Nat.add(b, Nat.mul(a, b)) : Nat}:
  {==}
def difference(-a: Nat, -b: Nat) -> {Nat.sub(1n+a, 1n+b) == Nat.sub(a, b) : Nat}:
  {==}
def less(-a: Nat, -b: Nat, fact: {Nat.is_lt(1n+a, 1n+b) == True{} : Bool}) -> {Cmp.is_lt(Nat.cmp(a, b)) == True{} : Bool}:
  fact
def at_most(-a: Nat, -b: Nat, fact: {Nat.is_le(a, b) == Nat.is_eq(a, b) : Bool}) ->
  {Nat.is_le(2n+a, 2n+b) == Nat.is_eq(1n+a, 1n+b) : Bool}:
  fact`,
  ["Nat.add(b, Nat.mul(a, b))", "Nat.add(Nat.mul(a, b), b)"],
);

habit(
  "division is the counting loop of four arguments",
  `
def quotient(-a: Nat, -b: Nat) -> {Nat.div(a, 1n+b) == Pair.fst(Nat, Nat, Nat.divmod.go(a, b, 0n, 0n)) : Nat}:
  {==}
def remainder(-a: Nat, -b: Nat) -> {Nat.mod(a, 1n+b) == Pair.snd(Nat, Nat, Nat.divmod(a, 1n+b)) : Nat}:
  {==}
def counts(-a: Nat, -gap: Nat, -q: Nat, -r: Nat) ->
  {Nat.divmod.go(1n+a, 1n+gap, q, r) == Nat.divmod.go(a, gap, q, 1n+r) : Nat & Nat}:
  {==}
def carries(-a: Nat, -q: Nat, -r: Nat) -> {Nat.divmod.go(1n+a, 0n, q, r) == Nat.divmod.go(a, r, 1n+q, 0n) : Nat & Nat}:
  {==}`,
  ["a, r, 1n+q", "a, r, q"],
);

habit(
  "proofs about words go by induction on the width",
  `
def zero(n: Nat) -> {0n == Word.to_nat(n, Word.zero(n)) : Nat}:
  match n:
    case 0n: {==}
    case 1n+p:
      %zero(p) : {0n == Nat.double(_) : Nat}
      {==}
def same(n: Nat, w: Word(n)) -> {EQ{} == Word.cmp(n, w, w) : Cmp}:
  match n w:
    case 0n _: {==}
    case 1n+p WCon{False{}, rest}:
      %same(p, rest) : {EQ{} == Word.cmp.fin(False{}, False{}, _) : Cmp}
      {==}
    case 1n+p WCon{True{}, rest}:
      %same(p, rest) : {EQ{} == Word.cmp.fin(True{}, True{}, _) : Cmp}
      {==}
def masked(n: Nat, w: Word(n)) -> {Word.zero(n) == Word.and(n, Word.zero(n), w) : Word(n)}:
  match n w:
    case 0n _: {==}
    case 1n+p WCon{_, rest}:
      %masked(p, rest) : {WCon{False{}, Word.zero(p)} == WCon{False{}, _} : Word(1n+p)}
      {==}`,
  ["{EQ{} == Word.cmp(n", "{LT{} == Word.cmp(n"],
);

habit(
  "subtraction is `adc` with both flags true",
  `
def subtracts(-n: Nat, -a: Word(n), -b: Word(n)) -> {Word.sub(n, a, b) == Word.adc(n, a, b, True{}, True{}) : Word(n)}:
  {==}
def column(-p: Nat, -x: Bool, -y: Bool, -c: Bool, -a: Word(p), -b: Word(p)) ->
  {Word.adc(1n+p, WCon{x, a}, WCon{y, b}, True{}, c) ==
    Word.adc.con(p, a, b, True{}, Bool.full_add(x, Bool.not(y), c)) : Word(1n+p)}:
  {==}
def adder(-y: Bool, -c: Bool) -> {Bool.full_add(False{}, y, c) == (Bool.xor(y, c), Bool.and(y, c)) : Bool & Bool}:
  {==}`,
  ["b, True{}, True{})", "b, True{}, False{})"],
);

habit(
  "a `U32` opens round a symbolic word, and a literal is its 32 bits",
  `
def opened(-w: Word(32n)) -> {U32.to_nat(U32.inc(U32{w})) == Word.to_nat(32n, Word.inc(32n, w)) : Nat}:
  {==}
def compared(-v: Word(32n), -w: Word(32n)) -> {U32.is_le(U32{v}, U32{w}) == Cmp.is_le(Word.cmp(32n, v, w)) : Bool}:
  {==}
def less_one(-w: Word(32n)) -> {U32.sub(U32{w}, 1) == U32{Word.sub(32n, w, WCon{True{}, Word.zero(31n)})} : U32}:
  {==}
def bits() -> {5 == U32{WCon{True{}, WCon{False{}, WCon{True{}, Word.zero(29n)}}}} : U32}:
  {==}
def counted(-n: Nat) -> {U32.from_nat(1n+n) == U32.inc(U32.from_nat(n)) : U32}:
  {==}`,
  ["{5 ==", "{6 =="],
);

habit(
  "`and` reduces on its first argument alone",
  `
def known(-b: Bool) -> {(Bool.and(True{}, b), Bool.and(False{}, b)) == (b, False{}) : Bool & Bool}:
  {==}`,
  ["and(True{}, b)", "and(b, True{})"],
);

habit(
  "`drop` inspects the list before the count",
  `
def dropped(items: +List<Nat>) -> {List.drop(&2, Nat, items, 0n) == items : +List<Nat>}:
  match items:
    case Nil{}: {==}
    case _ <> _: {==}`,
  ["match items:\n    case Nil{}: {==}\n    case _ <> _: {==}", "{==}"],
);

habit(
  "floats appear in proofs as operations that never compute",
  `
def step(w: F32, g: F32) -> F32:
  F32.sub(w, F32.mul(g, F32.add(0.0, 0.0)))
def meaning(-w: F32, -g: F32) -> {step(w, g) == F32.sub(w, F32.mul(g, F32.add(0.0, 0.0))) : F32}:
  {==}`,
  ["F32.add(0.0, 0.0))) :", "0.0)) :"],
);
