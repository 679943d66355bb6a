import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { formatSource } from "../../compiler/format/format.js";
import { cases } from "../conformance/cases.js";
import { lower, withoutPlaces } from "../support/lower.js";
import { programs } from "./programs.js";

function format(text: string): string {
  const result = formatSource("main.bend", text);
  if (result.kind !== "formatted") expect.fail(`${result.kind}:\n${text}`);
  return result.text;
}

const parses = (text: string) => formatSource("main.bend", text).kind !== "syntax-errors";
const comments = (text: string) => text.match(/#.*/g)?.map((comment) => comment.trimEnd());

function meaning(text: string): string {
  const { declarations, problems } = lower(text);
  return withoutPlaces([declarations, problems.map(({ code }) => code)]);
}

function expectFaithful(text: string): void {
  const formatted = format(text);
  expect(meaning(formatted)).toBe(meaning(text));
  expect(comments(formatted)?.length).toBe(comments(text)?.length);
  expect(format(formatted)).toBe(formatted);
}

test("the style", async () => {
  const text = readFileSync(new URL("fixtures/untidy.bend", import.meta.url), "utf8");
  await expect(format(text)).toMatchFileSnapshot("fixtures/tidy.bend");
  expect(comments(format(text))).toEqual(comments(text));
  expectFaithful(text);
});

test("every conformance case that parses keeps its core terms and comments, and a second pass changes nothing", () => {
  const texts = cases.map(({ entry }) => readFileSync(entry, "utf8")).filter(parses);
  expect(texts.length).toBeGreaterThan(600);
  for (const text of texts) expectFaithful(text);
});

test("so does a random program", () => {
  const property = fc.property(programs, (text) => {
    fc.pre(parses(text));
    expectFaithful(text);
  });
  fc.assert(property, { seed: 1, numRuns: 600 });
});

test.each([
  "def f(): match a: case a<b\n(c): d",
  "def f(): match a < %e : m b\nc:",
  "def f(): do M<>: a[i]\n<- v; b",
  "law l: for f: x => a[ # note\ni] <- v where # note\nb c",
  "def f(): do M<>: x : a[i]\n<- v; b",
  'def f() -> do M<>: "\n" <> a: b',
  ...["", " ", "  ", "   ", "    ", "     ", "      ", "       "].flatMap((tail) => [
    `def f(): g(do M<>: "\n${tail}"\n, b)`,
    `def f(): g(x =>\n a[i] <- "\n${tail}"\n, b)`,
  ]),
])("so does one whose meaning hangs on a line or a column: %j", expectFaithful);

describe("a file as it was saved", () => {
  const tidy = '# About.\nimport Base\n\ndef a() -> String:\n  "x"\n';

  test("keeps its byte-order mark and CRLF", () => {
    const saved = `\uFEFF${tidy.replaceAll("\n", "\r\n")}`;
    expect(format(saved)).toBe(saved);
    expect(format(saved.replace(":\r\n ", ":").trimEnd())).toBe(saved);
  });

  test("keeps the line breaks inside its strings", () => {
    expect(format('\r\ndef a() -> S: "x\ny\r\nz"')).toBe('def a() -> S:\r\n  "x\ny\r\nz"\r\n');
  });

  test.each([
    ["", ""],
    [" \n\n", ""],
    ["# only", "# only\n"],
    ["import   Base  # why", "import Base  # why\n"],
  ])("may have no declarations: %j", (text, formatted) => expect(format(text)).toBe(formatted));
});

test("syntax errors are given back, all of them", () => {
  expect(formatSource("main.bend", "import x\ndef a(\ndef b() -> T: if x")).toMatchObject({
    kind: "syntax-errors",
    problems: [{ code: "bad-import" }, { code: "unexpected-token" }, { code: "no-if" }],
  });
});

test("a long list of numbers fills its lines", () => {
  const lines = format(`def a() -> T: [${"100, ".repeat(20_000)}]`).split("\n");
  expect(Math.max(...lines.map(({ length }) => length))).toBeLessThanOrEqual(120);
  expect(lines.length).toBeLessThan(900);
});
