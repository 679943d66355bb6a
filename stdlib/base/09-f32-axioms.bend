# The floating-point primitives. They are axioms: compiled code computes them, and the checker does not, so
# `F32.add(1.0, 2.0)` is not provably `3.0`. Each rounds its own result to nearest, with ties to even.

# The sum, rounded.
law F32.add:
  for a: F32
  for b: F32
  F32

# The difference, rounded.
law F32.sub:
  for a: F32
  for b: F32
  F32

# The product, rounded.
law F32.mul:
  for a: F32
  for b: F32
  F32

# The quotient, rounded. Dividing by zero gives an infinity or NaN.
law F32.div:
  for a: F32
  for b: F32
  F32

# The exact remainder, with the sign of `a`. NaN if `b` is zero.
law F32.mod:
  for a: F32
  for b: F32
  F32

# `a` to the power `b`.
law F32.pow:
  for a: F32
  for b: F32
  F32

# The angle of the point `(x, y)`, from -pi to pi.
law F32.atan2:
  for y: F32
  for x: F32
  F32

# Flips the sign, also of zero.
law F32.neg:
  for a: F32
  F32

# Clears the sign.
law F32.abs:
  for a: F32
  F32

# The square root. NaN below zero.
law F32.sqrt:
  for a: F32
  F32

# e to the power `a`.
law F32.exp:
  for a: F32
  F32

# The natural logarithm.
law F32.log:
  for a: F32
  F32

# The logarithm in base 2.
law F32.log2:
  for a: F32
  F32

# The logarithm in base 10.
law F32.log10:
  for a: F32
  F32

# The sine of an angle in radians.
law F32.sin:
  for a: F32
  F32

# The cosine of an angle in radians.
law F32.cos:
  for a: F32
  F32

# The tangent of an angle in radians.
law F32.tan:
  for a: F32
  F32

# The angle with this sine, in radians.
law F32.asin:
  for a: F32
  F32

# The angle with this cosine, in radians.
law F32.acos:
  for a: F32
  F32

# The angle with this tangent, in radians.
law F32.atan:
  for a: F32
  F32

# The hyperbolic sine.
law F32.sinh:
  for a: F32
  F32

# The hyperbolic cosine.
law F32.cosh:
  for a: F32
  F32

# The hyperbolic tangent.
law F32.tanh:
  for a: F32
  F32

# Rounds down to a whole number.
law F32.floor:
  for a: F32
  F32

# Rounds up to a whole number.
law F32.ceil:
  for a: F32
  F32

# Rounds towards zero to a whole number.
law F32.trunc:
  for a: F32
  F32

# Whether `a` equals `b`. The two zeros are equal, and NaN equals nothing.
law F32.is_eq:
  for a: F32
  for b: F32
  Bool

# Whether `a` differs from `b`. True if either is NaN.
law F32.is_ne:
  for a: F32
  for b: F32
  Bool

# Whether `a` is less than `b`. False if either is NaN.
law F32.is_lt:
  for a: F32
  for b: F32
  Bool

# Whether `a` is at most `b`. False if either is NaN.
law F32.is_le:
  for a: F32
  for b: F32
  Bool

# Whether `a` is greater than `b`. False if either is NaN.
law F32.is_gt:
  for a: F32
  for b: F32
  Bool

# Whether `a` is at least `b`. False if either is NaN.
law F32.is_ge:
  for a: F32
  for b: F32
  Bool

# Truncates a number from 0 up to 2^32. Anything else, NaN included, gives 0.
law F32.to_u32:
  for a: F32
  U32

# The IEEE 754 bit pattern.
law F32.bits:
  for a: F32
  U32

# The nearest float.
law U32.to_f32:
  for a: U32
  F32

# The nearest float.
law F32.from_nat:
  for n: Nat
  F32

# The shortest decimal that reads back as `a`: `1`, `0.1`, `1e+21`, `-0`, `inf` or `nan`.
law F32.show:
  for a: F32
  String

# Reads a decimal, `inf` or `nan`, with an optional sign. The whole text has to match.
law F32.read:
  for text: String
  Maybe<&2, F32>
