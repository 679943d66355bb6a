# Values as text, and numbers from text.

# Turns a division by ten into the last digit and the number before it.
def Nat.show.put(division: Nat & Nat) -> Char & Nat:
  (quo, rem) = division
  (Chr{U32.from_nat(Nat.add(48n, rem))}, quo)

# Writes a digit, and goes on if there are more.
def Nat.show.fin(fuel: Nat, out: String, digit: Char & Nat) -> String:
  match digit:
    case (c, 0n): SCon{c, out}
    case (c, 1n+n): Nat.show.go(fuel, 1n+n, SCon{c, out})

# Puts the digits of `n` in front of `out`.
def Nat.show.go(fuel: Nat, n: Nat, out: String) -> String:
  match fuel:
    case 0n: out
    case 1n+k: Nat.show.fin(k, out, Nat.show.put(Nat.divmod(n, 10n)))

# The number in decimal, without the `n` of a literal.
def Nat.show(n: Nat) -> String:
  +number = n
  Nat.show.fin(number, "", Nat.show.put(Nat.divmod(number, 10n)))

# Puts the decimal digits of `a` in front of `out`.
def U32.show.go(fuel: Nat, +a: U32, out: String) -> String:
  match fuel:
    case 0n: out
    case 1n+k: U32.show.fin(k, out, a, U32.is_zero(a))

# Writes the last decimal digit, unless nothing is left.
def U32.show.fin(fuel: Nat, out: String, +a: U32, zero: Bool) -> String:
  match zero:
    case True{}: out
    case False{}: U32.show.go(fuel, U32.div(a, 10), SCon{Chr{U32.add(48, U32.mod(a, 10))}, out})

# Zero is the one number that is written with a leading zero.
def U32.show.if(a: U32, zero: Bool) -> String:
  match zero:
    case True{}: "0"
    case False{}: U32.show.go(10n, a, "")

# The number in decimal.
def U32.show(a: U32) -> String:
  +x = a
  U32.show.if(x, U32.is_zero(x))

# Puts the hexadecimal digits of `a` in front of `out`.
def U32.hex.go(fuel: Nat, +a: U32, out: String) -> String:
  match fuel:
    case 0n: out
    case 1n+k: U32.hex.fin(k, out, a, U32.is_zero(a))

# Writes the last hexadecimal digit, unless nothing is left.
def U32.hex.fin(fuel: Nat, out: String, +a: U32, zero: Bool) -> String:
  match zero:
    case True{}: out
    case False{}:
      +digit = U32.and(a, 15)
      code = U32.add(U32.add(digit, 48), U32.mul(Bool.to_u32(U32.is_gt(digit, 9)), 39))
      U32.hex.go(fuel, U32.shrn(a, 4n), SCon{Chr{code}, out})

# The number in lower-case hexadecimal, without a prefix. 0 gives the empty string.
def U32.hex(a: U32) -> String:
  U32.hex.go(8n, a, "")

# Removes leading zeros.
def Nat.read.trim(text: String) -> String:
  match text:
    case SCon{'0', rest}: Nat.read.trim(rest)
    case other: other

# Whether digits without leading zeros stand for at most 2^48 - 1.
def Nat.read.fits(+digits: String) -> Bool:
  +length = String.length(digits)
  Nat.is_lt(length, 15n) || Nat.is_eq(length, 15n) && String.is_le(digits, "281474976710655")

# Reads digits on to the end of `n`.
def Nat.read.go(text: String, +n: Nat) -> Maybe<&2, Nat>:
  match text:
    case "": Some{n}
    case SCon{Chr{x}, rest}:
      +digit = U32.sub(x, 48)
      Nat.read.if(rest, n, digit, U32.is_lt(digit, 10))

# Reads on only after a decimal digit.
def Nat.read.if(text: String, n: Nat, digit: U32, valid: Bool) -> Maybe<&2, Nat>:
  match valid:
    case True{}: Nat.read.go(text, Nat.add(Nat.mul(n, 10n), U32.to_nat(digit)))
    case False{}: None{}

# Reads only a number that fits.
def Nat.read.gate(+digits: String, fits: Bool) -> Maybe<&2, Nat>:
  match fits:
    case True{}: Nat.read.go(digits, 0n)
    case False{}: None{}

# Reads one or more decimal digits and nothing else. `None` past 2^48 - 1.
def Nat.read(text: String) -> Maybe<&2, Nat>:
  match text:
    case "": None{}
    case SCon{c, rest}:
      +digits = Nat.read.trim(SCon{c, rest})
      Nat.read.gate(digits, Nat.read.fits(digits))

# Reads digits on to the end of `n`. Dividing back by ten catches both an overflow and a character that is no digit.
def U32.read.go(text: String, +n: U32) -> Maybe<&2, U32>:
  match text:
    case "": Some{n}
    case SCon{Chr{x}, rest}:
      +next = U32.add(U32.mul(n, 10), U32.sub(x, 48))
      U32.read.if(rest, next, U32.is_eq(U32.div(next, 10), n))

# Reads on only after a digit that fitted.
def U32.read.if(text: String, n: U32, valid: Bool) -> Maybe<&2, U32>:
  match valid:
    case True{}: U32.read.go(text, n)
    case False{}: None{}

# Reads one or more decimal digits and nothing else. `None` past 2^32 - 1.
def U32.read(text: String) -> Maybe<&2, U32>:
  match text:
    case "": None{}
    case SCon{c, rest}: U32.read.go(SCon{c, rest}, 0)

# `"True"` or `"False"`.
def Bool.show(a: Bool) -> String:
  match a:
    case False{}: "False"
    case True{}: "True"

# The text of one character, without quotes.
def Char.show(c: Char) -> String:
  SCon{c, ""}

# `"None"`, or `"Some(..)"` round the text that `f` gives.
def Maybe.show(~q: Quant, ~A: Kind(q), ~f: A -> String, maybe: Maybe<q, A>) -> String:
  match maybe:
    case None{}: "None"
    case Some{value}: "Some(" ++ f(value) ++ ")"

# The elements after the first, and the closing bracket.
def List.show.go(~q: Quant, ~A: Kind(q), ~f: A -> String, list: List<q, A>) -> String:
  match list:
    case []: "]"
    case x <> xs: ", " ++ f(x) ++ List.show.go(~q, ~A, ~f, xs)

# The list as `"[a, b]"`, with each element shown by `f`.
def List.show(~q: Quant, ~A: Kind(q), ~f: A -> String, list: List<q, A>) -> String:
  match list:
    case []: "[]"
    case x <> xs: "[" ++ f(x) ++ List.show.go(~q, ~A, ~f, xs)

# Writes a code as a backslash and its letter, as a `\u{..}` escape, or as itself.
def Char.quote.at(+code: U32, letter: U32, no_letter: Bool, hidden: Bool) -> String:
  match no_letter hidden:
    case False{} _: SCon{'\\', SCon{Chr{letter}, ""}}
    case True{} True{}: "\\u{" ++ U32.hex(code) ++ "}"
    case True{} False{}: SCon{Chr{code}, ""}

# The character as it is written inside the quote whose code is `mark`.
def Char.quote(+mark: U32, c: Char) -> String:
  Chr{+x} = c
  newline = U32.mul(Bool.to_u32(U32.is_eq(x, 10)), 110)
  tab = U32.mul(Bool.to_u32(U32.is_eq(x, 9)), 116)
  cr = U32.mul(Bool.to_u32(U32.is_eq(x, 13)), 114)
  nul = U32.mul(Bool.to_u32(U32.is_eq(x, 0)), 48)
  itself = U32.mul(Bool.to_u32(U32.is_eq(x, 92) || U32.is_eq(x, mark)), x)
  +letter = U32.add(U32.add(U32.add(U32.add(newline, tab), cr), nul), itself)
  surrogate = U32.is_ge(x, 55296) && U32.is_le(x, 57343)
  hidden = U32.is_lt(x, 32) || U32.is_eq(x, 127) || surrogate || U32.is_gt(x, 1114111)
  Char.quote.at(x, letter, U32.is_zero(letter), hidden)

# Escapes the text on to the reversed `out`, and closes the quote.
def String.quote.go(text: String, out: String) -> String:
  match text:
    case "": String.reverse(SCon{'"', out})
    case SCon{c, rest}: String.quote.go(rest, String.reverse.go(Char.quote(34, c), out))

# The text as a Bend string literal.
def String.quote(text: String) -> String:
  String.quote.go(text, "\"")

# Turns the output of `F32.show` into a float literal: `1` into `1.0`, and `1e+21` into `1.0e+21`.
def F32.show.dot(text: String) -> String:
  match text:
    case "": ".0"
    case SCon{Chr{+x}, rest}:
      F32.show.dot.at(x, rest, U32.is_eq(x, 46) || U32.is_eq(x, 110) || U32.is_eq(x, 105), U32.is_eq(x, 101))

# A point, `nan` and `inf` need nothing, and an exponent needs `.0` before it.
def F32.show.dot.at(+code: U32, rest: String, done: Bool, exponent: Bool) -> String:
  match done exponent:
    case True{} _: SCon{Chr{code}, rest}
    case False{} True{}: ".0" ++ SCon{Chr{code}, rest}
    case False{} False{}: SCon{Chr{code}, F32.show.dot(rest)}
