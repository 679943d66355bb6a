# Reading maps. A key has 33 bits for each character: a `True` that says it is there, then its code from the top bit
# down. Past the end every bit is `False`. A walk inspects both children of a node before it takes a step.

# Whether bit `k` of a number is set.
def Map.bit.u(x: U32, k: Nat) -> Bool:
  U32.is_ne(U32.and(U32.shrn(x, k), 1), 0)

# The character, and one of its 33 bits.
def Map.bit.chr(c: Char, offset: Nat) -> Char & Bool:
  match c offset:
    case Chr{x} 0n: (Chr{x}, True{})
    case Chr{+x} 1n+k: (Chr{x}, Map.bit.u(x, Nat.sub(31n, k)))

# Puts the tail back behind the character that was probed.
def Map.bit.go.chr(rest: String, probe: Char & Bool) -> String & Bool:
  (c, bit) = probe
  (SCon{c, rest}, bit)

# Puts a character back in front of the text that was probed.
def Map.bit.go.rec(c: Char, probe: String & Bool) -> String & Bool:
  (rest, bit) = probe
  (SCon{c, rest}, bit)

# The key, and a bit of its character at `index`.
def Map.bit.go(key: String, index: Nat, offset: Nat) -> String & Bool:
  match key index:
    case "" _: ("", False{})
    case SCon{c, rest} 0n: Map.bit.go.chr(rest, Map.bit.chr(c, offset))
    case SCon{c, rest} 1n+i: Map.bit.go.rec(c, Map.bit.go(rest, i, offset))

# The key, and its bit at a character's index and an offset.
def Map.bit.at(key: String, place: Nat & Nat) -> String & Bool:
  (index, offset) = place
  Map.bit.go(key, index, offset)

# The key, and its bit at a position.
def Map.bit(key: String, pos: Nat) -> String & Bool:
  Map.bit.at(key, Nat.divmod(pos, 33n))

# The number of bits up to the highest that is set.
def Map.msb.u(fuel: Nat, +x: U32) -> Nat:
  match fuel:
    case 0n: 0n
    case 1n+k: Map.msb.u.if(k, x, U32.is_zero(x))

# Counts on while a bit is left.
def Map.msb.u.if(fuel: Nat, x: U32, zero: Bool) -> Nat:
  match zero:
    case True{}: 0n
    case False{}: Nat.add(1n, Map.msb.u(fuel, U32.shr(x)))

# The offset of the first bit where two characters differ, from the `xor` of their codes.
def Map.diff.chr(difference: U32) -> Nat:
  Nat.sub(33n, Map.msb.u(32n, difference))

# Where two characters first differ, and whether they are equal.
def Map.diff.step(c: Char, d: Char) -> Nat & Bool:
  Chr{+x} = c
  Chr{+y} = d
  (Map.diff.chr(U32.xor(x, y)), U32.is_eq(x, y))

# The position of the first bit where two keys differ.
def Map.diff(a: String, b: String) -> Nat:
  match a b:
    case "" _: 0n
    case SCon{_, _} "": 0n
    case SCon{c, s} SCon{d, t}: Map.diff.fin(s, t, Map.diff.step(c, d))

# Looks on past equal characters.
def Map.diff.fin(s: String, t: String, step: Nat & Bool) -> Nat:
  match step:
    case (_, True{}): Nat.add(33n, Map.diff(s, t))
    case (pos, False{}): pos

# Rebuilds a node round a visit to its `lo` child.
def Map.lo(q, -V: Kind(q), -R: Type, pos: Nat, hi: Map<q, V>, visit: Map<q, V> & R) -> Map<q, V> & R:
  (lo, answer) = visit
  (MNode{pos, lo, hi}, answer)

# Rebuilds a node round a visit to its `hi` child.
def Map.hi(q, -V: Kind(q), -R: Type, pos: Nat, lo: Map<q, V>, visit: Map<q, V> & R) -> Map<q, V> & R:
  (hi, answer) = visit
  (MNode{pos, lo, hi}, answer)

# Rebuilds a leaf, and says whether its key was the one sought.
def Map.has.leaf(q, -V: Kind(q), value: V, compared: (String & String) & Cmp) -> Map<q, V> & Bool:
  ((_, key), order) = compared
  (MLeaf{key, value}, Cmp.is_eq(order))

# Follows the key's bit from a node.
def Map.has.go(q, -V: Kind(q), map: Map<q, V>, probe: String & Bool) -> Map<q, V> & Bool:
  match map probe:
    case MNode{p, MTip{}, hi}, (_, False{}): (MNode{p, MTip{}, hi}, False{})
    case MNode{p, MLeaf{k, v}, hi}, (key, False{}): Map.lo(q, V, Bool, p, hi, Map.has.leaf(q, V, v, String.cmp(key, k)))
    case MNode{p, MNode{+n, l, h}, hi}, (key, False{}):
      Map.lo(q, V, Bool, p, hi, Map.has.go(q, V, MNode{n, l, h}, Map.bit(key, n)))
    case MNode{p, lo, MTip{}}, (_, True{}): (MNode{p, lo, MTip{}}, False{})
    case MNode{p, lo, MLeaf{k, v}}, (key, True{}): Map.hi(q, V, Bool, p, lo, Map.has.leaf(q, V, v, String.cmp(key, k)))
    case MNode{p, lo, MNode{+n, l, h}}, (key, True{}):
      Map.hi(q, V, Bool, p, lo, Map.has.go(q, V, MNode{n, l, h}, Map.bit(key, n)))
    case MTip{}, _: (map, False{})
    case MLeaf{_, _}, _: (map, False{})

# The map, and whether it has a key.
def Map.has(q, -V: Kind(q), map: Map<q, V>, key: String) -> Map<q, V> & Bool:
  match map:
    case MTip{}: (MTip{}, False{})
    case MLeaf{k, v}: Map.has.leaf(q, V, v, String.cmp(key, k))
    case MNode{+p, lo, hi}: Map.has.go(q, V, map, Map.bit(key, p))

# Rebuilds a leaf, and gives its value if its key was the one sought.
def Map.get.leaf(-V: Data, fallback: V, +value: V, compared: (String & String) & Cmp) -> Map<&2, V> & V:
  match compared:
    case ((_, key), EQ{}): (MLeaf{key, value}, value)
    case ((_, key), _): (MLeaf{key, value}, fallback)

# A bit of the first character.
def Map.get.bit(rest: String, offset: Nat) -> Bool:
  match rest:
    case "": False{}
    case SCon{c, _}: Pair.snd(Char, Bool, Map.bit.chr(c, offset))

# Follows the key's bit from a node. `rest` is the key from its character `at` on.
def Map.get.go(-V: Data, map: Map<&2, V>, fallback: V, key: String, +rest: String, at: Nat, bit: Bool)
    -> Map<&2, V> & V:
  match map bit:
    case MNode{p, MTip{}, hi} False{}: (MNode{p, MTip{}, hi}, fallback)
    case MNode{p, MLeaf{k, v}, hi} False{}: Map.lo(&2, V, V, p, hi, Map.get.leaf(V, fallback, v, String.cmp(key, k)))
    case MNode{p, MNode{+n, l, h}, hi} False{}:
      +index = Nat.div(n, 33n)
      +later = String.drop(rest, Nat.sub(index, at))
      next = Map.get.bit(later, Nat.mod(n, 33n))
      Map.lo(&2, V, V, p, hi, Map.get.go(V, MNode{n, l, h}, fallback, key, later, index, next))
    case MNode{p, lo, MTip{}} True{}: (MNode{p, lo, MTip{}}, fallback)
    case MNode{p, lo, MLeaf{k, v}} True{}: Map.hi(&2, V, V, p, lo, Map.get.leaf(V, fallback, v, String.cmp(key, k)))
    case MNode{p, lo, MNode{+n, l, h}} True{}:
      +index = Nat.div(n, 33n)
      +later = String.drop(rest, Nat.sub(index, at))
      next = Map.get.bit(later, Nat.mod(n, 33n))
      Map.hi(&2, V, V, p, lo, Map.get.go(V, MNode{n, l, h}, fallback, key, later, index, next))
    case MTip{} _: (map, fallback)
    case MLeaf{_, _} _: (map, fallback)

# The map, and the value of a key, or `fallback` if it has none.
def Map.get(-V: Data, fallback: V, map: Map<&2, V>, key: String) -> Map<&2, V> & V:
  match map:
    case MTip{}: (MTip{}, fallback)
    case MLeaf{k, v}: Map.get.leaf(V, fallback, v, String.cmp(key, k))
    case MNode{+p, lo, hi}:
      +whole = key
      +at = Nat.div(p, 33n)
      +rest = String.drop(whole, at)
      Map.get.go(V, map, fallback, whole, rest, at, Map.get.bit(rest, Nat.mod(p, 33n)))
