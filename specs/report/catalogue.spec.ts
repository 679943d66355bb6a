import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { catalogue } from "../../compiler/report/catalogue/index.js";
import { diagnose } from "../../compiler/report/describe.js";
import { renderCodes, renderExplanation } from "../../compiler/report/explanation.js";
import { check, errorCodes, report } from "../support/check.js";
import { expectFixesToWork, transcript } from "../support/reports.js";

const read = (path) => readFileSync(new URL(`../../compiler/${path}`, import.meta.url), "utf8");

describe.each([...catalogue].filter(([, { wrong }]) => wrong !== undefined))("%s", (code, example) => {
  const { entry = "main.bend", files, wrong, repaired } = example;

  test("the wrong program gives this code alone, and any fix mends it", async () => {
    const sources = { ...files, [entry]: wrong };
    const program = check(sources, entry);
    const codes = program.verdict === "error" ? errorCodes(program) : diagnose(program).map((found) => found.code);
    expect(new Set(codes), report(program)).toEqual(new Set([code]));
    const mended = expectFixesToWork(sources, entry);
    await expect(transcript(sources, program, mended)).toMatchFileSnapshot(`snapshots/codes/${code}.txt`);
  });

  test("the repaired program checks", () => {
    const program = check({ ...files, [entry]: repaired }, entry);
    // A foreign def is always a promise.
    const expected = /import "/.test(repaired) ? ["promise"] : [];
    expect([...new Set(diagnose(program).map((diagnostic) => diagnostic.code))], report(program)).toEqual(expected);
  });
});

test("every code that the compiler can give has an entry, and every entry such a code", () => {
  const wording = readdirSync(new URL("../../compiler/report", import.meta.url), { recursive: true })
    .filter((path) => path.endsWith(".ts") && !path.startsWith("catalogue"))
    .map((path) => `report/${path}`);
  const text = [...wording, "syntax/problems.ts", "lower/problems.ts", "program/problems.ts"].map(read).join("\n");
  const declarations = text.match(/\bcode: "[a-z-]+"|\bProblem<[\s|]*("[a-z-]+"[\s|]*)+/g);
  const codes = declarations.flatMap((declaration) => declaration.match(/(?<=")[a-z-]+(?=")/g));
  expect([...new Set(codes)].sort()).toEqual([...catalogue.keys()].sort());
});

test("an explanation shows the wrong program and its repair", () => {
  const text = renderExplanation("used-twice", catalogue.get("used-twice"));
  expect(text).toMatch(/^used-twice: .*Wrong:.*square\(x: F32\).*Repaired:.*square\(\+x: F32\)/s);
  expect(Math.max(...text.split("\n").map(({ length }) => length))).toBeLessThanOrEqual(80);
});

test("the list of codes has a line for each", () => {
  expect(renderCodes().split("\n")).toHaveLength(catalogue.size);
});
