# What a write means, as a type, and the proof that `write` has that meaning.
import Base
import ./contents.bend as C

# `after` is `before` with `value` written at `i`: that cell holds the value, and putting the old one back
# restores everything, so no other cell has changed.
type Wrote<-before: C.Contents, -i: U32, -value: F32, -after: C.Contents> is Data:
  Wrote{holds: {value == C.read(after, i) : F32}, undoes: {before == C.write(after, i, C.read(before, i)) : C.Contents}}

def keeps_size(c: C.Contents, +s: C.Search, -v: F32, goes_low: Bool)
    -> {C.size(c) == C.size(C.write.go(c, s, v, goes_low)) : U32}:
  match c goes_low:
    case C.Cell{value} _: {==}
    case C.Halves{low, high} True{}:
      %keeps_size(low, C.lower(s), v, C.is_low(C.lower(s))) : {C.size(c) == U32.shl(_) : U32}
      {==}
    case C.Halves{low, high} False{}: {==}

def holds(c: C.Contents, +s: C.Search, -v: F32, goes_low: Bool)
    -> {v == C.read.go(C.write.go(c, s, v, goes_low), s, goes_low) : F32}:
  match c goes_low:
    case C.Cell{value} _: {==}
    case C.Halves{low, high} True{}: holds(low, C.lower(s), v, C.is_low(C.lower(s)))
    case C.Halves{low, high} False{}: holds(high, C.higher(s), v, C.is_low(C.higher(s)))

def undoes(c: C.Contents, +s: C.Search, -v: F32, goes_low: Bool)
    -> {c == C.write.go(C.write.go(c, s, v, goes_low), s, C.read.go(c, s, goes_low), goes_low) : C.Contents}:
  match c goes_low:
    case C.Cell{value} _: {==}
    case C.Halves{low, high} True{}:
      %undoes(low, C.lower(s), v, C.is_low(C.lower(s))) : {c == C.Halves{_, high} : C.Contents}
      {==}
    case C.Halves{low, high} False{}:
      %undoes(high, C.higher(s), v, C.is_low(C.higher(s))) : {c == C.Halves{low, _} : C.Contents}
      {==}

def write_means(+c: C.Contents, i: U32, -v: F32) -> Wrote<c, i, v, C.write(c, i, v)>:
  +s = C.start(C.size(c), i)
  +same_size = keeps_size(c, s, v, C.is_low(s))
  -after = C.write(c, i, v)
  Wrote{
    %same_size : {v == C.read.go(after, C.start(_, i), C.is_low(C.start(_, i))) : F32}
    holds(c, s, v, C.is_low(s)),
    %same_size : {c == C.write.go(after, C.start(_, i), C.read(c, i), C.is_low(C.start(_, i))) : C.Contents}
    undoes(c, s, v, C.is_low(s)),
  }
