// Hover, goals, completion, signature help, tokens, symbols and formatting. Every file has CRLF line endings.

import { describe, expect, test } from "vitest";
import { crlf, sharedServer } from "./editor.js";

const { edit, server } = sharedServer();

const LIB = `import Base
# A box <b> of \`one\` *thing*.
type Box<-A: Data> is Data:
  Empty_box{}
  # The thing.
  Full{thing: A}
# Picks the first.
def first(-A: Data, +a: A, b: A) -> A: a
`;

const HEAD = "import Base\nimport ./lib.bend as L\ndef broken(x: -> :\ndef wrong() -> Nat: 1.0\n";
const open = (text: string) => edit(crlf(HEAD + text), { "lib.bend": crlf(LIB) });

const PROOF = `law add_zero:
  for n: Nat
  for -unused: U32
  {n == Nat.add(n, 0n) : Nat}
def add_zero(n, u):
  match n:
    case 0n: 3
    case 1n+p:
      %add_zero(p, u) : {1n+p == 1n+_ : Nat}
      {==}
`;

describe("hover", () => {
  test("a global shows its signature and its comment, which stays text", async () => {
    const editor = open('def f() -> String & L.Box<Nat>: ("😀😀", L.Fu‸ll{L.first(Nat, 1n, 2n)})');
    expect(await editor.hover()).toBe("```bend\nFull{thing: A}\n```\n\nThe thing.\n\na constructor of `L.Box`");
    expect(editor.document().getText((await editor.ask("hover")).range)).toBe("Full");
    expect(await editor.at("L.fi‸rst").hover()).toBe(
      "```bend\ndef first(-A: Data, +a: A, b: A) -> A\n```\n\nPicks the first.",
    );
    expect(await editor.at("L.B‸ox").hover()).toContain("A box \\<b\\> of `one` \\*thing\\*.");
    expect(await editor.at("‸L.Box").hover()).toContain("import ./lib.bend as L");
    expect(await editor.at("‸String").hover()).toContain("type String");
  });

  test("a variable shows its type and quantity, wherever it is written", async () => {
    const editor = open(`def f(-A: Data, +xs: +List<A>, k: Nat) -> Nat:
  match xs:
    case []: nonsense
    case h <> t:
      size = List.length(&2, A, xs) # how many
      Nat.add(size, k)
type Two is Data: Two{left: Nat, -right: U32}
${PROOF}`);
    const code = async (marked) => (await editor.at(marked).hover()).split("\n")[1];
    expect(await code("-‸A: Data, +xs")).toBe("-A: Data");
    expect(await code("match ‸xs")).toBe("+xs: +List<A>");
    expect(await code("case ‸h")).toBe("+h: A");
    expect(await code("A, ‸xs)")).toBe("+xs: +List<A> = h <> t");
    expect(await code("size, ‸k")).toBe("k: Nat");
    expect(await code("-‸right")).toBe("-right: U32");
    expect(await code("def add_zero(‸n")).toBe("n: Nat");
    expect(await code("(p, ‸u)")).toBe("-u: U32");
    expect(await editor.at("add(‸size").hover()).toMatch(/size: Nat.*at most once.*how many/s);
  });

  test("an expression shows its type", async () => {
    const editor = open("def f(a: U32) -> List<U32> & Bool: ([(a + 1 : U32)], Nat.is_eq(1n, 2n))");
    expect(await editor.at("a ‸+ 1").hover()).toContain("a + 1 : U32");
    expect(await editor.at("is_eq‸(").hover()).toContain("Nat.is_eq(1n, 2n) : Bool");
    expect(await editor.at("‸2n").hover()).toContain("2n : Nat");
    expect(await editor.at("‸def f").hover()).toBeUndefined();
  });

  test("a `{==}` or a hole shows the goal that matches and rewrites have refined, past an error", async () => {
    const editor = open(PROOF);
    expect(await editor.at("{=‸=}").hover()).toMatch(/goal +\{1n\+p == 1n\+p : Nat\}\ncontext +p: Nat\n +-u: U32/);
    editor.type(HEAD + PROOF.replace(/%.*\n.*/, "?TO‸DO"));
    expect(await editor.hover()).toMatch(
      /goal +\{1n\+p == Nat.add\(1n\+p, 0n\) : Nat\}\nreduced +.*1n\+Nat.add\(p, 0n\)/,
    );
  });

  test("the goal at the cursor is that of the statement there", async () => {
    const editor = open(PROOF);
    const goal = async (marked) =>
      (await editor.at(marked).ask("bendts/goal")).goals.map((text) => text.split("\n")[0]);
    expect(await goal("%add‸_zero")).toEqual([expect.stringContaining("Nat.add(1n+p, 0n)")]);
    expect(await goal("case 1n+p:‸")).toEqual([expect.stringContaining("Nat.add(1n+p, 0n)")]);
    expect(await goal("‸      {==}")).toEqual([expect.stringContaining("{1n+p == 1n+p : Nat}")]);
    expect(await goal("for ‸n")).toEqual([]);
  });

  test.each([
    ["Nat.add(co‸unt, ", "count: Nat"],
    ["Nat.add(count, L.‸", undefined],
    ["total = count\n  Nat.add(\n    1n,\n    Nat.mul(to‸tal,", "total: Nat"],
    ['Nat.add(co‸unt, String.length("ab', "count: Nat"],
    ["L.fi‸rst(Nat, count,", "def first"],
    ["total = Nat.add(co‸unt, 1n)", "count: Nat"],
    ["total = co‸unt\n  more = ) 3\n  total", "count: Nat"],
    ["total = count\n  more = ) 3\n  to‸tal", "total: Nat"],
  ])("it works while the line is broken: %j", async (body, expected) => {
    const hover = await open(`def f(count: Nat) -> Nat:\n  ${body}\ndef g() -> Nat: 1n`).hover();
    expect(hover).toEqual(expected && expect.stringContaining(expected));
  });
});

describe("completion", () => {
  const labels = async (text: string) => (await open(text).ask("completion")).items.map(({ label }) => label);

  test("after an alias come the names of its file, and each replaces the whole word", async () => {
    const editor = open('def f() -> Nat: g("😀", L.‸');
    const { items } = await editor.ask("completion");
    expect(items.map(({ label }) => label)).toEqual(["L.Box", "L.Empty_box", "L.Full", "L.first"]);
    expect(items[3]).toMatchObject({ detail: "def first(-A: Data, +a: A, b: A) -> A" });
    expect(editor.document().getText(items[1].textEdit.range)).toBe("L.");
    expect(items[1].textEdit.newText).toBe("L.Empty_box{}");
  });

  test("the variables in scope come first, then the constructors that fit", async () => {
    const found = await labels(`def f(n: Nat, flag: Bool) -> Nat:
  match n:
    case 1n+gone: gone
    case other:
      kept = Bool.not(fl‸`);
    expect(found.slice(0, 5).sort()).toEqual(["False", "True", "flag", "n", "other"]);
    expect(found).toEqual(expect.arrayContaining(["Nat.add", "L", "wrong", "match"]));
    expect(found).not.toContain("gone");
  });

  test("a pattern gets constructors, a header its earlier parameters, and an import paths", async () => {
    const inPattern = await labels("def f(b: L.Box<Nat>) -> Nat:\n  match b:\n    case ‸");
    expect(inPattern).toContain("L.Full");
    expect(inPattern).not.toContain("L.first");
    expect((await labels("def f(size: Nat, w: Word(‸"))[0]).toBe("size");
    const { items } = await edit("import ‸", { "lib.bend": LIB }).ask("completion");
    expect(items.map(({ label }) => label)).toEqual(
      expect.arrayContaining(["Base", "./lib.bend", "bendts-tensor@1.0.0.0/tensor.bend"]),
    );
  });

  test.each(["# L.‸", 'def f() -> String: "L.‸"', "def f() -> F32: 1.‸"])("nothing in %j", async (text) => {
    expect(await labels(text)).toEqual([]);
  });
});

test("signature help marks erased parameters, and follows the cursor through an unfinished call", async () => {
  const active = async (text: string) => {
    const help = await open(`def f() -> Nat: ${text}`).ask("signatureHelp");
    const [{ label, parameters }] = help.signatures;
    const parameter = parameters[help.activeParameter];
    return [label, label.slice(...parameter.label), parameter.documentation.split(":")[0]];
  };
  const first = "L.first(-A: Data, +a: A, b: A) -> A";
  expect(await active("L.first(‸")).toEqual([first, "-A: Data", "erased"]);
  expect(await active('L.first(Map<Nat, Nat>, ["😀,", (1n, 2n)‸')).toEqual([first, "+a: A", "reusable"]);
  expect(await active("L.first(Nat, Nat.add(1n, 2n),\n  ‸)")).toEqual([first, "b: A", "affine"]);
  expect(await active("L.first(Nat, L.Full{‸")).toEqual(["L.Full{thing: A}", "thing: A", "affine"]);
  expect(await active("L.first(L.Box<‸")).toEqual(["L.Box<-A: Data>", "-A: Data", "erased"]);
  expect(await open("def f() -> Nat: L.first(Nat, 1n, 2n)‸").ask("signatureHelp")).toBeNull();
});

test("signature help knows a variable that is a function", async () => {
  const editor = open("def f(k: Nat, h: @-n: Nat -> {n == k : Nat} -> Nat) -> Nat: Nat.add(1n, h(k, ‸");
  expect(await editor.ask("signatureHelp")).toMatchObject({
    signatures: [{ label: "h(-n: Nat, _: {n == k : Nat}) -> Nat" }],
    activeParameter: 1,
  });
});

test("semantic tokens tell erased from reusable, also where a law or a match decides it", async () => {
  const editor = open(`law l:
  for -A: Type
  for +n: Nat
  String & Nat
def l(B, m):
  match m:
    case 1n+p: ("😀
x", L.first(Nat, p, ?TODO))`);
  const { tokenTypes, tokenModifiers } = server().capabilities.semanticTokensProvider.legend;
  const { data } = await editor.ask("textDocument/semanticTokens/full");
  const lines = editor.text().split("\r\n");
  const tokens = [];
  for (let at = 0, line = 0, column = 0; at < data.length; at += 5) {
    line += data[at];
    column = data[at] > 0 ? data[at + 1] : column + data[at + 1];
    const modifiers = tokenModifiers.filter((_, bit) => data[at + 4] & (1 << bit));
    tokens.push([lines[line].slice(column, column + data[at + 2]), tokenTypes[data[at + 3]], ...modifiers].join(" "));
  }
  expect(tokens.slice(-16)).toEqual([
    ...["def keyword", "l function declaration", "B variable declaration erased", "m variable declaration reusable"],
    ...["match keyword", "m variable reusable", "case keyword", "1n+ number", "p variable declaration reusable"],
    ...['"😀 string', 'x" string', "L namespace", "first function", "Nat type", "p variable reusable", "?TODO macro"],
  ]);
});

test("symbols list a file's declarations, broken ones too, and are searched across the workspace", async () => {
  const editor = open("type Colour is Data:\n  Red{}\n  Green{}\nlaw firm: Nat");
  const symbols = await editor.ask("documentSymbol");
  expect(symbols.map(({ name, children }) => [name, ...children.map((child) => child.name)].join())).toEqual([
    "broken",
    "wrong",
    "Colour,Red,Green",
    "firm",
  ]);
  expect(editor.document().getText(symbols[2].selectionRange)).toBe("Colour");
  const found = await editor.ask("workspace/symbol", { query: "FIR" });
  expect(found.map(({ name, location }) => `${editor.nameOf(location.uri)} ${name}`)).toEqual([
    "main.bend firm",
    "lib.bend first",
  ]);
});

test("formatting keeps the line endings and the mark, and leaves a file with a syntax error alone", async () => {
  const options = { tabSize: 2, insertSpaces: true };
  const editor = edit(crlf("\uFEFFimport   Base\n\n# 😀\ndef f( a:Nat )->Nat:\n      a\n"));
  editor.apply({ changes: { [editor.uri("main.bend")]: await editor.ask("formatting", { options }) } });
  expect(editor.text()).toBe(crlf("\uFEFFimport Base\n\n# 😀\ndef f(a: Nat) -> Nat:\n  a\n"));
  expect(await editor.ask("formatting", { options })).toEqual([]);
  expect(await editor.type("def f( a:Nat ->").ask("formatting", { options })).toEqual([]);
});
