# Pairs, equality, truth values and the outcomes of comparisons.

# The first component of a pair.
def Pair.fst(-A: Type, -B: Type, pair: A & B) -> A:
  (x, _) = pair
  x

# The second component of a pair.
def Pair.snd(-A: Type, -B: Type, pair: A & B) -> B:
  (_, y) = pair
  y

# Anything follows from a contradiction.
def Empty.absurd(-A: Type, contradiction: Empty) -> A:
  match contradiction:

# Equal arguments give equal results.
def Equal.cong(-A: Type, -B: Type, -f: A -> B, -x: A, -y: A, same: {x == y : A}) -> {f(x) == f(y) : B}:
  %same : {f(x) == f(_) : B}
  {==}

# An equation holds both ways round.
def Equal.sym(-A: Type, -x: A, -y: A, same: {x == y : A}) -> {y == x : A}:
  %same : {_ == x : A}
  {==}

# Chains two equations.
def Equal.trans(-A: Type, -x: A, -y: A, -z: A, first: {x == y : A}, second: {y == z : A}) -> {x == z : A}:
  %second : {x == _ : A}
  first

# The opposite truth value.
def Bool.not(a: Bool) -> Bool:
  match a:
    case False{}: True{}
    case True{}: False{}

# Whether both hold, written `a && b`. Both sides are evaluated.
def Bool.and(a: Bool, b: Bool) -> Bool:
  match a:
    case False{}: False{}
    case True{}: b

# Whether either holds, written `a || b`. Both sides are evaluated.
def Bool.or(a: Bool, b: Bool) -> Bool:
  match a:
    case False{}: b
    case True{}: True{}

# Whether exactly one holds.
def Bool.xor(a: Bool, b: Bool) -> Bool:
  match a:
    case False{}: b
    case True{}: Bool.not(b)

# Compares truth values, with `False` first.
def Bool.cmp(a: Bool, b: Bool) -> Cmp:
  match a b:
    case False{} False{}: EQ{}
    case False{} True{}: LT{}
    case True{} False{}: GT{}
    case True{} True{}: EQ{}

# Adds three bits, and gives the sum bit and the carry.
def Bool.full_add(a: Bool, +b: Bool, +c: Bool) -> Bool & Bool:
  match a:
    case False{}: (Bool.xor(b, c), Bool.and(b, c))
    case True{}: (Bool.not(Bool.xor(b, c)), Bool.or(b, c))

# `yes` if the condition holds, and otherwise `no`. Both are evaluated: only a `match` delays work.
def Bool.pick(-A: Type, condition: Bool, yes: A, no: A) -> A:
  match condition:
    case False{}: no
    case True{}: yes

# 1 for `True` and 0 for `False`.
def Bool.to_u32(a: Bool) -> U32:
  match a:
    case False{}: 0
    case True{}: 1

# Whether the outcome is `LT`.
def Cmp.is_lt(order: Cmp) -> Bool:
  match order:
    case LT{}: True{}
    case _: False{}

# Whether the outcome is `EQ`.
def Cmp.is_eq(order: Cmp) -> Bool:
  match order:
    case EQ{}: True{}
    case _: False{}

# Whether the outcome is `GT`.
def Cmp.is_gt(order: Cmp) -> Bool:
  match order:
    case GT{}: True{}
    case _: False{}

# Whether the outcome is `LT` or `EQ`.
def Cmp.is_le(order: Cmp) -> Bool:
  match order:
    case GT{}: False{}
    case _: True{}

# Whether the outcome is `GT` or `EQ`.
def Cmp.is_ge(order: Cmp) -> Bool:
  match order:
    case LT{}: False{}
    case _: True{}
