# Lists: their shape, and traversals. A traversal is a template, so its function may be called many times.

# The number of elements.
def List.length(q, -A: Kind(q), list: List<q, A>) -> Nat:
  match list:
    case []: 0n
    case _ <> xs: 1n+List.length(q, A, xs)

# Whether there are no elements.
def List.is_empty(q, -A: Kind(q), list: List<q, A>) -> Bool:
  match list:
    case []: True{}
    case _ <> _: False{}

# The elements of `front`, then those of `back`.
def List.append(q, -A: Kind(q), front: List<q, A>, back: List<q, A>) -> List<q, A>:
  match front:
    case []: back
    case x <> xs: x <> List.append(q, A, xs, back)

# Appends lists end to end.
def List.concat(q, -A: Kind(q), lists: List<q, List<q, A>>) -> List<q, A>:
  match lists:
    case []: []
    case xs <> more: List.append(q, A, xs, List.concat(q, A, more))

# Puts the elements, last first, in front of `out`.
def List.reverse.go(q, -A: Kind(q), list: List<q, A>, out: List<q, A>) -> List<q, A>:
  match list:
    case []: out
    case x <> xs: List.reverse.go(q, A, xs, x <> out)

# The elements, last first.
def List.reverse(q, -A: Kind(q), list: List<q, A>) -> List<q, A>:
  List.reverse.go(q, A, list, [])

# The first element, if there is one.
def List.head(q, -A: Kind(q), list: List<q, A>) -> Maybe<q, A>:
  match list:
    case []: None{}
    case x <> _: Some{x}

# All but the first element. The empty list stays empty.
def List.tail(q, -A: Kind(q), list: List<q, A>) -> List<q, A>:
  match list:
    case []: []
    case _ <> xs: xs

# The last element, or `latest` if there is none.
def List.last.go(q, -A: Kind(q), list: List<q, A>, latest: A) -> A:
  match list:
    case []: latest
    case x <> xs: List.last.go(q, A, xs, x)

# The last element, if there is one.
def List.last(q, -A: Kind(q), list: List<q, A>) -> Maybe<q, A>:
  match list:
    case []: None{}
    case x <> xs: Some{List.last.go(q, A, xs, x)}

# The element at an index from `0n`, or `None` past the end.
def List.get(q, -A: Kind(q), list: List<q, A>, index: Nat) -> Maybe<q, A>:
  match list index:
    case [], _: None{}
    case x <> _, 0n: Some{x}
    case _ <> xs, 1n+i: List.get(q, A, xs, i)

# Replaces the element at an index. Past the end, nothing changes.
def List.set(q, -A: Kind(q), list: List<q, A>, index: Nat, value: A) -> List<q, A>:
  match list index:
    case [], _: []
    case _ <> xs, 0n: value <> xs
    case x <> xs, 1n+i: x <> List.set(q, A, xs, i, value)

# The first `count` elements, or all of them if there are fewer.
def List.take(q, -A: Kind(q), list: List<q, A>, count: Nat) -> List<q, A>:
  match list count:
    case [], _: []
    case _ <> _, 0n: []
    case x <> xs, 1n+i: x <> List.take(q, A, xs, i)

# What follows the first `count` elements.
def List.drop(q, -A: Kind(q), list: List<q, A>, count: Nat) -> List<q, A>:
  match list count:
    case [], _: []
    case x <> xs, 0n: x <> xs
    case _ <> xs, 1n+i: List.drop(q, A, xs, i)

# Pairs elements by position, as far as the shorter list goes.
def List.zip(q, -A: Kind(q), r, -B: Kind(r), left: List<q, A>, right: List<r, B>) -> List<&1, A & B>:
  match left right:
    case [], _: []
    case _ <> _, []: []
    case x <> xs, y <> ys: (x, y) <> List.zip(q, A, r, B, xs, ys)

# Puts the numbers below `count` in front of `out`.
def List.range.go(+count: Nat, out: List<&2, Nat>) -> List<&2, Nat>:
  match count:
    case 0n: out
    case 1n+i: List.range.go(i, i <> out)

# The numbers below `count`, from `0n` up.
def List.range(count: Nat) -> List<&2, Nat>:
  List.range.go(count, [])

# `count` copies of a value.
def List.replicate(-A: Data, count: Nat, +value: A) -> List<&2, A>:
  match count:
    case 0n: []
    case 1n+i: value <> List.replicate(A, i, value)

# Applies `f` to each element. It takes affine lists only.
def List.map(~A: Type, ~B: Type, ~f: A -> B, list: List<&1, A>) -> List<&1, B>:
  match list:
    case []: []
    case x <> xs: f(x) <> List.map(~A, ~B, ~f, xs)

# Combines the elements from the first: `f(f(start, x0), x1)`.
def List.foldl(~q: Quant, ~A: Kind(q), ~B: Type, ~f: B -> A -> B, list: List<q, A>, start: B) -> B:
  match list:
    case []: start
    case x <> xs: List.foldl(~q, ~A, ~B, ~f, xs, f(start, x))

# Combines the elements from the last: `f(x0, f(x1, end))`.
def List.foldr(~q: Quant, ~A: Kind(q), ~B: Type, ~f: A -> B -> B, list: List<q, A>, end: B) -> B:
  match list:
    case []: end
    case x <> xs: f(x, List.foldr(~q, ~A, ~B, ~f, xs, end))

# Puts `x` in front of the list if it is to be kept.
def List.filter.put(-A: Data, x: A, list: List<&2, A>, keep: Bool) -> List<&2, A>:
  match keep:
    case False{}: list
    case True{}: x <> list

# The elements that satisfy `f`, in order.
def List.filter(~A: Data, ~f: A -> Bool, list: List<&2, A>) -> List<&2, A>:
  match list:
    case []: []
    case +x <> xs: List.filter.put(A, x, List.filter(~A, ~f, xs), f(x))

# Stops at a hit, and otherwise searches on.
def List.any.if(more: Unit -> Bool, hit: Bool) -> Bool:
  match hit:
    case False{}: more(Unit{})
    case True{}: True{}

# Whether some element satisfies `f`. It stops at the first that does.
def List.any(~q: Quant, ~A: Kind(q), ~f: A -> Bool, list: List<q, A>) -> Bool:
  match list:
    case []: False{}
    case x <> xs: List.any.if(_ => List.any(~q, ~A, ~f, xs), f(x))

# Stops at a miss, and otherwise tests on.
def List.all.if(more: Unit -> Bool, hit: Bool) -> Bool:
  match hit:
    case False{}: False{}
    case True{}: more(Unit{})

# Whether every element satisfies `f`. It stops at the first that does not.
def List.all(~q: Quant, ~A: Kind(q), ~f: A -> Bool, list: List<q, A>) -> Bool:
  match list:
    case []: True{}
    case x <> xs: List.all.if(_ => List.all(~q, ~A, ~f, xs), f(x))

# Answers `x` at a hit, and otherwise searches on.
def List.find.if(-A: Data, x: A, more: Unit -> Maybe<&2, A>, hit: Bool) -> Maybe<&2, A>:
  match hit:
    case False{}: more(Unit{})
    case True{}: Some{x}

# The first element that satisfies `f`, if any does.
def List.find(~A: Data, ~f: A -> Bool, list: List<&2, A>) -> Maybe<&2, A>:
  match list:
    case []: None{}
    case +x <> xs: List.find.if(A, x, _ => List.find(~A, ~f, xs), f(x))

# Whether some element is the `same` as `wanted`.
def List.contains(~A: Data, ~same: A -> A -> Bool, list: List<&2, A>, +wanted: A) -> Bool:
  match list:
    case []: False{}
    case +x <> xs: List.any.if(_ => List.contains(~A, ~same, xs, wanted), same(x, wanted))
