# Writing maps. `Map.set` finds the nearest key, then overwrites its leaf or splits the tree where the two keys differ.

# Follows the key's bit from a node to the nearest leaf.
def Map.seek.go(q, -V: Kind(q), map: Map<q, V>, probe: String & Bool) -> Map<q, V> & String & Maybe<&2, String>:
  match map probe:
    case MNode{p, MTip{}, hi}, (key, False{}): (MNode{p, MTip{}, hi}, key, None{})
    case MNode{p, MLeaf{+k, v}, hi}, (key, False{}): (MNode{p, MLeaf{k, v}, hi}, key, Some{k})
    case MNode{p, MNode{+n, l, h}, hi}, (key, False{}):
      Map.lo(q, V, String & Maybe<&2, String>, p, hi, Map.seek.go(q, V, MNode{n, l, h}, Map.bit(key, n)))
    case MNode{p, lo, MTip{}}, (key, True{}): (MNode{p, lo, MTip{}}, key, None{})
    case MNode{p, lo, MLeaf{+k, v}}, (key, True{}): (MNode{p, lo, MLeaf{k, v}}, key, Some{k})
    case MNode{p, lo, MNode{+n, l, h}}, (key, True{}):
      Map.hi(q, V, String & Maybe<&2, String>, p, lo, Map.seek.go(q, V, MNode{n, l, h}, Map.bit(key, n)))
    case MTip{}, (key, _): (map, key, None{})
    case MLeaf{_, _}, (key, _): (map, key, None{})

# The map, the key, and the key of the leaf that its bits lead to.
def Map.seek(q, -V: Kind(q), map: Map<q, V>, key: String) -> Map<q, V> & String & Maybe<&2, String>:
  match map:
    case MTip{}: (MTip{}, key, None{})
    case MLeaf{+k, v}: (MLeaf{k, v}, key, Some{k})
    case MNode{+p, lo, hi}: Map.seek.go(q, V, map, Map.bit(key, p))

# Follows the key's bit from a node, and overwrites the leaf.
def Map.put.go(q, -V: Kind(q), map: Map<q, V>, value: V, probe: String & Bool) -> Map<q, V>:
  match map probe:
    case MNode{p, MTip{}, hi}, (key, False{}): MNode{p, MLeaf{key, value}, hi}
    case MNode{p, MLeaf{k, _}, hi}, (_, False{}): MNode{p, MLeaf{k, value}, hi}
    case MNode{p, MNode{+n, l, h}, hi}, (key, False{}):
      MNode{p, Map.put.go(q, V, MNode{n, l, h}, value, Map.bit(key, n)), hi}
    case MNode{p, lo, MTip{}}, (key, True{}): MNode{p, lo, MLeaf{key, value}}
    case MNode{p, lo, MLeaf{k, _}}, (_, True{}): MNode{p, lo, MLeaf{k, value}}
    case MNode{p, lo, MNode{+n, l, h}}, (key, True{}):
      MNode{p, lo, Map.put.go(q, V, MNode{n, l, h}, value, Map.bit(key, n))}
    case MTip{}, _: map
    case MLeaf{_, _}, _: map

# Overwrites the leaf that the key's bits lead to, whatever its key. To insert, use `Map.set`.
def Map.put(q, -V: Kind(q), map: Map<q, V>, key: String, value: V) -> Map<q, V>:
  match map:
    case MTip{}: MLeaf{key, value}
    case MLeaf{k, _}: MLeaf{k, value}
    case MNode{+p, lo, hi}: Map.put.go(q, V, map, value, Map.bit(key, p))

# A node at `cut`, with the new leaf on the side of the key's bit.
def Map.ins.splice.bit(q, -V: Kind(q), value: V, map: Map<q, V>, cut: Nat, probe: String & Bool) -> Map<q, V>:
  match probe:
    case (key, False{}): MNode{cut, MLeaf{key, value}, map}
    case (key, True{}): MNode{cut, map, MLeaf{key, value}}

# Puts a new leaf beside a subtree whose keys all differ from it at `cut`.
def Map.ins.splice(q, -V: Kind(q), +cut: Nat, key: String, value: V, map: Map<q, V>) -> Map<q, V>:
  Map.ins.splice.bit(q, V, value, map, cut, Map.bit(key, cut))

# Follows the key's bit while the node's position lies `above` the cut.
def Map.ins.go(q, -V: Kind(q), map: Map<q, V>, value: V, +cut: Nat, probe: String & Bool, above: Bool) -> Map<q, V>:
  match map probe above:
    case MNode{p, lo, hi}, (key, _), False{}: Map.ins.splice(q, V, cut, key, value, MNode{p, lo, hi})
    case MNode{p, MTip{}, hi}, (key, False{}), True{}: MNode{p, MLeaf{key, value}, hi}
    case MNode{p, MLeaf{k, v}, hi}, (key, False{}), True{}:
      MNode{p, Map.ins.splice(q, V, cut, key, value, MLeaf{k, v}), hi}
    case MNode{p, MNode{+n, l, h}, hi}, (key, False{}), True{}:
      MNode{p, Map.ins.go(q, V, MNode{n, l, h}, value, cut, Map.bit(key, n), Nat.is_lt(n, cut)), hi}
    case MNode{p, lo, MTip{}}, (key, True{}), True{}: MNode{p, lo, MLeaf{key, value}}
    case MNode{p, lo, MLeaf{k, v}}, (key, True{}), True{}:
      MNode{p, lo, Map.ins.splice(q, V, cut, key, value, MLeaf{k, v})}
    case MNode{p, lo, MNode{+n, l, h}}, (key, True{}), True{}:
      MNode{p, lo, Map.ins.go(q, V, MNode{n, l, h}, value, cut, Map.bit(key, n), Nat.is_lt(n, cut))}
    case MTip{}, _, _: map
    case MLeaf{_, _}, _, _: map

# Inserts a new key that first differs from its nearest neighbour at the bit `cut`.
def Map.ins(q, -V: Kind(q), map: Map<q, V>, key: String, value: V, +cut: Nat) -> Map<q, V>:
  match map:
    case MTip{}: MLeaf{key, value}
    case MLeaf{k, v}: Map.ins.splice(q, V, cut, key, value, MLeaf{k, v})
    case MNode{+p, lo, hi}: Map.ins.go(q, V, map, value, cut, Map.bit(key, p), Nat.is_lt(p, cut))

# Overwrites if the nearest key is equal, and otherwise inserts.
def Map.set.fin.go(q, -V: Kind(q), map: Map<q, V>, key: String, value: V, compared: (String & String) & Cmp)
    -> Map<q, V>:
  match compared:
    case ((_, _), EQ{}): Map.put(q, V, map, key, value)
    case ((copy, nearest), _): Map.ins(q, V, map, key, value, Map.diff(copy, nearest))

# Compares a copy of the key with the nearest one.
def Map.set.fin(q, -V: Kind(q), map: Map<q, V>, key: String, value: V, copy: String, nearest: String) -> Map<q, V>:
  Map.set.fin.go(q, V, map, key, value, String.cmp(copy, nearest))

# Stores a value, given what `Map.seek` found.
def Map.set.go(q, -V: Kind(q), value: V, found: Map<q, V> & String & Maybe<&2, String>) -> Map<q, V>:
  match found:
    case (_, key, None{}): MLeaf{key, value}
    case (map, sought, Some{nearest}):
      +key : String = sought
      Map.set.fin(q, V, map, key, value, key, nearest)

# Gives a key a value, in place of any that it had.
def Map.set(q, -V: Kind(q), map: Map<q, V>, key: String, value: V) -> Map<q, V>:
  Map.set.go(q, V, value, Map.seek(q, V, map, key))

# Takes a leaf's value if its key was the one sought, and otherwise rebuilds it.
def Map.pop.leaf(q, -V: Kind(q), value: V, compared: (String & String) & Cmp) -> Map<q, V> & Maybe<q, V>:
  match compared:
    case ((_, _), EQ{}): (MTip{}, Some{value})
    case ((_, key), _): (MLeaf{key, value}, None{})

# Rebuilds a node after a removal from its `lo` child, unless that child is gone.
def Map.pop.lo(q, -V: Kind(q), pos: Nat, hi: Map<q, V>, visit: Map<q, V> & Maybe<q, V>) -> Map<q, V> & Maybe<q, V>:
  match visit:
    case (MTip{}, taken): (hi, taken)
    case (lo, taken): (MNode{pos, lo, hi}, taken)

# Rebuilds a node after a removal from its `hi` child, unless that child is gone.
def Map.pop.hi(q, -V: Kind(q), pos: Nat, lo: Map<q, V>, visit: Map<q, V> & Maybe<q, V>) -> Map<q, V> & Maybe<q, V>:
  match visit:
    case (MTip{}, taken): (lo, taken)
    case (hi, taken): (MNode{pos, lo, hi}, taken)

# Follows the key's bit from a node, and removes the leaf.
def Map.pop.go(q, -V: Kind(q), map: Map<q, V>, probe: String & Bool) -> Map<q, V> & Maybe<q, V>:
  match map probe:
    case MNode{_, MTip{}, hi}, (_, False{}): (hi, None{})
    case MNode{p, MLeaf{k, v}, hi}, (key, False{}): Map.pop.lo(q, V, p, hi, Map.pop.leaf(q, V, v, String.cmp(key, k)))
    case MNode{p, MNode{+n, l, h}, hi}, (key, False{}):
      Map.pop.lo(q, V, p, hi, Map.pop.go(q, V, MNode{n, l, h}, Map.bit(key, n)))
    case MNode{_, lo, MTip{}}, (_, True{}): (lo, None{})
    case MNode{p, lo, MLeaf{k, v}}, (key, True{}): Map.pop.hi(q, V, p, lo, Map.pop.leaf(q, V, v, String.cmp(key, k)))
    case MNode{p, lo, MNode{+n, l, h}}, (key, True{}):
      Map.pop.hi(q, V, p, lo, Map.pop.go(q, V, MNode{n, l, h}, Map.bit(key, n)))
    case MTip{}, _: (map, None{})
    case MLeaf{_, _}, _: (map, None{})

# Removes a key, and gives the map with the value that it had.
def Map.pop(q, -V: Kind(q), map: Map<q, V>, key: String) -> Map<q, V> & Maybe<q, V>:
  match map:
    case MTip{}: (MTip{}, None{})
    case MLeaf{k, v}: Map.pop.leaf(q, V, v, String.cmp(key, k))
    case MNode{+p, lo, hi}: Map.pop.go(q, V, map, Map.bit(key, p))

# Drops the value of a removal.
def Map.del.fin(q, -V: Kind(q), popped: Map<q, V> & Maybe<q, V>) -> Map<q, V>:
  (map, _) = popped
  map

# Removes a key, if the map has it.
def Map.del(q, -V: Kind(q), map: Map<q, V>, key: String) -> Map<q, V>:
  Map.del.fin(q, V, Map.pop(q, V, map, key))
