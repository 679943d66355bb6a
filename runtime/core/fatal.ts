// The errors that end a Bend program. Bend code cannot catch them; a JavaScript caller can.

/** A limit of the machine that the checker knows nothing of, such as a `Nat` past 2^48 − 1, or a deadlock. */
export class FatalError extends Error {
  override name = "FatalError";
}

export function fatal(reason: string): never {
  throw new FatalError(`bend: ${reason}`);
}

/** Ends code that only an unsafe def can reach, or that joins unequal halves of an array. */
export function failStop(): never {
  return fatal("runtime fail-stop");
}
