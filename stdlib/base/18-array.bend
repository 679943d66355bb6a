# Arrays of 2^d cells. An index is taken modulo the size, and every reader hands the array back with its answer.
# The equations walk a tree; compiled code reads and writes one block in constant time.

# An array of 2^`depth` cells that all hold `value`, written `[value : A^depth]`.
def Array.new(-A: Data, +depth: Nat, +value: A) -> Array<A>:
  match depth:
    case 0n: ALeaf{value}
    case 1n+d: ANode{Array.new(A, d, value), Array.new(A, d, value)}

# Doubles the size of a left half.
def Array.size.node(-A: Type, right: Array<A>, sized: Array<A> & U32) -> Array<A> & U32:
  (left, size) = sized
  (ANode{left, right}, U32.shl(size))

# The array, and its number of cells.
def Array.size(-A: Type, array: Array<A>) -> Array<A> & U32:
  match array:
    case ALeaf{x}: (ALeaf{x}, 1)
    case ANode{left, right}: Array.size.node(A, right, Array.size(A, left))

# Rebuilds a node round a visit to its left half.
def Array.swap.lo(-A: Type, right: Array<A>, visit: Array<A> & A) -> Array<A> & A:
  (left, x) = visit
  (ANode{left, right}, x)

# Rebuilds a node round a visit to its right half.
def Array.swap.hi(-A: Type, left: Array<A>, visit: Array<A> & A) -> Array<A> & A:
  (right, x) = visit
  (ANode{left, right}, x)

# Walks to a cell and copies it. `low` says whether the index lies in the left half.
def Array.get.go(-A: Data, array: Array<A>, size: U32, +index: U32, low: Bool) -> Array<A> & A:
  match array low:
    case ALeaf{+x} _: (ALeaf{x}, x)
    case ANode{left, right} True{}:
      +half = U32.shr(size)
      Array.swap.lo(A, right, Array.get.go(A, left, half, index, U32.is_lt(index, U32.shr(half))))
    case ANode{left, right} False{}:
      +half = U32.shr(size)
      +past = U32.sub(index, half)
      Array.swap.hi(A, left, Array.get.go(A, right, half, past, U32.is_lt(past, U32.shr(half))))

# Wraps the index of a read.
def Array.get.at(-A: Data, index: U32, sized: Array<A> & U32) -> Array<A> & A:
  (array, count) = sized
  +size : U32 = count
  +at = U32.and(index, U32.sub(size, 1))
  Array.get.go(A, array, size, at, U32.is_lt(at, U32.shr(size)))

# The array, and its cell at an index. For `Array<U32>` it is written `array[index]`.
def Array.get(-A: Data, array: Array<A>, +index: U32) -> Array<A> & A:
  Array.get.at(A, index, Array.size(A, array))

# Walks to a cell and exchanges it. `low` says whether the index lies in the left half.
def Array.swap.go(-A: Type, array: Array<A>, size: U32, +index: U32, value: A, low: Bool) -> Array<A> & A:
  match array low:
    case ALeaf{x} _: (ALeaf{value}, x)
    case ANode{left, right} True{}:
      +half = U32.shr(size)
      Array.swap.lo(A, right, Array.swap.go(A, left, half, index, value, U32.is_lt(index, U32.shr(half))))
    case ANode{left, right} False{}:
      +half = U32.shr(size)
      +past = U32.sub(index, half)
      Array.swap.hi(A, left, Array.swap.go(A, right, half, past, value, U32.is_lt(past, U32.shr(half))))

# Wraps the index of an exchange.
def Array.swap.at(-A: Type, index: U32, value: A, sized: Array<A> & U32) -> Array<A> & A:
  (array, count) = sized
  +size : U32 = count
  +at = U32.and(index, U32.sub(size, 1))
  Array.swap.go(A, array, size, at, value, U32.is_lt(at, U32.shr(size)))

# Stores a value, and gives the array with the cell's old value. This is how to read a cell that cannot be copied.
def Array.swap(-A: Type, array: Array<A>, +index: U32, value: A) -> Array<A> & A:
  Array.swap.at(A, index, value, Array.size(A, array))

# Drops the old value of an exchange.
def Array.set.fin(-A: Type, swapped: Array<A> & A) -> Array<A>:
  (array, _) = swapped
  array

# Stores a value at an index. For `Array<U32>` it is written `array[index] <- value`.
def Array.set(-A: Type, array: Array<A>, index: U32, value: A) -> Array<A>:
  Array.set.fin(A, Array.swap(A, array, index, value))

# Joins the copies of two halves.
def Array.clone.node(-A: Data, lefts: Array<A> & Array<A>, rights: Array<A> & Array<A>) -> Array<A> & Array<A>:
  (left, left_copy) = lefts
  (right, right_copy) = rights
  (ANode{left, right}, ANode{left_copy, right_copy})

# The array, and an independent copy.
def Array.clone(-A: Data, array: Array<A>) -> Array<A> & Array<A>:
  match array:
    case ALeaf{+x}: (ALeaf{x}, ALeaf{x})
    case ANode{left, right}: Array.clone.node(A, Array.clone(A, left), Array.clone(A, right))

# Puts the cells in front of `out`.
def Array.to_list.go(~A: Type, array: Array<A>, out: List<&1, A>) -> List<&1, A>:
  match array:
    case ALeaf{x}: x <> out
    case ANode{left, right}: Array.to_list.go(~A, left, Array.to_list.go(~A, right, out))

# The cells, from index 0.
def Array.to_list(~A: Type, array: Array<A>) -> List<&1, A>:
  Array.to_list.go(~A, array, [])

# Maps the `count` cells from `index` on into `out`. The cell at `index` has been read.
def Array.map.go(~A: Data, ~B: Data, ~f: A -> B, +count: Nat, +index: U32, out: Array<B>, read: Array<A> & A)
    -> Array<B>:
  match count read:
    case 0n, _: out
    case 1n+k, (array, x):
      +next = U32.inc(index)
      Array.map.go(~A, ~B, ~f, k, next, Array.set(B, out, index, f(x)), Array.get(A, array, next))

# Makes the new array out of the first result, and maps the other cells into it.
def Array.map.at(~A: Data, ~B: Data, ~f: A -> B, first: B, sized: Array<A> & U32) -> Array<B>:
  (array, count) = sized
  +size : U32 = count
  out = Array.new(B, U32.log2(size), first)
  Array.map.go(~A, ~B, ~f, U32.to_nat(U32.sub(size, 1)), 1, out, Array.get(A, array, 1))

# Maps the first cell.
def Array.map.seed(~A: Data, ~B: Data, ~f: A -> B, read: Array<A> & A) -> Array<B>:
  (array, x) = read
  Array.map.at(~A, ~B, ~f, f(x), Array.size(A, array))

# Applies `f` once to each cell, from index 0.
def Array.map(~A: Data, ~B: Data, ~f: A -> B, array: Array<A>) -> Array<B>:
  Array.map.seed(~A, ~B, ~f, Array.get(A, array, 0))

# Shows the cell that has been read, and the `count` after it.
def Array.show.go(~A: Data, ~f: String -> A -> String, count: Nat, +index: U32, before: String, read: Array<A> & A)
    -> String:
  match count read:
    case 0n, (_, x): f(before, x) ++ "]"
    case 1n+k, (array, x):
      +next = U32.inc(index)
      Array.show.go(~A, ~f, k, next, f(before, x) ++ ", ", Array.get(A, array, next))

# Starts to show an array of known size.
def Array.show.at(~A: Data, ~f: String -> A -> String, sized: Array<A> & U32) -> String:
  (array, size) = sized
  Array.show.go(~A, ~f, U32.to_nat(U32.sub(size, 1)), 0, "[", Array.get(A, array, 0))

# The array as `"[a, b]"`. `f` gets the text so far and a cell, and appends the cell.
def Array.show(~A: Data, ~f: String -> A -> String, array: Array<A>) -> String:
  Array.show.at(~A, ~f, Array.size(A, array))

# Writes the cell that has been read, and the `count` after it.
def Array.write.go(~A: Data, ~f: String -> A -> IO(Unit), count: Nat, +index: U32, before: String, read: Array<A> & A)
    -> IO(Unit):
  match count read:
    case 0n, (_, x): IO.bind(Unit, Unit, f(before, x), _ => IO.write("]"))
    case 1n+k, (array, x):
      +next = U32.inc(index)
      IO.bind(Unit, Unit, f(before, x), _ => Array.write.go(~A, ~f, k, next, ", ", Array.get(A, array, next)))

# Starts to write an array of known size.
def Array.write.at(~A: Data, ~f: String -> A -> IO(Unit), sized: Array<A> & U32) -> IO(Unit):
  (array, size) = sized
  Array.write.go(~A, ~f, U32.to_nat(U32.sub(size, 1)), 0, "[", Array.get(A, array, 0))

# Writes the array to standard output as `[a, b]`. `f` gets the punctuation before a cell and the cell, and writes both.
def Array.write(~A: Data, ~f: String -> A -> IO(Unit), array: Array<A>) -> IO(Unit):
  Array.write.at(~A, ~f, Array.size(A, array))

# Adds to a cell, modulo 2^32, and gives the array with the cell's old value.
law Array.atomic.add:
  for array: Array<U32>
  for +index: U32
  for +operand: U32
  Array<U32> & U32

# Lowers a cell to at most `operand`, and gives the array with the cell's old value.
law Array.atomic.min:
  for array: Array<U32>
  for +index: U32
  for +operand: U32
  Array<U32> & U32

# Raises a cell to at least `operand`, and gives the array with the cell's old value.
law Array.atomic.max:
  for array: Array<U32>
  for +index: U32
  for +operand: U32
  Array<U32> & U32

# Clears the bits of a cell that `operand` lacks, and gives the array with the cell's old value.
law Array.atomic.and:
  for array: Array<U32>
  for +index: U32
  for +operand: U32
  Array<U32> & U32

# Sets the bits of `operand` in a cell, and gives the array with the cell's old value.
law Array.atomic.or:
  for array: Array<U32>
  for +index: U32
  for +operand: U32
  Array<U32> & U32

# Flips the bits of `operand` in a cell, and gives the array with the cell's old value.
law Array.atomic.xor:
  for array: Array<U32>
  for +index: U32
  for +operand: U32
  Array<U32> & U32

# Stores `operand` in a cell, and gives the array with the cell's old value.
law Array.atomic.exch:
  for array: Array<U32>
  for +index: U32
  for +operand: U32
  Array<U32> & U32

# Stores `value` if the cell holds `expected`, and gives the array with the cell's old value.
law Array.atomic.cas:
  for array: Array<U32>
  for +index: U32
  for +expected: U32
  for +value: U32
  Array<U32> & U32

# Adds to a cell as `F32.add` does, and gives the array with the cell's old value.
law Array.atomic.fadd:
  for array: Array<F32>
  for +index: U32
  for +operand: F32
  Array<F32> & F32

# Two handles to the same cells, so that a write through one shows through the other. The equations do not say so.
@unsafe
def Array.fork(-A: Type, +array: Array<A>) -> Array<A> & Array<A>:
  (array, array)

# Gives up the second handle of a forked array.
@unsafe
def Array.join(-A: Type, array: Array<A>, other: Array<A>) -> Array<A>:
  array

# `Array.get` without wrapping the index. Past the end its answer is unspecified.
@unsafe
def Array.get_unchecked(-A: Data, array: Array<A>, +index: U32) -> Array<A> & A:
  Array.get(A, array, index)
