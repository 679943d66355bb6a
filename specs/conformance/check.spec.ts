import { expect, test } from "vitest";
import { diagnose } from "../../compiler/report/describe.js";
import { checkFile, report } from "../support/check.js";
import { cases } from "./cases.js";

/** The lines of the declaration round `line`, with the first of the next, where a cut-off one is noticed. */
function linesAround(text: string, line: number): [number, number] {
  const lines = text.split("\n");
  const starts = lines.flatMap((start, index) => (/^(@unsafe|def|type|law|import)\b/.test(start) ? [index + 1] : []));
  return [starts.findLast((start) => start <= line) ?? 1, starts.find((start) => start > line) ?? lines.length];
}

test.each(cases.map((item) => [item.name, item] as const))("%s", (_, { entry, verdict, fault }) => {
  const program = checkFile(entry);
  const errors = diagnose(program).filter(({ severity }) => severity === "error");
  const shown = report(program);
  expect(program.verdict, shown).toBe(verdict);
  expect(
    errors.map(({ code }) => code),
    shown,
  ).not.toContain("internal");
  if (fault === undefined) return;

  const { source, start } = errors[0].span;
  const [from, to] = linesAround(source.text, fault.line);
  expect(source.path, shown).toBe(fault.file);
  expect(source.position(start).line, shown).toSatisfy((line) => line >= from && line <= to);
});
