# Unsigned 32-bit integers. They are defined on words, so the checker computes with literals.

# Adds one, modulo 2^32.
def U32.inc(a: U32) -> U32:
  U32{x} = a
  U32{Word.inc(32n, x)}

# Flips every bit.
def U32.not(a: U32) -> U32:
  U32{x} = a
  U32{Word.not(32n, x)}

# Shifts up by one place.
def U32.shl(a: U32) -> U32:
  U32{x} = a
  U32{Word.shl(32n, x)}

# Shifts down by one place, with a zero at the top.
def U32.shr(a: U32) -> U32:
  U32{x} = a
  U32{Word.shr(32n, x)}

# The sum, modulo 2^32.
def U32.add(a: U32, b: U32) -> U32:
  U32{x} = a
  U32{y} = b
  U32{Word.add(32n, x, y)}

# The difference, modulo 2^32: `U32.sub(0, 1)` is 4294967295.
def U32.sub(a: U32, b: U32) -> U32:
  U32{x} = a
  U32{y} = b
  U32{Word.sub(32n, x, y)}

# The low 32 bits of the product.
def U32.mul(a: U32, b: U32) -> U32:
  U32{x} = a
  U32{y} = b
  U32{Word.mul(32n, x, y)}

# The bits that are set in both, written `(a .&. b : U32)`.
def U32.and(a: U32, b: U32) -> U32:
  U32{x} = a
  U32{y} = b
  U32{Word.and(32n, x, y)}

# The bits that are set in either, written `(a .|. b : U32)`.
def U32.or(a: U32, b: U32) -> U32:
  U32{x} = a
  U32{y} = b
  U32{Word.or(32n, x, y)}

# The bits that are set in exactly one, written `(a .^. b : U32)`.
def U32.xor(a: U32, b: U32) -> U32:
  U32{x} = a
  U32{y} = b
  U32{Word.xor(32n, x, y)}

# Shifts up by `count` places, written `(a << count : U32)`. From `32n` on, the result is 0.
def U32.shln(a: U32, count: Nat) -> U32:
  match count:
    case 0n: a
    case 1n+k: U32.shl(U32.shln(a, k))

# Shifts down by `count` places, written `(a >> count : U32)`. From `32n` on, the result is 0.
def U32.shrn(a: U32, count: Nat) -> U32:
  match count:
    case 0n: a
    case 1n+k: U32.shr(U32.shrn(a, k))

# The power, modulo 2^32. Anything to the power `0n` is 1.
def U32.pow(+base: U32, exponent: Nat) -> U32:
  match exponent:
    case 0n: 1
    case 1n+k: U32.mul(base, U32.pow(base, k))

# Compares two numbers, without a sign.
def U32.cmp(a: U32, b: U32) -> Cmp:
  U32{x} = a
  U32{y} = b
  Word.cmp(32n, x, y)

# Whether `a` equals `b`.
def U32.is_eq(a: U32, b: U32) -> Bool:
  Cmp.is_eq(U32.cmp(a, b))

# Whether `a` is less than `b`.
def U32.is_lt(a: U32, b: U32) -> Bool:
  Cmp.is_lt(U32.cmp(a, b))

# Whether `a` is at most `b`.
def U32.is_le(a: U32, b: U32) -> Bool:
  Cmp.is_le(U32.cmp(a, b))

# Whether `a` is greater than `b`.
def U32.is_gt(a: U32, b: U32) -> Bool:
  Cmp.is_gt(U32.cmp(a, b))

# Whether `a` is at least `b`.
def U32.is_ge(a: U32, b: U32) -> Bool:
  Cmp.is_ge(U32.cmp(a, b))

# Whether `a` differs from `b`.
def U32.is_ne(a: U32, b: U32) -> Bool:
  Bool.not(Cmp.is_eq(U32.cmp(a, b)))

# Whether `a` is 0.
def U32.is_zero(a: U32) -> Bool:
  U32.is_eq(a, 0)

# Whether the lowest bit is clear.
def U32.is_even(a: U32) -> Bool:
  U32.is_zero(U32.and(a, 1))

# The smaller of two numbers.
def U32.min(a: U32, b: U32) -> U32:
  U32{+x} = a
  U32{+y} = b
  Bool.pick(U32, U32.is_lt(a, b), a, b)

# The larger of two numbers.
def U32.max(a: U32, b: U32) -> U32:
  U32{+x} = a
  U32{+y} = b
  Bool.pick(U32, U32.is_lt(a, b), b, a)

# Raises `a` to at least `lo`, then lowers it to at most `hi`.
def U32.clamp(a: U32, lo: U32, hi: U32) -> U32:
  U32.min(U32.max(a, lo), hi)

# The same number as a `Nat`.
def U32.to_nat(a: U32) -> Nat:
  U32{x} = a
  Word.to_nat(32n, x)

# A `Nat`, modulo 2^32.
def U32.from_nat(n: Nat) -> U32:
  match n:
    case 0n: 0
    case 1n+k: U32.inc(U32.from_nat(k))

# Addition commutes.
def U32.add_comm(a: U32, b: U32) -> {U32.add(a, b) == U32.add(b, a) : U32}:
  U32{x} = a
  U32{y} = b
  %Word.add_comm(32n, x, y) : {U32{Word.add(32n, x, y)} == U32{_} : U32}
  {==}

# Takes the divisor out of the remainder if it fits, and records that in the quotient.
def U32.divmod.go.fin(-p: Nat, quo: Word(p), rem: U32, divisor: U32, fits: Bool) -> Word(1n+p) & U32:
  match fits:
    case True{}: (WCon{True{}, quo}, U32.sub(rem, divisor))
    case False{}: (WCon{False{}, quo}, rem)

# The divisor fits a doubled remainder that has overflowed, or that is as large.
def U32.divmod.go.shl(-p: Nat, quo: Word(p), +divisor: U32, shifted: Bool & Word(32n)) -> Word(1n+p) & U32:
  (top, bits) = shifted
  +rem : U32 = U32{bits}
  U32.divmod.go.fin(p, quo, rem, divisor, Bool.or(top, U32.is_ge(rem, divisor)))

# Brings one more bit down into the remainder.
def U32.divmod.go.rec(-p: Nat, bit: Bool, +divisor: U32, higher: Word(p) & U32) -> Word(1n+p) & U32:
  (quo, U32{rem}) = higher
  U32.divmod.go.shl(p, quo, divisor, Word.shl.out(32n, bit, rem))

# Long division from the top bit down: the quotient and the remainder.
def U32.divmod.go(m: Nat, a: Word(m), +divisor: U32) -> Word(m) & U32:
  match m a:
    case 0n WNil{}: (WNil{}, 0)
    case 1n+p WCon{x, xs}: U32.divmod.go.rec(p, x, divisor, U32.divmod.go(p, xs, divisor))

# The quotient of a long division.
def U32.div.fin(division: Word(32n) & U32) -> U32:
  (quo, _) = division
  U32{quo}

# The quotient, once it is known whether the divisor is 0.
def U32.div.if(a: Word(32n), divisor: U32, zero: Bool) -> U32:
  match zero:
    case True{}: 0
    case False{}: U32.div.fin(U32.divmod.go(32n, a, divisor))

# The quotient, rounded down. Dividing by 0 gives 0.
def U32.div(a: U32, b: U32) -> U32:
  U32{x} = a
  U32{+y} = b
  U32.div.if(x, b, U32.is_zero(b))

# The remainder of a long division.
def U32.mod.fin(division: Word(32n) & U32) -> U32:
  (_, rem) = division
  rem

# The remainder, once it is known whether the divisor is 0.
def U32.mod.if(a: Word(32n), divisor: U32, zero: Bool) -> U32:
  match zero:
    case True{}: U32{a}
    case False{}: U32.mod.fin(U32.divmod.go(32n, a, divisor))

# The remainder. Dividing by 0 leaves `a`.
def U32.mod(a: U32, b: U32) -> U32:
  U32{x} = a
  U32{+y} = b
  U32.mod.if(x, b, U32.is_zero(b))

# A binary search for the top bit, over spans of 16, 8, 4, 2 and 1 places.
def U32.log2.go(+rounds: Nat, +a: U32, sum: Nat) -> Nat:
  match rounds:
    case 0n: sum
    case 1n+k:
      +span = U32.to_nat(U32.shln(1, k))
      +step = Nat.mul(span, U32.to_nat(Bool.to_u32(U32.is_ne(U32.shrn(a, span), 0))))
      U32.log2.go(k, U32.shrn(a, step), Nat.add(sum, step))

# The place of the highest set bit, or `0n` for 0.
def U32.log2(a: U32) -> Nat:
  U32.log2.go(5n, a, 0n)

# The number of set bits.
def U32.popcount(a: U32) -> Nat:
  +x = a
  +by2 = U32.sub(x, U32.and(U32.shrn(x, 1n), 1431655765))
  +by4 = U32.add(U32.and(by2, 858993459), U32.and(U32.shrn(by2, 2n), 858993459))
  by8 = U32.and(U32.add(by4, U32.shrn(by4, 4n)), 252645135)
  U32.to_nat(U32.shrn(U32.mul(by8, 16843009), 24n))

# The number of zeros below the lowest set bit, or `32n` for 0.
def U32.ctz(a: U32) -> Nat:
  +x = a
  U32.popcount(U32.and(U32.not(x), U32.sub(x, 1)))
