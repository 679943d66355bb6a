# Whole maps, and sets of strings. Both list their keys in `String.order`.

# The map with no keys.
def Map.new(q, -V: Kind(q)) -> Map<q, V>:
  MTip{}

# The number of keys.
def Map.size(q, -V: Kind(q), map: Map<q, V>) -> Nat:
  match map:
    case MTip{}: 0n
    case MLeaf{_, _}: 1n
    case MNode{_, lo, hi}: Nat.add(Map.size(q, V, lo), Map.size(q, V, hi))

# Puts the entries in front of `out`.
def Map.to_list.go(q, -V: Kind(q), map: Map<q, V>, out: List<q, Sigma<&2, q, String, _ => V>>)
    -> List<q, Sigma<&2, q, String, _ => V>>:
  match map:
    case MTip{}: out
    case MLeaf{key, value}: (key, value) <> out
    case MNode{_, lo, hi}: Map.to_list.go(q, V, lo, Map.to_list.go(q, V, hi, out))

# The keys with their values, in order.
def Map.to_list(q, -V: Kind(q), map: Map<q, V>) -> List<q, Sigma<&2, q, String, _ => V>>:
  Map.to_list.go(q, V, map, [])

# Puts the keys in front of `out`.
def Map.keys.go(q, -V: Kind(q), map: Map<q, V>, out: List<&2, String>) -> List<&2, String>:
  match map:
    case MTip{}: out
    case MLeaf{key, _}: key <> out
    case MNode{_, lo, hi}: Map.keys.go(q, V, lo, Map.keys.go(q, V, hi, out))

# The keys, in order.
def Map.keys(q, -V: Kind(q), map: Map<q, V>) -> List<&2, String>:
  Map.keys.go(q, V, map, [])

# Puts the values in front of `out`.
def Map.values.go(q, -V: Kind(q), map: Map<q, V>, out: List<q, V>) -> List<q, V>:
  match map:
    case MTip{}: out
    case MLeaf{_, value}: value <> out
    case MNode{_, lo, hi}: Map.values.go(q, V, lo, Map.values.go(q, V, hi, out))

# The values, in the order of their keys.
def Map.values(q, -V: Kind(q), map: Map<q, V>) -> List<q, V>:
  Map.values.go(q, V, map, [])

# Sets each entry in the map, in order.
def Map.from_list.go(q, -V: Kind(q), entries: List<q, Sigma<&2, q, String, _ => V>>, map: Map<q, V>) -> Map<q, V>:
  match entries:
    case []: map
    case (key, value) <> more: Map.from_list.go(q, V, more, Map.set(q, V, map, key, value))

# The map of a list of entries. Of two with one key, the later wins.
def Map.from_list(q, -V: Kind(q), entries: List<q, Sigma<&2, q, String, _ => V>>) -> Map<q, V>:
  Map.from_list.go(q, V, entries, MTip{})

# The entries of both maps. Where both have a key, `second` wins.
def Map.union(q, -V: Kind(q), first: Map<q, V>, second: Map<q, V>) -> Map<q, V>:
  Map.from_list.go(q, V, Map.to_list(q, V, second), first)

# The set with no keys.
def Set.new() -> Set():
  Map.new(&2, Unit)

# Adds a key, if the set lacks it.
def Set.add(set: Set(), key: String) -> Set():
  Map.set(&2, Unit, set, key, Unit{})

# The set, and whether it has a key.
def Set.has(set: Set(), key: String) -> Set() & Bool:
  Map.has(&2, Unit, set, key)

# Removes a key, if the set has it.
def Set.del(set: Set(), key: String) -> Set():
  Map.del(&2, Unit, set, key)

# The number of keys.
def Set.size(set: Set()) -> Nat:
  Map.size(&2, Unit, set)

# The keys, in order.
def Set.to_list(set: Set()) -> List<&2, String>:
  Map.keys(&2, Unit, set)

# Adds each key to the set.
def Set.from_list.go(keys: List<&2, String>, set: Set()) -> Set():
  match keys:
    case []: set
    case key <> more: Set.from_list.go(more, Set.add(set, key))

# The set of a list of keys.
def Set.from_list(keys: List<&2, String>) -> Set():
  Set.from_list.go(keys, Set.new())
