# Multiplies two arrays, cell by cell, into a third. An array has one owner, so it is written in place,
# and whoever reads one must hand it back.
import Base

type Arrays is Type:
  Arrays{left: Array<F32>, right: Array<F32>, product: Array<F32>}

def step.write(i: U32, left: Array<F32> & F32, right: Array<F32> & F32, product: Array<F32>) -> Arrays:
  (xs, x) = left
  (ys, y) = right
  Arrays{xs, ys, Array.set(F32, product, i, F32.mul(x, y))}

# Writes cell `i` of the product.
def step(+i: U32, arrays: Arrays) -> Arrays:
  Arrays{left, right, product} = arrays
  step.write(i, Array.get(F32, left, i), Array.get(F32, right, i), product)

# Writes the first `count` cells of the product.
def multiply(count: Nat, arrays: Arrays) -> Arrays:
  match count:
    case 0n: arrays
    case 1n++last: multiply(last, step(U32.from_nat(last), arrays))
