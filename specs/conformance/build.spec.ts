import { expect, test } from "vitest";
import { filesOf, typeErrors } from "../support/built.js";
import { checkFile } from "../support/check.js";
import { cases } from "./cases.js";

test("every accepted case builds, and passes tsc with nothing that silences it", () => {
  const files: Record<string, string> = {};
  for (const { name, entry } of cases.filter(({ verdict }) => verdict === "ok")) {
    for (const [path, text] of Object.entries(filesOf([checkFile(entry)]))) {
      if (!path.endsWith(".ts")) continue;
      files[`${name}/${path}`] = text;
      expect(text, name).not.toContain("@ts-");
      expect(text.replace(/\/\*.*?\*\/|\/\/[^\n]*|"(\\.|[^"\\])*"/gs, ""), name).not.toMatch(
        /(?<![\w$.])any(?![\w$(:])/,
      );
    }
  }
  expect(Object.keys(files).length).toBeGreaterThan(300);
  expect(typeErrors(files)).toBe("");
});
