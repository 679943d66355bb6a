// Checks every `bend` fence in the README and the docs. A fence is a whole file, and must check, unless words after
// `bend` say otherwise:
//   continued      it goes on from the last example on the page that checked
//   file=PATH      later examples on the page can import it
//   error=CODE     it has exactly this error
//   verdict=WORD   it is `incomplete` or `unsafe`
// A `text report` fence must be what bendts says of the example before it.

import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { check, errorCodes, report } from "../support/check.js";

const project = new URL("../../", import.meta.url);
const docs = readdirSync(new URL("docs", project), { recursive: true }).map((path) => `docs/${path}`);
const pages = [...readdirSync(project), ...docs].filter((path) => path.endsWith(".md"));

function examplesOf(page) {
  const text = readFileSync(new URL(page, project), "utf8");
  const examples = [];
  const files = {};
  let earlier = "";
  for (const fence of text.matchAll(/^( *)```(.*)\n([\s\S]*?)^\1```$/gm)) {
    const [language, ...words] = fence[2].split(" ");
    const body = fence[3].replace(new RegExp(`^${fence[1]}`, "gm"), "");
    if (fence[2] === "text report") examples.at(-1).shown = body.trimEnd();
    if (language !== "bend") continue;
    const {
      continued,
      file,
      error,
      verdict = error ? "error" : "ok",
      ...unknown
    } = Object.fromEntries(words.map((word) => [...word.split("="), true]));
    const source = continued ? `${earlier}\n${body}` : body;
    if (file) files[file] = source;
    if (verdict === "ok") earlier = source;
    const line = text.slice(0, fence.index).split("\n").length;
    const entry = file ?? "main.bend";
    examples.push({ line, sources: { ...files, [entry]: source }, entry, error, verdict, unknown });
  }
  return examples;
}

const examples = pages.map((page) => [page, examplesOf(page)] as const).filter(([, found]) => found.length > 0);

test("the language guide has examples", () => {
  expect(new Map(examples).get("docs/language.md").length).toBeGreaterThan(10);
});

describe.each(examples)("%s", (_, found) => {
  test.each(found)("the example at line $line", ({ sources, entry, error, verdict, unknown, shown }) => {
    const program = check(sources, entry);
    expect(unknown).toEqual({});
    expect(errorCodes(program), report(program)).toEqual(error ? [error] : []);
    expect(program.verdict, report(program)).toBe(verdict);
    if (shown !== undefined) expect(report(program)).toBe(shown);
  });
});
