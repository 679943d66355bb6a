import fc from "fast-check";
import { expect, test } from "vitest";
import { diagnosticJson } from "../../compiler/report/json.js";
import { renderDiagnostic } from "../../compiler/report/terminal.js";
import { Source } from "../../compiler/source/source.js";

/** An error at the last `word` of `text`, related to the first. */
function twice(text, word) {
  const source = new Source("a.bend", text);
  const at = (start) => source.span(start, start + word.length);
  return {
    severity: "error",
    code: "used-twice",
    message: "twice",
    span: at(text.lastIndexOf(word)),
    label: "again",
    related: [{ span: at(text.indexOf(word)), message: "first" }],
    hint: "mark it",
  } as const;
}

const snippet = (text, word) => renderDiagnostic(twice(text, word)).split("\n").slice(3, -1);

test("two labels on one line", () => {
  expect(renderDiagnostic(twice("\n  mul(x, x)\n", "x")).split("\n")).toEqual([
    "error[used-twice]: twice",
    " --> a.bend:2:10",
    "  |",
    "2 |   mul(x, x)",
    "  |       -  ^ again",
    "  |       first",
    "hint: mark it",
  ]);
});

test("distant lines are joined by dots, and the gutter fits the largest number", () => {
  expect(snippet(`x${"\n".repeat(11)}x`, "x")).toEqual([" 1 | x", "   | - first", "...", "12 | x", "   | ^ again"]);
});

test("marks stay under their text after tabs, wide characters and accents", () => {
  const [, underline] = snippet('\tx "漢😀e\u0301" x', "x");
  expect(underline).toBe(`  | ${" ".repeat(4)}-${" ".repeat(9)}^ again`);
});

test("CRLF shows as LF does", () => {
  expect(snippet("x\r\nx\r\n", "x")).toEqual(snippet("x\nx\n", "x"));
});

test("a very long line is cut to the stretches round its marks", () => {
  const rows = snippet(`${"a ".repeat(50_000)}x${" b".repeat(50_000)} x c`, "x");
  expect(rows).toHaveLength(4);
  expect(rows.every(({ length }) => length < 130)).toBe(true);
  expect([rows[0][rows[1].indexOf("-")], rows[2][rows[3].indexOf("^")]]).toEqual(["x", "x"]);
});

test("a span of several lines is marked on its first", () => {
  const source = new Source("a.bend", "f(a,\n  b)");
  const text = renderDiagnostic({ severity: "note", code: "c", message: "m", span: source.span(0, 9) });
  expect(text.split("\n").slice(3)).toEqual(["1 | f(a,", "  | ^^^^"]);
});

test("colour is used only when asked for", () => {
  expect(renderDiagnostic(twice("x x", "x"), { colour: true })).toContain("\x1b[31m");
  expect(renderDiagnostic(twice("x x", "x"))).not.toContain("\x1b");
});

test("no text of the user's can steer the terminal", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "\x1b", "\r", "\n", "\x07", "\x9b", "\u202e", "😀", "\ud800") });
  const property = fc.property(text, fc.nat(), fc.nat(), (written, a, b) => {
    const [start, end] = [a, b].map((offset) => offset % (written.length + 1)).sort((x, y) => x - y);
    const span = new Source(written, written).span(start, end);
    const shown = renderDiagnostic({
      severity: "error",
      code: "c",
      message: written,
      span,
      label: written,
      hint: written,
    });
    expect(shown.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Cs}\u202e]/u);
  });
  fc.assert(property, { seed: 1 });
});

test("JSON counts from 1, and its ends are exclusive", () => {
  const place = (column) => ({ file: "a.bend", line: 2, column, endLine: 2, endColumn: column + 1 });
  expect(diagnosticJson(twice("\n  mul(x, x)\n", "x"))).toEqual({
    severity: "error",
    code: "used-twice",
    message: "twice",
    ...place(10),
    related: [{ message: "first", ...place(7) }],
    hint: "mark it",
  });
});
