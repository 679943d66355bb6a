# What TypeScript gets. Building this file checks the proofs that it imports, and they leave no trace in the output.
import Base
import ./proof.bend as Proof
import ./sort.bend as S

# The same numbers, from least to greatest. Both halves of that sentence are proved, for every list.
def sort(numbers: +List<Nat>) -> +List<Nat>:
  S.sort(numbers)
