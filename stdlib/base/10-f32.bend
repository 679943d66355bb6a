# Floating-point functions that are defined over the axioms.

# The float nearest to pi.
def F32.pi() -> F32:
  3.1415927

# `a` if it is less than `b`, and otherwise `b`, which a NaN on either side therefore selects.
def F32.min(a: F32, b: F32) -> F32:
  F32{+x} = a
  F32{+y} = b
  Bool.pick(F32, F32.is_lt(a, b), a, b)

# `b` if it is greater than `a`, and otherwise `a`, which a NaN on either side therefore selects.
def F32.max(a: F32, b: F32) -> F32:
  F32{+x} = a
  F32{+y} = b
  Bool.pick(F32, F32.is_lt(a, b), b, a)

# Raises `a` to at least `lo`, then lowers it to at most `hi`. NaN gives `hi`.
def F32.clamp(a: F32, lo: F32, hi: F32) -> F32:
  F32.min(F32.max(a, lo), hi)

# `a` times itself.
def F32.square(a: F32) -> F32:
  F32{+x} = a
  F32.mul(a, a)

# Exactly `b` when `t` is one, and otherwise the weighted sum.
def F32.lerp.one(a: F32, b: F32, +t: F32, one: Bool) -> F32:
  match one:
    case True{}: b
    case False{}: F32.add(F32.mul(a, F32.sub(1.0, t)), F32.mul(b, t))

# Exactly `a` when `t` is zero.
def F32.lerp.zero(a: F32, b: F32, +t: F32, zero: Bool) -> F32:
  match zero:
    case True{}: a
    case False{}: F32.lerp.one(a, b, t, F32.is_eq(t, 1.0))

# The point a fraction `t` of the way from `a` to `b`. It is exact at both ends, and does not clamp `t`.
def F32.lerp(a: F32, b: F32, t: F32) -> F32:
  F32{+bits} = t
  F32.lerp.zero(a, b, t, F32.is_eq(t, 0.0))

# Gives a result of zero the sign of `a`.
def F32.round.zero(a: F32, near: F32, zero: Bool) -> F32:
  match zero:
    case True{}: F32.mul(a, 0.0)
    case False{}: near

# The nearest whole number. Halves go up, so -2.5 gives -2.
def F32.round(a: F32) -> F32:
  F32{+x} = a
  +floor = F32.floor(a)
  +near = F32.add(floor, Bool.pick(F32, F32.is_ge(F32.sub(a, floor), 0.5), 1.0, 0.0))
  F32.round.zero(a, near, F32.is_eq(near, 0.0))

# The length of the vector `(a, b)`. Sides past 2^60 or below 2^-60 are scaled, so that their squares stay in range.
def F32.hypot(a: F32, b: F32) -> F32:
  +x = F32.abs(a)
  +y = F32.abs(b)
  +longer = F32.max(x, y)
  +huge = F32.is_gt(longer, 1.1529215e18)
  +tiny = F32.is_lt(longer, 8.6736174e-19)
  +scale = Bool.pick(F32, huge, 8.4703295e-22, Bool.pick(F32, tiny, 1.2676506e30, 1.0))
  undo = Bool.pick(F32, huge, 1.1805916e21, Bool.pick(F32, tiny, 7.888609e-31, 1.0))
  +sx = F32.mul(x, scale)
  +sy = F32.mul(y, scale)
  F32.mul(F32.sqrt(F32.add(F32.mul(sx, sx), F32.mul(sy, sy))), undo)

# Converts a number of more than 32 bits in two parts.
def F32.to_nat.wide(+a: F32, wide: Bool) -> Nat:
  match wide:
    case False{}: U32.to_nat(F32.to_u32(a))
    case True{}:
      high = U32.to_nat(F32.to_u32(F32.div(a, 4294967296.0)))
      low = U32.to_nat(F32.to_u32(F32.mod(a, 4294967296.0)))
      Nat.add(Nat.mul(high, Nat.mul(65536n, 65536n)), low)

# Truncates a number from 0 up to 2^48. Anything else, NaN included, gives `0n`.
def F32.to_nat(a: F32) -> Nat:
  F32{+x} = a
  F32.to_nat.wide(a, Bool.and(F32.is_ge(a, 4294967296.0), F32.is_lt(a, 281474976710656.0)))
