// Every code that a diagnostic can have, with its explanation.

import { buildingErrors } from "./building.js";
import { caseErrors } from "./cases.js";
import { type Entry, mended } from "./entry.js";
import { habitErrors } from "./habits.js";
import { loadingErrors } from "./loading.js";
import { loweringErrors } from "./lowering.js";
import { nameErrors } from "./names.js";
import { patternErrors } from "./patterns.js";
import { proofErrors } from "./proofs.js";
import { quantityErrors } from "./quantities.js";
import { syntaxErrors } from "./syntax.js";
import { templateErrors } from "./templates.js";
import { typeErrors } from "./types.js";

/** Any layer can reach a limit. */
const limit: Entry = {
  summary: "checking would take too long, or too much memory",
  explanation:
    "Types and `@unsafe` defs may reduce for ever, so each declaration has a budget of steps and memory. Nesting, " +
    "case trees and template instances have limits too. A program that reaches one is never accepted.\n\n" +
    "If the work is finite but large, `--budget` multiplies the steps and memory that are allowed.",
  ...mended("\ndef answer() -> U32:\n  (x => x(x))(x => x(x))", "(x => x(x))(x => x(x))", "(x => x)(42)"),
};

export const catalogue: ReadonlyMap<string, Entry> = new Map(
  Object.entries({
    ...loadingErrors,
    ...syntaxErrors,
    ...habitErrors,
    ...loweringErrors,
    ...patternErrors,
    ...nameErrors,
    ...typeErrors,
    ...quantityErrors,
    ...caseErrors,
    ...proofErrors,
    ...templateErrors,
    ...buildingErrors,
    limit,
  }),
);
