// The commonest first mistake: using Base without `import Base`.

import type { Program } from "../program/program.js";
import type { Diagnostic } from "../source/diagnostic.js";
import { insertion, newlineOf } from "../source/edits.js";
import type { Span } from "../source/source.js";
import { quoted } from "./wording.js";

/** The first words of Base's names. Base is not loaded, so it cannot be asked. */
const FAMILIES = new Set(
  `Array Bool Char Cmp Either Empty Equal Exists F32 IO List Map Maybe Nat Or Pair Result Set Sigma String U32 Unit Word
   ALeaf ANode Chr Con Done EQ Fail False GT Inl Inr LT Nil None SCon SNil Some Succ True Tuple Zero`.split(/\s+/),
);

export function missingBase(program: Program, name: string, span: Span): Diagnostic | undefined {
  if (!FAMILIES.has(name.split(".")[0]) || program.modules.some(({ inBase }) => inBase)) return undefined;
  const { source } = span;
  return {
    severity: "error",
    code: "base-not-imported",
    message: `${quoted(name)} belongs to Base, which is not imported`,
    span,
    hint: "add `import Base` at the top of the file",
    fix: [insertion(source, 0, `import Base${newlineOf(source)}`)],
  };
}
