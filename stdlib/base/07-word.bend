# Words of any width, least significant bit first. They give `U32` its meaning in proofs.
# The width is inspected first, and at width `0n` the words are not inspected.

# The word with no bit set.
def Word.zero(n: Nat) -> Word(n):
  match n:
    case 0n: WNil{}
    case 1n+p: WCon{False{}, Word.zero(p)}

# Flips every bit.
def Word.not(n: Nat, a: Word(n)) -> Word(n):
  match n a:
    case 0n _: WNil{}
    case 1n+p WCon{x, xs}: WCon{Bool.not(x), Word.not(p, xs)}

# The bits that are set in both words.
def Word.and(n: Nat, a: Word(n), b: Word(n)) -> Word(n):
  match n a b:
    case 0n _ _: WNil{}
    case 1n+p WCon{x, xs} WCon{y, ys}: WCon{Bool.and(x, y), Word.and(p, xs, ys)}

# The bits that are set in either word.
def Word.or(n: Nat, a: Word(n), b: Word(n)) -> Word(n):
  match n a b:
    case 0n _ _: WNil{}
    case 1n+p WCon{x, xs} WCon{y, ys}: WCon{Bool.or(x, y), Word.or(p, xs, ys)}

# The bits that are set in exactly one word.
def Word.xor(n: Nat, a: Word(n), b: Word(n)) -> Word(n):
  match n a b:
    case 0n _ _: WNil{}
    case 1n+p WCon{x, xs} WCon{y, ys}: WCon{Bool.xor(x, y), Word.xor(p, xs, ys)}

# Adds one, and wraps.
def Word.inc(n: Nat, a: Word(n)) -> Word(n):
  match n a:
    case 0n _: WNil{}
    case 1n+p WCon{False{}, xs}: WCon{True{}, xs}
    case 1n+p WCon{True{}, xs}: WCon{False{}, Word.inc(p, xs)}

# The unsigned number that a word stands for.
def Word.to_nat(n: Nat, a: Word(n)) -> Nat:
  match n a:
    case 0n _: 0n
    case 1n+p WCon{False{}, xs}: Nat.double(Word.to_nat(p, xs))
    case 1n+p WCon{True{}, xs}: 1n+Nat.double(Word.to_nat(p, xs))

# The low bits decide only when the higher ones are equal.
def Word.cmp.fin(x: Bool, y: Bool, higher: Cmp) -> Cmp:
  match higher:
    case EQ{}: Bool.cmp(x, y)
    case order: order

# Compares two words as unsigned numbers.
def Word.cmp(n: Nat, a: Word(n), b: Word(n)) -> Cmp:
  match n a b:
    case 0n _ _: EQ{}
    case 1n+p WCon{x, xs} WCon{y, ys}: Word.cmp.fin(x, y, Word.cmp(p, xs, ys))

# Shifts `low` in at the bottom, and drops the top bit.
def Word.shl.put(n: Nat, low: Bool, a: Word(n)) -> Word(n):
  match n a:
    case 0n _: WNil{}
    case 1n+p WCon{x, xs}: WCon{low, Word.shl.put(p, x, xs)}

# Shifts up by one place.
def Word.shl(n: Nat, a: Word(n)) -> Word(n):
  match n a:
    case 0n _: WNil{}
    case 1n+p WCon{x, xs}: WCon{False{}, Word.shl.put(p, x, xs)}

# Puts `low` under the word of a shift's result.
def Word.shl.out.con(-p: Nat, low: Bool, shifted: Bool & Word(p)) -> Bool & Word(1n+p):
  (top, xs) = shifted
  (top, WCon{low, xs})

# Shifts `low` in at the bottom, and gives the bit that falls off with the new word.
def Word.shl.out(n: Nat, low: Bool, a: Word(n)) -> Bool & Word(n):
  match n a:
    case 0n _: (low, WNil{})
    case 1n+p WCon{x, xs}: Word.shl.out.con(p, low, Word.shl.out(p, x, xs))

# Widens a word by a zero at the top.
def Word.shr.pad(n: Nat, a: Word(n)) -> Word(1n+n):
  match n a:
    case 0n _: WCon{False{}, a}
    case 1n+p WCon{x, xs}: WCon{x, Word.shr.pad(p, xs)}

# Shifts down by one place, with a zero at the top.
def Word.shr(n: Nat, a: Word(n)) -> Word(n):
  match n a:
    case 0n _: WNil{}
    case 1n+p WCon{_, xs}: Word.shr.pad(p, xs)

# A ripple adder. With `flip`, it adds the complement of `b`.
def Word.adc(n: Nat, a: Word(n), b: Word(n), flip: Bool, carry: Bool) -> Word(n):
  match n a b flip:
    case 0n _ _ _: WNil{}
    case 1n+p WCon{x, xs} WCon{y, ys} False{}: Word.adc.con(p, xs, ys, False{}, Bool.full_add(x, y, carry))
    case 1n+p WCon{x, xs} WCon{y, ys} True{}: Word.adc.con(p, xs, ys, True{}, Bool.full_add(x, Bool.not(y), carry))

# Keeps one column's sum, and carries into the rest.
def Word.adc.con(p: Nat, xs: Word(p), ys: Word(p), flip: Bool, column: Bool & Bool) -> Word(1n+p):
  (sum, carry) = column
  WCon{sum, Word.adc(p, xs, ys, flip, carry)}

# The sum, modulo 2^n.
def Word.add(n: Nat, a: Word(n), b: Word(n)) -> Word(n):
  Word.adc(n, a, b, False{}, False{})

# The difference, modulo 2^n.
def Word.sub(n: Nat, a: Word(n), b: Word(n)) -> Word(n):
  Word.adc(n, a, b, True{}, True{})

# Adds a shifted `b` to `sum` for each bit that is set in `a`.
def Word.mul.go(+n: Nat, m: Nat, a: Word(m), +b: Word(n), sum: Word(n)) -> Word(n):
  match m a:
    case 0n _: sum
    case 1n+p WCon{False{}, xs}: Word.mul.go(n, p, xs, Word.shl(n, b), sum)
    case 1n+p WCon{True{}, xs}: Word.mul.go(n, p, xs, Word.shl(n, b), Word.add(n, sum, b))

# The product, modulo 2^n.
def Word.mul(+n: Nat, a: Word(n), b: Word(n)) -> Word(n):
  Word.mul.go(n, n, a, b, Word.zero(n))

# The adder commutes, whatever its carry.
def Word.add_comm.go(n: Nat, a: Word(n), b: Word(n), c: Bool)
    -> {Word.adc(n, a, b, False{}, c) == Word.adc(n, b, a, False{}, c) : Word(n)}:
  match n a b:
    case 0n _ _: {==}
    case 1n+p WCon{False{}, xs} WCon{False{}, ys}: Word.add_comm.arm(p, xs, ys, False{}, c)
    case 1n+p WCon{False{}, xs} WCon{True{}, ys}: Word.add_comm.arm(p, xs, ys, c, Bool.not(c))
    case 1n+p WCon{True{}, xs} WCon{False{}, ys}: Word.add_comm.arm(p, xs, ys, c, Bool.not(c))
    case 1n+p WCon{True{}, xs} WCon{True{}, ys}: Word.add_comm.arm(p, xs, ys, True{}, Bool.not(Bool.not(c)))

# The inductive step: the adder commutes above any low bit `h`.
def Word.add_comm.arm(p: Nat, a: Word(p), b: Word(p), c: Bool, -h: Bool)
    -> {WCon{h, Word.adc(p, a, b, False{}, c)} == WCon{h, Word.adc(p, b, a, False{}, c)} : Word.Con<p>}:
  %Word.add_comm.go(p, a, b, c) : {WCon{h, Word.adc(p, a, b, False{}, c)} == WCon{h, _} : Word.Con<p>}
  {==}

# Addition of words commutes.
def Word.add_comm(n: Nat, a: Word(n), b: Word(n)) -> {Word.add(n, a, b) == Word.add(n, b, a) : Word(n)}:
  Word.add_comm.go(n, a, b, False{})
