# Natural numbers. Proofs see unary definitions; compiled code uses machine arithmetic.

# Twice `a`.
def Nat.double(a: Nat) -> Nat:
  match a:
    case 0n: 0n
    case 1n+x: 2n+Nat.double(x)

# The sum, by recursion on `a`: `Nat.add(0n, b)` reduces, and `Nat.add(a, 0n)` is stuck.
def Nat.add(a: Nat, b: Nat) -> Nat:
  match a:
    case 0n: b
    case 1n+x: 1n+Nat.add(x, b)

# The difference, or `0n` when `b` is the larger.
def Nat.sub(a: Nat, b: Nat) -> Nat:
  match a b:
    case 0n _: 0n
    case 1n+x 0n: 1n+x
    case 1n+x 1n+y: Nat.sub(x, y)

# The product, by recursion on `a`.
def Nat.mul(a: Nat, +b: Nat) -> Nat:
  match a:
    case 0n: 0n
    case 1n+x: Nat.add(b, Nat.mul(x, b))

# `base` multiplied by itself `exponent` times. Anything to the power `0n` is `1n`.
def Nat.pow(+base: Nat, exponent: Nat) -> Nat:
  match exponent:
    case 0n: 1n
    case 1n+y: Nat.mul(base, Nat.pow(base, y))

# The smaller of two numbers.
def Nat.min(+a: Nat, +b: Nat) -> Nat:
  match a b:
    case 0n _: 0n
    case 1n+x 0n: 0n
    case 1n+x 1n+y: 1n+Nat.min(x, y)

# The larger of two numbers.
def Nat.max(+a: Nat, +b: Nat) -> Nat:
  match a b:
    case 0n _: b
    case 1n+x 0n: 1n+x
    case 1n+x 1n+y: 1n+Nat.max(x, y)

# Compares two numbers. It inspects both, even when `a` is `0n`.
def Nat.cmp(a: Nat, b: Nat) -> Cmp:
  match a b:
    case 0n 0n: EQ{}
    case 0n 1n+y: LT{}
    case 1n+x 0n: GT{}
    case 1n+x 1n+y: Nat.cmp(x, y)

# Whether `a` equals `b`.
def Nat.is_eq(a: Nat, b: Nat) -> Bool:
  Cmp.is_eq(Nat.cmp(a, b))

# Whether `a` is less than `b`.
def Nat.is_lt(a: Nat, b: Nat) -> Bool:
  Cmp.is_lt(Nat.cmp(a, b))

# Whether `a` is at most `b`.
def Nat.is_le(a: Nat, b: Nat) -> Bool:
  Cmp.is_le(Nat.cmp(a, b))

# Whether `a` is greater than `b`.
def Nat.is_gt(a: Nat, b: Nat) -> Bool:
  Cmp.is_gt(Nat.cmp(a, b))

# Whether `a` is at least `b`.
def Nat.is_ge(a: Nat, b: Nat) -> Bool:
  Cmp.is_ge(Nat.cmp(a, b))

# Whether `a` differs from `b`.
def Nat.is_ne(a: Nat, b: Nat) -> Bool:
  Bool.not(Cmp.is_eq(Nat.cmp(a, b)))

# Counts `a` down into a quotient and a remainder. `gap + rem + 1` is always the divisor.
def Nat.divmod.go(a: Nat, gap: Nat, quo: Nat, rem: Nat) -> Nat & Nat:
  match a gap:
    case 0n _: (quo, rem)
    case 1n+x 0n: Nat.divmod.go(x, rem, 1n+quo, 0n)
    case 1n+x 1n+less: Nat.divmod.go(x, less, quo, 1n+rem)

# The quotient and the remainder. Dividing by `0n` gives `(0n, a)`.
def Nat.divmod(a: Nat, b: Nat) -> Nat & Nat:
  match b:
    case 0n: (0n, a)
    case 1n+y: Nat.divmod.go(a, y, 0n, 0n)

# The quotient, rounded down. Dividing by `0n` gives `0n`.
def Nat.div(a: Nat, b: Nat) -> Nat:
  Pair.fst(Nat, Nat, Nat.divmod(a, b))

# The remainder. Dividing by `0n` leaves `a`.
def Nat.mod(a: Nat, b: Nat) -> Nat:
  Pair.snd(Nat, Nat, Nat.divmod(a, b))

# Every number is at least itself.
def Nat.ge_refl(a: Nat) -> {Nat.is_ge(a, a) == True{} : Bool}:
  match a:
    case 0n: {==}
    case 1n+x: Nat.ge_refl(x)

# A maximum is at least its first argument.
def Nat.max_ge_l(+a: Nat, +b: Nat) -> {Nat.is_ge(Nat.max(a, b), a) == True{} : Bool}:
  match a b:
    case 0n 0n: {==}
    case 0n 1n+y: {==}
    case 1n+x 0n: Nat.ge_refl(x)
    case 1n+x 1n+y: Nat.max_ge_l(x, y)

# A maximum is at least its second argument.
def Nat.max_ge_r(+a: Nat, +b: Nat) -> {Nat.is_ge(Nat.max(a, b), b) == True{} : Bool}:
  match a b:
    case 0n _: Nat.ge_refl(b)
    case 1n+x 0n: {==}
    case 1n+x 1n+y: Nat.max_ge_r(x, y)
