import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Source, spanText } from "../../compiler/source/source.js";
import { Grammar } from "../../compiler/syntax/grammar/declarations.js";
import { parseHeader } from "../../compiler/syntax/header.js";
import { maxNesting, maxTokens } from "../../compiler/syntax/problems.js";
import { lower, problemCodes, treeOf } from "../support/lower.js";

const def = (body: string) => `def t(a: Nat, b: Nat) -> Nat:\n  ${body}\n`;

test("Chevrotain finds no fault in the grammar", () => {
  expect(() => new Grammar(false)).not.toThrow();
});

describe("the header", () => {
  const header = (text: string) => parseHeader(new Source("main.bend", text));

  test("takes comments, blank lines, CRLF and a byte-order mark", () => {
    const { imports, problems, end } = header("\uFEFF# hi\r\n\r\n  import Base # all\r\nimport ./a.bend as A#x\r\ndef");
    expect(imports.map(({ span }) => spanText(span))).toEqual(["import Base", "import ./a.bend as A"]);
    expect(problems).toEqual([]);
    expect(end).toBe(53);
  });

  test.each(["import", "import Base#x", "import ./a.bend", "import a.bend as A.B", 'import "a b.bend" as A'])(
    "refuses %s",
    (line) => expect(header(line).problems).toMatchObject([{ code: "bad-import" }]),
  );
});

describe("literals", () => {
  test.each([
    ["1.0", 0x3f800000],
    ["16777217.0", 0x4b800000],
    ["16777217.00000000000000000001", 0x4b800001],
    ["16777218.99999999999999999999", 0x4b800001],
    ["1.0e-46", 0],
    ["340282356779733661637539395458142568447.9", 0x7f7fffff],
    ["0.0e999999999999", 0],
  ])("%s is rounded once", (text, bits) =>
    expect(treeOf(`def t() -> F: ${text}`)).toMatchObject({ kind: "f32", bits }),
  );

  test("strings hold code points and escapes", () => {
    expect(treeOf('def t() -> S: "a😀\\u{D800}\\0\\"\n"')).toMatchObject({ codes: [97, 0x1f600, 0xd800, 0, 34, 10] });
  });

  test.each([
    ["340282356779733661637539395458142568448.0", "number-too-large"],
    ["4294967296", "number-too-large"],
    ["4294967296n+a", "number-too-large"],
    ["1.", "bad-number"],
    ["1e5", "bad-number"],
    ["1nx", "bad-number"],
    ["'\\u{123456789}'", "bad-escape"],
    ["''", "bad-character-literal"],
    ['"a\\"', "unclosed-string"],
  ])("%s is refused", (text, code) => expect(problemCodes(def(text))).toEqual([code]));
});

describe("a mistake is named", () => {
  test.each([
    ["if a then b else a", "no-if"],
    ["x = a if b else a\n  x", "no-if"],
    ["while a:\n    b", "no-loop"],
    ["let x = a\n  x", "let-keyword"],
    ["f(\\x -> x)", "lambda-syntax"],
    ["a -- note", "comment-syntax"],
    ["f(a != b)", "no-equality-operator"],
    ["f(-1)", "negative-literal"],
    ["(a-b : Nat)", "operator-spacing"],
    ["(a> b : Nat)", "operator-spacing"],
    ["f(Succ {a})", "spaced-brace"],
    ["match a:\n    case Succ {p}: p", "spaced-brace"],
    ["x = match a:\n    case _: b\n  x", "misplaced-match"],
    ["x <- f(a)\n  x", "bind-outside-do"],
    ["f(a, type)", "keyword-as-name"],
    ["x = a", "unexpected-token"],
    ["1+a", "successor-without-n"],
    ["(1+a : U32)", "operator-spacing"],
    ["case 0n: a", "misplaced-case"],
    ["do M<T>:\n    f(a)\n     return a", "after-result"],
  ])("%s", (body, code) => expect(problemCodes(def(body))).toEqual([code]));

  test.each([
    "type Box{A} is Data:",
    "type Box(A: Type) is Data:",
    "def id{A}(x: A) -> A: x",
    "def id[A](x: A) -> A: x",
  ])("%s", (text) => expect(problemCodes(text)).toEqual(["type-parameters"]));

  test("but a word of another language is still a name", () => {
    expect(problemCodes("def fn(if: Nat, let: Nat) -> Nat: if")).toEqual([]);
  });
});

describe("recovery", () => {
  test("each declaration reports its own error, and a def keeps a sound header", () => {
    const { problems, declarations, broken } = lower(
      "def a() -> Nat: (\ndef b(: Nat\ntype C is Data: D{} E{x}{\nfn f() -> Nat: 0n\ndef g() -> Nat: 0n",
    );
    expect(problems.map(({ span }) => span.source.position(span.start).line)).toEqual([1, 2, 3, 4]);
    expect(declarations.map((item) => [item.name.text, "body" in item && item.body.tree?.kind])).toEqual([
      ["a", undefined],
      ["g", "nat"],
    ]);
    expect(broken.map(({ text }) => text)).toEqual(expect.arrayContaining(["b", "C", "D", "E", "f"]));
  });

  test("a use of a broken name is no further error, and gives no tree", () => {
    const { problems, declarations } = lower(
      "type C is Data: D{x: }\ndef f(c: C) -> Nat:\n  match c:\n    case D{x}: x",
    );
    expect(problems).toHaveLength(1);
    expect(declarations).toMatchObject([{ body: { tree: undefined } }]);
  });

  test("a declaration's keyword inside a string or a comment starts nothing, however long the file", () => {
    const lines = "def x() -> Nat: 0n\n".repeat(1000);
    const text = `def s() -> S: "\n${lines}"\n# "\n${"#".repeat(5000)}\n@unsafe\ndef u() -> Nat: 0n`;
    expect(lower(text)).toMatchObject({ problems: [], declarations: [{}, { body: { unsafe: true } }] });
  });

  test("no run of tokens gives anything but declarations and problems", () => {
    const words =
      `def type law match case do return for exs where is import Type Kind f x Succ Succ{ a.b 1 1n 1n+ 1.5 "s" 'c' "
      ( ) { } [ ] < > <> <- -> => = == : ; , + ++ - % & &2 @ ~ ? !( \\{ * | unsafe fn if é`.split(/\s+/);
    const token = fc.tuple(fc.constantFrom(...words), fc.constantFrom("", " ", "\n", "\n  "));
    const start = fc.constantFrom("", "def f(x: T) -> T: ", "law l: ", "type D is Data: ");
    const property = fc.property(start, fc.array(token, { minLength: 1, maxLength: 12 }), (prefix, tokens) => {
      const { declarations, problems } = lower(prefix + tokens.flat().join(""));
      for (const { span } of problems) expect(span.start).toBeLessThan(span.end);
      return declarations.length + problems.length > 0 || /^\s*import/.test(tokens.flat().join(""));
    });
    fc.assert(property, { seed: 1, numRuns: 1500 });
  });
});

describe("size", () => {
  test("long sequences need no deep stack", () => {
    const bodies = [
      `[${"a, ".repeat(100_000)}]`,
      `"${"ab\\n".repeat(50_000)}"`,
      `do M<Nat>:\n${"    x : Nat <- f(a)\n".repeat(2 * maxNesting)}    return x`,
      `${"a = f(a)\n  ".repeat(2 * maxNesting)}a`,
    ];
    for (const body of bodies) expect(problemCodes(def(body))).toEqual([]);
  });

  test("a type that might start a typed let is read once, however it nests", () => {
    expect(problemCodes(def(`${"(a : ".repeat(60)}Nat${")".repeat(60)}`))).toEqual([]);
    expect(problemCodes(def(`${"[x => x : ".repeat(40)}Nat${"*1n]".repeat(40)}`))).toEqual([]);
  });

  test("a declaration of too many tokens is refused, and the next is still read", () => {
    const { problems, declarations } = lower(`def a${"(".repeat(maxTokens + 100)} @unsafe def b() -> Nat: 0n`);
    expect(problems).toMatchObject([{ code: "limit", limit: "tokens" }]);
    expect(declarations).toMatchObject([{ body: { unsafe: true } }]);
  });

  test("a chain of operators past the limit is refused", () => {
    expect(problemCodes(def(`(a${" + a".repeat(maxNesting)} : Nat)`))).toEqual(["limit"]);
  });
});
