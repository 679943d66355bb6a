# Searching, splitting and trimming text.

# `String.starts_with`, with the prefix first.
def String.starts_with.go(prefix: String, text: String) -> Bool:
  match prefix text:
    case "" _: True{}
    case SCon{_, _} "": False{}
    case SCon{d, rest} SCon{c, s}: String.starts_with.go.if(rest, s, Char.is_eq(c, d))

# Compares on only after equal characters.
def String.starts_with.go.if(prefix: String, text: String, same: Bool) -> Bool:
  match same:
    case False{}: False{}
    case True{}: String.starts_with.go(prefix, text)

# Whether the text begins with `prefix`.
def String.starts_with(text: String, prefix: String) -> Bool:
  String.starts_with.go(prefix, text)

# Adds the number of characters to `count`.
def String.ends_with.len(text: String, count: Nat) -> Nat:
  match text:
    case "": count
    case SCon{_, s}: String.ends_with.len(s, 1n+count)

# Whether the text ends with `suffix`.
def String.ends_with(text: String, suffix: String) -> Bool:
  match suffix:
    case "": True{}
    case SCon{+c, +rest}:
      +whole = text
      start = Nat.sub(String.ends_with.len(whole, 0n), String.ends_with.len(suffix, 0n))
      String.eq(String.drop(whole, start), suffix)

# Whether `pattern` occurs anywhere in the text.
def String.contains(+text: String, +pattern: String) -> Bool:
  match text:
    case "": String.is_empty(pattern)
    case SCon{c, s}: String.contains.if(s, pattern, String.starts_with(SCon{c, s}, pattern))

# Stops at a hit, and otherwise searches on.
def String.contains.if(text: String, pattern: String, hit: Bool) -> Bool:
  match hit:
    case False{}: String.contains(text, pattern)
    case True{}: True{}

# Puts a character in front of the first part.
def String.split.push(c: Char, parts: List<&2, String>) -> List<&2, String>:
  match parts:
    case []: [SCon{c, ""}]
    case part <> more: SCon{c, part} <> more

# A separator starts a new part, and any other character joins the first.
def String.split.fin(c: Char, parts: List<&2, String>, separates: Bool) -> List<&2, String>:
  match separates:
    case False{}: String.split.push(c, parts)
    case True{}: "" <> parts

# The parts between separators, empty ones included. There is always at least one.
def String.split(text: String, +separator: Char) -> List<&2, String>:
  match text:
    case "": [""]
    case SCon{+c, s}: String.split.fin(c, String.split(s, separator), Char.is_eq(c, separator))

# The parts between line feeds. A final line feed gives a last, empty part.
def String.lines(text: String) -> List<&2, String>:
  String.split(text, '\n')

# Removes white space from the start.
def String.trim_start(text: String) -> String:
  match text:
    case "": ""
    case SCon{+c, s}: String.trim_start.if(s, c, Char.is_space(c))

# Stops at the first character that is not white space.
def String.trim_start.if(rest: String, c: Char, space: Bool) -> String:
  match space:
    case False{}: SCon{c, rest}
    case True{}: String.trim_start(rest)

# Removes white space from the end.
def String.trim_end(text: String) -> String:
  String.reverse(String.trim_start(String.reverse(text)))

# Removes white space from both ends.
def String.trim(text: String) -> String:
  String.trim_end(String.trim_start(text))
