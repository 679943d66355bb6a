// The median of the whole numbers on the command line, by a sort that is proved right.

import { toArray, toList } from "bendts/runtime";
import { sort } from "./out/main.js";

try {
  const sorted = toArray(sort(toList(process.argv.slice(2).map(Number))));
  console.log(`sorted: ${sorted.join(" ")}`);
  console.log(`median: ${sorted[Math.floor(sorted.length / 2)] ?? "none"}`);
} catch (error) {
  // The proofs speak of `Nat`s, so the export refuses any other number.
  if (!(error instanceof RangeError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
