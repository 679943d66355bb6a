# Characters. The classes and the case maps know ASCII only.

# The character's code.
def Char.to_u32(c: Char) -> U32:
  Chr{x} = c
  x

# The character with this code, which need not be a Unicode scalar value.
def Char.from_u32(code: U32) -> Char:
  Chr{code}

# Whether two characters have the same code.
def Char.is_eq(c: Char, d: Char) -> Bool:
  Chr{x} = c
  Chr{y} = d
  U32.is_eq(x, y)

# Compares by code, and hands both characters back.
def Char.cmp(c: Char, d: Char) -> (Char & Char) & Cmp:
  Chr{+x} = c
  Chr{+y} = d
  ((c, d), U32.cmp(x, y))

# Whether it is one of `0` to `9`.
def Char.is_digit(c: Char) -> Bool:
  Chr{+x} = c
  U32.is_ge(x, 48) && U32.is_le(x, 57)

# Whether it is one of `A` to `Z`.
def Char.is_upper(c: Char) -> Bool:
  Chr{+x} = c
  U32.is_ge(x, 65) && U32.is_le(x, 90)

# Whether it is one of `a` to `z`.
def Char.is_lower(c: Char) -> Bool:
  Chr{+x} = c
  U32.is_ge(x, 97) && U32.is_le(x, 122)

# Whether it is an ASCII letter.
def Char.is_alpha(+c: Char) -> Bool:
  Char.is_upper(c) || Char.is_lower(c)

# Whether it is a space, or one of the codes 9 to 13: tab, line feed, vertical tab, form feed and carriage return.
def Char.is_space(c: Char) -> Bool:
  Chr{+x} = c
  U32.is_eq(x, 32) || U32.is_ge(x, 9) && U32.is_le(x, 13)

# Turns `a` to `z` into capitals, and leaves the rest.
def Char.to_upper(c: Char) -> Char:
  Chr{+x} = c
  Chr{U32.sub(x, U32.mul(Bool.to_u32(Char.is_lower(c)), 32))}

# Turns `A` to `Z` into small letters, and leaves the rest.
def Char.to_lower(c: Char) -> Char:
  Chr{+x} = c
  Chr{U32.add(x, U32.mul(Bool.to_u32(Char.is_upper(c)), 32))}
