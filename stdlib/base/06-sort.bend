# A stable bottom-up merge sort. The list's length is the fuel of the passes, and of each merge.

# Moves the smaller head to the output. A merge's state is its reversed output and its two inputs.
def List.merge.step(-A: Data, out: List<&2, A>, x: A, xs: List<&2, A>, y: A, ys: List<&2, A>, ordered: Bool)
    -> List<&2, A> & List<&2, A> & List<&2, A>:
  match ordered:
    case False{}: (y <> out, x <> xs, ys)
    case True{}: (x <> out, xs, y <> ys)

# Merges two sorted runs.
def List.merge.go(~A: Data, ~le: A -> A -> Bool, fuel: Nat, state: List<&2, A> & List<&2, A> & List<&2, A>)
    -> List<&2, A>:
  match fuel state:
    case 0n, (out, xs, ys): List.reverse.go(&2, A, out, List.append(&2, A, xs, ys))
    case 1n+k, (out, [], []): List.reverse.go(&2, A, out, [])
    case 1n+k, (out, [], y <> ys): List.reverse.go(&2, A, out, y <> ys)
    case 1n+k, (out, x <> xs, []): List.reverse.go(&2, A, out, x <> xs)
    case 1n+k, (out, +x <> xs, +y <> ys): List.merge.go(~A, ~le, k, List.merge.step(A, out, x, xs, y, ys, le(x, y)))

# Two elements as a sorted run.
def List.sort.pair(-A: Data, x: A, y: A, ordered: Bool) -> List<&2, A>:
  match ordered:
    case True{}: [x, y]
    case False{}: [y, x]

# Cuts a list into sorted runs of two.
def List.sort.pairs(~A: Data, ~le: A -> A -> Bool, list: List<&2, A>) -> List<&2, List<&2, A>>:
  match list:
    case []: []
    case [x]: [[x]]
    case +x <> +y <> xs: List.sort.pair(A, x, y, le(x, y)) <> List.sort.pairs(~A, ~le, xs)

# Merges neighbouring runs, which halves their number.
def List.sort.pass(~A: Data, ~le: A -> A -> Bool, +length: Nat, runs: List<&2, List<&2, A>>) -> List<&2, List<&2, A>>:
  match runs:
    case []: []
    case [xs]: [xs]
    case xs <> ys <> more: List.merge.go(~A, ~le, length, ([], xs, ys)) <> List.sort.pass(~A, ~le, length, more)

# Makes passes until one run is left.
def List.sort.go(~A: Data, ~le: A -> A -> Bool, fuel: Nat, +length: Nat, runs: List<&2, List<&2, A>>) -> List<&2, A>:
  match fuel runs:
    case 0n, _: List.concat(&2, A, runs)
    case 1n+k, []: []
    case 1n+k, [xs]: xs
    case 1n+k, xs <> ys <> more: List.sort.go(~A, ~le, k, length, List.sort.pass(~A, ~le, length, xs <> ys <> more))

# Sorts by `le`, which says whether its first argument may come first. Equal elements keep their order.
def List.sort(~A: Data, ~le: A -> A -> Bool, list: List<&2, A>) -> List<&2, A>:
  match list:
    case []: []
    case +x <> +xs:
      +length = List.length(&2, A, x <> xs)
      List.sort.go(~A, ~le, length, length, List.sort.pairs(~A, ~le, x <> xs))
