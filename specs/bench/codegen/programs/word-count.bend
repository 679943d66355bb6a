# Writes `size` pseudo-random words as text, reads them back, and counts each in a map, size / 200 times over.
# Measures strings built by `++`, a scanner that goes character by character, and Base's Map.
import Base

def next(seed: U32) -> U32:
  (seed * 1664525 + 1013904223 : U32)

def spell(letters: Nat, +bits: U32) -> String:
  match letters:
    case 0n:
      ""
    case 1n+rest:
      SCon{Char.from_u32((97 + (bits .&. 7) : U32)), spell(rest, (bits >> 3n : U32))}

def write_words(count: Nat, +seed: U32) -> String:
  match count:
    case 0n:
      ""
    case 1n+rest:
      spell(1n+U32.to_nat((seed >> 30n : U32)), (seed >> 12n : U32)) ++ " " ++ write_words(rest, next(seed))

def bump(word: String, found: Map<&2, U32> & U32) -> Map<&2, U32>:
  (counts, seen) = found
  Map.set(&2, U32, counts, word, (seen + 1 : U32))

def record(+word: String, counts: Map<&2, U32>) -> Map<&2, U32>:
  bump(word, Map.get(U32, 0, counts, word))

def count_words(text: String, word: String, counts: Map<&2, U32>) -> Map<&2, U32>:
  match text:
    case "":
      counts
    case SCon{' ', rest}:
      count_words(rest, "", record(word, counts))
    case SCon{letter, rest}:
      count_words(rest, word ++ Char.show(Char.to_upper(letter)), counts)

def digest(entries: List<&2, Sigma<&2, &2, String, _ => U32>>, sum: U32) -> U32:
  match entries:
    case []:
      sum
    case (word, seen) <> rest:
      digest(rest, (sum * 31 + seen * U32.from_nat(String.length(word)) : U32))

def count_rounds(rounds: Nat, +length: Nat, +sum: U32) -> U32:
  match rounds:
    case 0n:
      sum
    case 1n+rest:
      counts = count_words(write_words(length, next(sum)), "", Map.new(&2, U32))
      count_rounds(rest, length, digest(Map.to_list(&2, U32, counts), sum))

def run(+size: U32) -> U32:
  count_rounds(U32.to_nat((size / 200 : U32)), U32.to_nat(size), 1)
