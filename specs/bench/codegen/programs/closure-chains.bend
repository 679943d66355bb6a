# Walks one tree `size` times in three ways that build closures out of closures.
# Measures a difference list, a fold that passes continuations, and a pipeline composed at run time.
import Base

type Tree is Data:
  Tip{label: U32}
  Fork{left: Tree, right: Tree}

def grow(+depth: Nat, +seed: U32) -> Tree:
  match depth:
    case 0n:
      Tip{(seed >> 12n : U32)}
    case 1n+below:
      Fork{grow(below, (seed * 1664525 + 1 : U32)), grow(below, (seed * 22695477 + 7 : U32))}

def compose(-A: Type, outer: A -> A, inner: A -> A) -> A -> A:
  x => outer(inner(x))

def labels(tree: Tree, rest: List<&2, U32> -> List<&2, U32>) -> List<&2, U32> -> List<&2, U32>:
  match tree:
    case Tip{label}:
      compose(List<&2, U32>, others => label <> others, rest)
    case Fork{left, right}:
      labels(left, labels(right, rest))

def weigh(tree: Tree, then: U32 -> U32) -> U32:
  match tree:
    case Tip{label}:
      then(label)
    case Fork{left, right}:
      weigh(left, low => weigh(right, high => then(((low * 3 + high) .&. 1048575 : U32))))

def pipeline(steps: List<&2, U32>, before: U32 -> U32) -> U32 -> U32:
  match steps:
    case []:
      before
    case step <> later:
      pipeline(later, compose(U32, x => ((x * 31 + step) .&. 1048575 : U32), before))

def rounds(count: Nat, +tree: Tree, +sum: U32) -> U32:
  match count:
    case 0n:
      sum
    case 1n+rest:
      steps = labels(tree, others => others)([sum])
      rounds(rest, tree, pipeline(steps, x => x)(weigh(tree, weight => (weight + sum : U32))))

def run(size: U32) -> U32:
  rounds(U32.to_nat(size), grow(6n, 1), 0)
