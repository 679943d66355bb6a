# What it means to sort, and that `sort` does: its result ascends, and holds each number as often as its input.
import Base
import ./sort.bend as S

def AtMost(a: Nat, b: Nat) -> Data:
  {True{} == Nat.is_le(a, b) : Bool}

# Each number is at least the one before it, and the first is at least `low`.
def Ascending(low: Nat, xs: +List<Nat>) -> Type:
  match xs:
    case []: Unit
    case +x <> rest: AtMost(low, x) & Ascending(x, rest)

def tally(counts: Bool, total: Nat) -> Nat:
  match counts:
    case True{}: 1n+total
    case False{}: total

# How often `k` occurs in a list.
def count(+k: Nat, xs: +List<Nat>) -> Nat:
  match xs:
    case []: 0n
    case x <> rest: tally(Nat.is_eq(k, x), count(k, rest))

def zero_is_least(n: Nat) -> AtMost(0n, n):
  match n:
    case 0n: {==}
    case 1n+p: {==}

# Of two numbers, one is at most the other.
def otherwise(a: Nat, b: Nat, above: {False{} == Nat.is_le(a, b) : Bool}) -> AtMost(b, a):
  match a b:
    case 0n 0n: {==}
    case 0n 1n+q: Equal.sym(Bool, False{}, True{}, above)
    case 1n+p 0n: {==}
    case 1n+p 1n+q: otherwise(p, q, above)

# Bend matches only variables, so the outcome of the comparison comes as one, with the proof that it is the outcome.
def place_ascends(
  -low: Nat,
  x: Nat,
  y: Nat,
  -rest: +List<Nat>,
  fits: Bool,
  outcome: {fits == Nat.is_le(x, y) : Bool},
  above_low: AtMost(low, x),
  ascending: Ascending(low, y <> rest),
  further: AtMost(y, x) -> Ascending(y, rest) -> Ascending(y, S.insert(x, rest)),
) -> Ascending(low, S.place(x, y, rest, _ => S.insert(x, rest), fits)):
  match fits ascending:
    case True{}, (first, others): (above_low, outcome, others)
    case False{}, (first, others): (first, further(otherwise(x, y, outcome), others))

def insert_ascends(xs: +List<Nat>, -low: Nat, +x: Nat, above_low: AtMost(low, x), ascending: Ascending(low, xs))
    -> Ascending(low, S.insert(x, xs)):
  match xs:
    case []: (above_low, Unit{})
    case +y <> rest:
      place_ascends(low, x, y, rest, Nat.is_le(x, y), {==}, above_low, ascending, above => others =>
        insert_ascends(rest, y, x, above, others)
      )

def sort_ascends(xs: +List<Nat>) -> Ascending(0n, S.sort(xs)):
  match xs:
    case []: Unit{}
    case +x <> +rest: insert_ascends(S.sort(rest), 0n, x, zero_is_least(x), sort_ascends(rest))

def tallies_commute(a: Bool, b: Bool, -n: Nat) -> {tally(a, tally(b, n)) == tally(b, tally(a, n)) : Nat}:
  match a b:
    case True{} True{}: {==}
    case True{} False{}: {==}
    case False{} _: {==}

def place_counts(
  +k: Nat,
  x: Nat,
  y: Nat,
  -rest: +List<Nat>,
  fits: Bool,
  further: {count(k, x <> rest) == count(k, S.insert(x, rest)) : Nat},
) -> {count(k, x <> y <> rest) == count(k, S.place(x, y, rest, _ => S.insert(x, rest), fits)) : Nat}:
  match fits:
    case True{}: {==}
    case False{}:
      %further : {count(k, x <> y <> rest) == tally(Nat.is_eq(k, y), _) : Nat}
      tallies_commute(Nat.is_eq(k, x), Nat.is_eq(k, y), count(k, rest))

def insert_counts(+k: Nat, +x: Nat, xs: +List<Nat>) -> {count(k, x <> xs) == count(k, S.insert(x, xs)) : Nat}:
  match xs:
    case []: {==}
    case +y <> rest: place_counts(k, x, y, rest, Nat.is_le(x, y), insert_counts(k, x, rest))

def sort_keeps_counts(+k: Nat, xs: +List<Nat>) -> {count(k, xs) == count(k, S.sort(xs)) : Nat}:
  match xs:
    case []: {==}
    case +x <> +rest:
      %insert_counts(k, x, S.sort(rest)) : {count(k, x <> rest) == _ : Nat}
      %sort_keeps_counts(k, rest) : {count(k, x <> rest) == tally(Nat.is_eq(k, x), _) : Nat}
      {==}
