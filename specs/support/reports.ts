// What specs of error reports share: snapshots that show the source above its report, and applying a fix.

import { expect } from "vitest";
import { applyEdits } from "../../compiler/analysis/edits.js";
import type { Program } from "../../compiler/program/program.js";
import { diagnose } from "../../compiler/report/describe.js";
import type { Edit } from "../../compiler/source/diagnostic.js";
import { check, PROJECT, report } from "./check.js";

export type Files = Record<string, string>;

function edited(files: Files, edits: readonly Edit[]): Files {
  const texts = [...applyEdits(edits)].map(([path, text]) => [path.replace(`${PROJECT}/`, ""), text]);
  return { ...files, ...Object.fromEntries(texts) };
}

/** Applies the first fix that is offered until none is, and expects no error to be left. Gives the mended files. */
export function expectFixesToWork(files: Files, entry = "main.bend"): Files | undefined {
  let mended: Files | undefined;
  for (let round = 0; round < 10; round++) {
    const program = check(mended ?? files, entry);
    const fix = diagnose(program).find((diagnostic) => diagnostic.fix)?.fix;
    if (fix === undefined) {
      if (mended) expect(program.verdict, `${mended[entry]}\n${report(program)}`).not.toBe("error");
      return mended;
    }
    mended = edited(mended ?? files, fix);
  }
  return expect.fail("the fixes never end");
}

/** The sources, the report, and the lines that its fixes bring in. */
export function transcript(files: Files, program: Program, mended?: Files): string {
  const sources = Object.entries(files).map(([path, text]) => `----- ${path}\n${text.trimEnd()}\n`);
  const fixed = Object.entries(mended ?? {}).flatMap(([path, text]) => {
    const before = new Set(files[path].split("\n"));
    return text.split("\n").filter((line) => !before.has(line));
  });
  const fix = fixed.length > 0 ? [`----- the fix writes\n${fixed.join("\n")}\n`] : [];
  return [...sources, `----- report\n${report(program)}\n`, ...fix].join("\n");
}
