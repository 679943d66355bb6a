// The variables that a long `do` block keeps for its later steps: a row for each stretch of the block.
// An action may run twice, so a stretch adds its row to a copy.

export function save(saved: readonly unknown[], row: readonly unknown[]): unknown[] {
  return [...saved, row];
}

export function restore<A>(saved: readonly unknown[], stretch: number, slot: number): A {
  return (saved[stretch] as readonly A[])[slot];
}
