# The build checks this file once, so that V8's code cache holds the code that a typical check runs.
import Base
import bendts-tensor@1.0.0.0/buffer.bend as Buffer

type Tree<q, -A: Kind(q)> is Kind(q):
  Leaf{}
  Node{left: Tree<q, A>, item: A, right: Tree<q, A>}

def size(q, -A: Kind(q), tree: Tree<q, A>) -> Nat:
  match tree:
    case Leaf{}:
      0n
    case Node{left, item, right}:
      1n+Nat.add(size(q, A, left), size(q, A, right))

law add_zero:
  for n: Nat
  {Nat.add(n, 0n) == n : Nat}

def add_zero(n):
  match n:
    case 0n:
      {==}
    case 1n+p:
      %add_zero(p) : {1n+Nat.add(p, 0n) == 1n+_ : Nat}
      {==}

def twice(~f: F32 -> F32, x: F32) -> F32:
  f(f(x))

def swap(-A: Type, -B: Type, pair: A & B) -> B & A:
  (a, b) = pair
  (b, a)

def mixed(+x: F32, +n: U32) -> List<F32> & U32:
  y = twice(~(v => (v * 2.0 : F32)), x)
  ([y, x], (n + n * 3 : U32))

def sums() -> {Nat.mul(3n, 4n) == U32.to_nat(12) : Nat}:
  {==}

def main() -> IO(Unit):
  do IO<Unit>:
    IO.print("hello")
    IO.print("world")
