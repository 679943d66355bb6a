# Relabels the leaves of a tree with pseudo-random numbers, `size` times, and hashes the last.
# Measures a monad whose actions are functions of a state: every step of the source makes and calls closures.
import Base

type Tree is Data:
  Tip{label: U32}
  Fork{left: Tree, right: Tree}

def State(-A: Type) -> Type:
  U32 -> A & U32

def State.pure(-A: Type, value: A) -> State(A):
  seed => (value, seed)

def State.go(-A: Type, -B: Type, stepped: A & U32, rest: A -> State(B)) -> B & U32:
  (value, seed) = stepped
  rest(value, seed)

def State.bind(-A: Type, -B: Type, action: State(A), rest: A -> State(B)) -> State(B):
  seed => State.go(A, B, action(seed), rest)

def fresh() -> State(U32):
  +seed => ((seed >> 8n : U32), ((seed * 1664525 + 1013904223) .&. 1073741823 : U32))

def relabel(tree: Tree) -> State(Tree):
  match tree:
    case Tip{old}:
      do State<Tree>:
        label : U32 <- fresh()
        return Tip{(label .^. old : U32)}
    case Fork{left, right}:
      do State<Tree>:
        low : Tree <- relabel(left)
        high : Tree <- relabel(right)
        return Fork{low, high}

def grow(+depth: Nat) -> Tree:
  match depth:
    case 0n:
      Tip{0}
    case 1n+below:
      Fork{grow(below), grow(below)}

def digest(tree: Tree, sum: U32) -> U32:
  match tree:
    case Tip{label}:
      (sum * 31 + label : U32)
    case Fork{left, right}:
      digest(right, digest(left, sum))

def relabel_rounds(rounds: Nat, stepped: Tree & U32) -> U32:
  match rounds:
    case 0n:
      (tree, seed) = stepped
      digest(tree, seed)
    case 1n+rest:
      (tree, seed) = stepped
      relabel_rounds(rest, relabel(tree, seed))

def run(size: U32) -> U32:
  relabel_rounds(U32.to_nat(size), (grow(10n), 1))
