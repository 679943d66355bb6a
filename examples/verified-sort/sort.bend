# Insertion sort. proof.bend proves it right.
import Base

# Puts `x` before `y` if it `fits` there. The search goes on in a function, so that it happens only if it is needed.
def place(x: Nat, y: Nat, rest: +List<Nat>, further: Unit -> +List<Nat>, fits: Bool) -> +List<Nat>:
  match fits:
    case True{}: x <> y <> rest
    case False{}: y <> further(Unit{})

# Adds a number to a list that ascends.
def insert(+x: Nat, xs: +List<Nat>) -> +List<Nat>:
  match xs:
    case []: [x]
    case +y <> +rest: place(x, y, rest, _ => insert(x, rest), Nat.is_le(x, y))

# The same numbers, from least to greatest.
def sort(xs: +List<Nat>) -> +List<Nat>:
  match xs:
    case []: []
    case x <> rest: insert(x, sort(rest))
