# Building, slicing and comparing text. Lengths, indexes and order go by code point.

# `front` followed by `back`, written `front ++ back`.
def String.append(front: String, back: String) -> String:
  match front:
    case "": back
    case SCon{c, s}: SCon{c, String.append(s, back)}

# The number of characters.
def String.length(text: String) -> Nat:
  match text:
    case "": 0n
    case SCon{_, s}: 1n+String.length(s)

# Whether there are no characters.
def String.is_empty(text: String) -> Bool:
  match text:
    case "": True{}
    case SCon{_, _}: False{}

# Puts the characters, last first, in front of `out`.
def String.reverse.go(text: String, out: String) -> String:
  match text:
    case "": out
    case SCon{c, s}: String.reverse.go(s, SCon{c, out})

# The characters, last first.
def String.reverse(text: String) -> String:
  String.reverse.go(text, "")

# The first `count` characters, or all of them if there are fewer.
def String.take(text: String, count: Nat) -> String:
  match text count:
    case "" _: ""
    case SCon{_, _} 0n: ""
    case SCon{c, s} 1n+i: SCon{c, String.take(s, i)}

# What follows the first `count` characters.
def String.drop(text: String, count: Nat) -> String:
  match text count:
    case "" _: ""
    case SCon{c, s} 0n: SCon{c, s}
    case SCon{_, s} 1n+i: String.drop(s, i)

# The character at an index from `0n`, or `None` past the end.
def String.get(text: String, index: Nat) -> Maybe<&2, Char>:
  match text index:
    case "" _: None{}
    case SCon{c, _} 0n: Some{c}
    case SCon{_, s} 1n+i: String.get(s, i)

# The characters, as a list.
def String.to_list(text: String) -> List<&2, Char>:
  match text:
    case "": []
    case SCon{c, s}: c <> String.to_list(s)

# The text of a list of characters.
def String.from_list(chars: List<&2, Char>) -> String:
  match chars:
    case []: ""
    case c <> more: SCon{c, String.from_list(more)}

# Appends the parts end to end.
def String.concat(parts: List<&2, String>) -> String:
  match parts:
    case []: ""
    case part <> more: part ++ String.concat(more)

# `first`, and then each part after a separator.
def String.join.go(parts: List<&2, String>, first: String, +separator: String) -> String:
  match parts:
    case []: first
    case part <> more: first ++ separator ++ String.join.go(more, part, separator)

# Appends the parts with a separator between each two.
def String.join(parts: List<&2, String>, +separator: String) -> String:
  match parts:
    case []: ""
    case part <> more: String.join.go(more, part, separator)

# `count` copies of the text.
def String.repeat(+text: String, count: Nat) -> String:
  match count:
    case 0n: ""
    case 1n+i: text ++ String.repeat(text, i)

# Turns `a` to `z` into capitals, and leaves the rest.
def String.to_upper(text: String) -> String:
  match text:
    case "": ""
    case SCon{c, s}: SCon{Char.to_upper(c), String.to_upper(s)}

# Turns `A` to `Z` into small letters, and leaves the rest.
def String.to_lower(text: String) -> String:
  match text:
    case "": ""
    case SCon{c, s}: SCon{Char.to_lower(c), String.to_lower(s)}

# Compares on while the characters before were `EQ`.
def String.order.go(a: String, b: String, before: Cmp) -> Cmp:
  match a b before:
    case "" "" order: order
    case "" SCon{_, _} EQ{}: LT{}
    case "" SCon{_, _} order: order
    case SCon{Chr{_}, _} "" EQ{}: GT{}
    case SCon{Chr{_}, _} "" order: order
    case SCon{Chr{x}, s} SCon{Chr{y}, t} EQ{}: String.order.go(s, t, U32.cmp(x, y))
    case SCon{Chr{_}, _} SCon{Chr{_}, _} order: order

# Compares by the first code that differs. A prefix comes before its extensions.
def String.order(a: String, b: String) -> Cmp:
  String.order.go(a, b, EQ{})

# Whether two texts have the same characters.
def String.eq(a: String, b: String) -> Bool:
  Cmp.is_eq(String.order(a, b))

# Whether `a` sorts before `b`.
def String.is_lt(a: String, b: String) -> Bool:
  Cmp.is_lt(String.order(a, b))

# Whether `a` equals `b` or sorts before it.
def String.is_le(a: String, b: String) -> Bool:
  Cmp.is_le(String.order(a, b))

# Whether `a` sorts after `b`.
def String.is_gt(a: String, b: String) -> Bool:
  Cmp.is_gt(String.order(a, b))

# Whether `a` equals `b` or sorts after it.
def String.is_ge(a: String, b: String) -> Bool:
  Cmp.is_ge(String.order(a, b))

# Puts two heads back on the texts of a comparison.
def String.cmp.rec(c: Char, d: Char, tails: (String & String) & Cmp) -> (String & String) & Cmp:
  ((s, t), order) = tails
  ((SCon{c, s}, SCon{d, t}), order)

# Compares as `String.order` does, and hands both texts back.
def String.cmp(a: String, b: String) -> (String & String) & Cmp:
  match a b:
    case "" "": (("", ""), EQ{})
    case "" SCon{d, t}: (("", SCon{d, t}), LT{})
    case SCon{c, s} "": ((SCon{c, s}, ""), GT{})
    case SCon{c, s} SCon{d, t}: String.cmp.fin(s, t, Char.cmp(c, d))

# The tails decide only when the heads are equal.
def String.cmp.fin(s: String, t: String, heads: (Char & Char) & Cmp) -> (String & String) & Cmp:
  match heads:
    case ((c, d), EQ{}): String.cmp.rec(c, d, String.cmp(s, t))
    case ((c, d), order): ((SCon{c, s}, SCon{d, t}), order)
