# Theorems about multiply.bend, for arrays of any size, and a run of it.
import Base
import ./contents.bend as C
import ./multiply.bend as M
import ./writes.bend as Writes

def arrays(left: C.Contents, right: C.Contents, product: C.Contents) -> M.Arrays:
  M.Arrays{C.array(left), C.array(right), C.array(product)}

def term(left: C.Contents, right: C.Contents, +i: U32) -> F32:
  F32.mul(C.read(left, i), C.read(right, i))

# A step hands both operands back unchanged, and writes one cell of the product.
def step_writes(+i: U32, +left: C.Contents, +right: C.Contents, product: C.Contents)
    -> {
      arrays(left, right, C.write(product, i, term(left, right, i)))
      == M.step(i, arrays(left, right, product))
      : M.Arrays
    }:
  -after = arrays(left, right, C.write(product, i, term(left, right, i)))
  %C.get_agrees(left, i) : {after == M.step.write(i, _, Array.get(F32, C.array(right), i), C.array(product)) : M.Arrays}
  %C.get_agrees(right, i) : {after == M.step.write(i, (C.array(left), C.read(left, i)), _, C.array(product)) : M.Arrays}
  %C.set_agrees(product, i, term(left, right, i)) : {after == M.Arrays{C.array(left), C.array(right), _} : M.Arrays}
  {==}

# That write is a write in the sense of `Wrote`: it sets its cell and no other.
def step_means(+i: U32, -left: C.Contents, -right: C.Contents, product: C.Contents)
    -> Writes.Wrote<product, i, term(left, right, i), C.write(product, i, term(left, right, i))>:
  Writes.write_means(product, i, term(left, right, i))

def operands(all: M.Arrays) -> Array<F32> & Array<F32>:
  M.Arrays{left, right, product} = all
  (left, right)

# So the whole loop hands both operands back unchanged, however long it runs.
def operands_come_back(count: Nat, +left: C.Contents, +right: C.Contents, +product: C.Contents)
    -> {
      (C.array(left), C.array(right))
      == operands(M.multiply(count, arrays(left, right, product)))
      : Array<F32> & Array<F32>
    }:
  match count:
    case 0n: {==}
    case 1n++last:
      +i = U32.from_nat(last)
      %step_writes(i, left, right, product)
        : {(C.array(left), C.array(right)) == operands(M.multiply(last, _)) : Array<F32> & Array<F32>}
      operands_come_back(last, left, right, C.write(product, i, term(left, right, i)))

def four(a: F32, b: F32, c: F32, d: F32) -> Array<F32>:
  ANode{ANode{ALeaf{a}, ALeaf{b}}, ANode{ALeaf{c}, ALeaf{d}}}

def main() -> M.Arrays:
  M.multiply(4n, M.Arrays{four(1.0, 2.0, 3.0, 4.0), four(10.0, 20.0, 30.0, 40.0), [0.0 : F32*4n]})
