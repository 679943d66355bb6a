# The contents of an array, as a value that a proof may mention as often as it likes.
# Base's arrays are trees in the logic, and the lemmas here say that its reads and writes follow `read` and `write`.
import Base

type Contents is Data:
  Cell{value: F32}
  Halves{low: Contents, high: Contents}

# The array with these contents. Every array is one of these.
def array(c: Contents) -> Array<F32>:
  match c:
    case Cell{value}: ALeaf{value}
    case Halves{low, high}: ANode{array(low), array(high)}

def size(c: Contents) -> U32:
  match c:
    case Cell{value}: 1
    case Halves{low, high}: U32.shl(size(low))

# Where a search for a cell has got to: among `count` cells, it wants number `index`.
type Search is Data:
  Search{count: U32, index: U32}

def start(+count: U32, i: U32) -> Search:
  Search{count, U32.and(i, U32.sub(count, 1))}

def count(s: Search) -> U32:
  Search{n, i} = s
  n

def index(s: Search) -> U32:
  Search{n, i} = s
  i

def is_low(+s: Search) -> Bool:
  U32.is_lt(index(s), U32.shr(count(s)))

def lower(+s: Search) -> Search:
  Search{U32.shr(count(s)), index(s)}

def higher(+s: Search) -> Search:
  Search{U32.shr(count(s)), U32.sub(index(s), U32.shr(count(s)))}

def read.go(c: Contents, +s: Search, goes_low: Bool) -> F32:
  match c goes_low:
    case Cell{value} _: value
    case Halves{low, high} True{}: read.go(low, lower(s), is_low(lower(s)))
    case Halves{low, high} False{}: read.go(high, higher(s), is_low(higher(s)))

def write.go(c: Contents, +s: Search, v: F32, goes_low: Bool) -> Contents:
  match c goes_low:
    case Cell{value} _: Cell{v}
    case Halves{low, high} True{}: Halves{write.go(low, lower(s), v, is_low(lower(s))), high}
    case Halves{low, high} False{}: Halves{low, write.go(high, higher(s), v, is_low(higher(s)))}

def read(+c: Contents, i: U32) -> F32:
  +s = start(size(c), i)
  read.go(c, s, is_low(s))

def write(+c: Contents, i: U32, v: F32) -> Contents:
  +s = start(size(c), i)
  write.go(c, s, v, is_low(s))

def Answer() -> Type:
  Array<F32> & F32

def size_agrees(c: Contents) -> {(array(c), size(c)) == Array.size(F32, array(c)) : Array<F32> & U32}:
  match c:
    case Cell{value}: {==}
    case Halves{+low, high}:
      %size_agrees(low) : {(array(c), size(c)) == Array.size.node(F32, array(high), _) : Array<F32> & U32}
      {==}

def get_agrees.go(c: Contents, +s: Search, goes_low: Bool)
    -> {(array(c), read.go(c, s, goes_low)) == Array.get.go(F32, array(c), count(s), index(s), goes_low) : Answer()}:
  match c goes_low:
    case Cell{value} _: {==}
    case Halves{low, high} True{}:
      %get_agrees.go(low, lower(s), is_low(lower(s)))
        : {(array(c), read.go(c, s, True{})) == Array.swap.lo(F32, array(high), _) : Answer()}
      {==}
    case Halves{low, high} False{}:
      %get_agrees.go(high, higher(s), is_low(higher(s)))
        : {(array(c), read.go(c, s, False{})) == Array.swap.hi(F32, array(low), _) : Answer()}
      {==}

# `Array.get` gives back the array that it was given, and what `read` finds.
def get_agrees(+c: Contents, i: U32) -> {(array(c), read(c, i)) == Array.get(F32, array(c), i) : Answer()}:
  %size_agrees(c) : {(array(c), read(c, i)) == Array.get.at(F32, i, _) : Answer()}
  +s = start(size(c), i)
  get_agrees.go(c, s, is_low(s))

def swap_agrees.go(c: Contents, +s: Search, -v: F32, goes_low: Bool)
    -> {
      (array(write.go(c, s, v, goes_low)), read.go(c, s, goes_low))
      == Array.swap.go(F32, array(c), count(s), index(s), v, goes_low)
      : Answer()
    }:
  match c goes_low:
    case Cell{value} _: {==}
    case Halves{low, high} True{}:
      %swap_agrees.go(low, lower(s), v, is_low(lower(s)))
        : {(array(write.go(c, s, v, True{})), read.go(c, s, True{})) == Array.swap.lo(F32, array(high), _) : Answer()}
      {==}
    case Halves{low, high} False{}:
      %swap_agrees.go(high, higher(s), v, is_low(higher(s)))
        : {(array(write.go(c, s, v, False{})), read.go(c, s, False{})) == Array.swap.hi(F32, array(low), _) : Answer()}
      {==}

# `Array.set` does to an array what `write` does to its contents.
def set_agrees(+c: Contents, i: U32, -v: F32) -> {array(write(c, i, v)) == Array.set(F32, array(c), i, v) : Array<F32>}:
  %size_agrees(c) : {array(write(c, i, v)) == Array.set.fin(F32, Array.swap.at(F32, i, v, _)) : Array<F32>}
  +s = start(size(c), i)
  %swap_agrees.go(c, s, v, is_low(s)) : {array(write(c, i, v)) == Array.set.fin(F32, _) : Array<F32>}
  {==}
