// What specs of error reports share: snapshots that show the source above its report, and applying a fix.

import { expect } from "vitest";
import type { Program } from "../../compiler/program/program.js";
import { diagnose } from "../../compiler/report/describe.js";
import type { Edit } from "../../compiler/source/diagnostic.js";
import { check, PROJECT, report } from "./check.js";

export type Files = Record<string, string>;

export function applyEdits(files: Files, edits: readonly Edit[]): Files {
  const edited = { ...files };
  for (const { span, text } of edits.toSorted((a, b) => b.span.start - a.span.start)) {
    const path = span.source.path.replace(`${PROJECT}/`, "");
    edited[path] = edited[path].slice(0, span.start) + text + edited[path].slice(span.end);
  }
  return edited;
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
    mended = applyEdits(mended ?? files, fix);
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
