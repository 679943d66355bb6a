import { spawnSync } from "node:child_process";
import { rmSync, symlinkSync, writeFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { join } from "pathe";
import { expect, test } from "vitest";
import { CancellationTokenSource } from "vscode-languageserver/node";
import { URI } from "vscode-uri";
import { DiskHost } from "../../compiler/node/disk-host.js";
import { openWorkspace } from "../../compiler/node/workspace.js";
import { MemoryHost } from "../../compiler/program/memory-host.js";
import { diagnose } from "../../compiler/report/describe.js";
import { checkReport } from "../../compiler/report/json.js";
import { BIN } from "../support/command.js";
import { crlf, eventually, Server, sharedServer } from "./editor.js";

const { edit, server } = sharedServer();

const square = (parameter: string) => `import Base

def square(${parameter}: F32) -> String & F32:
  ("😀", F32.mul(x, x))
`;

test("an unsaved buffer gets its errors, in UTF-16 columns, with their hints and related places", async () => {
  const editor = edit(crlf(square("x")));
  const [found, ...others] = await editor.diagnostics();
  expect(others).toEqual([]);
  expect(found).toMatchObject({ code: "used-twice", severity: 1, source: "bendts" });
  expect(found.range).toEqual({ start: { line: 3, character: 20 }, end: { line: 3, character: 21 } });
  expect(found.message).toMatch(/used twice.*\nhint: .*`\+x`/s);
  expect(found.relatedInformation[0].location.range.start).toEqual({ line: 3, character: 17 });
  expect(await editor.type(crlf(square("+x"))).codes()).toEqual([]);
});

test("a byte-order mark that the editor sends takes a column, and a lone CR ends a line", async () => {
  const editor = edit("\uFEFFdef a() -> Type: b\rdef c() -> Type: d\n");
  const places = (await editor.diagnostics()).map(({ range }) => editor.document().getText(range));
  expect(places).toEqual(["b", "d"]);
});

const lib = (result: string) => `import Base\ndef one() -> ${result}: ?TODO\n`;
const user = "import Base\nimport ./lib.bend as L\ndef two() -> Nat: L.one()\n";

test("an unsaved edit reaches the open files that import it, and closing the buffer takes it back", async () => {
  const editor = edit(user, { "lib.bend": lib("Nat") });
  expect(await editor.codes()).toEqual([]);
  editor.open("lib.bend").type(lib("U32"));
  await eventually(() => editor.codes("main.bend")).toEqual(["type-mismatch"]);
  editor.close("lib.bend");
  await eventually(() => editor.codes("main.bend")).toEqual([]);
});

test("files that change on disk are seen, and an import that is not open shows its own problems", async () => {
  const editor = edit(user);
  expect(server().registrations).toMatchObject([{ method: "workspace/didChangeWatchedFiles" }]);
  expect(await editor.codes()).toHaveLength(1);
  const announce = (type) =>
    editor.notify("workspace/didChangeWatchedFiles", { changes: [{ uri: editor.uri("lib.bend"), type }] });
  writeFileSync(join(editor.root, "lib.bend"), lib("Nat"));
  announce(1);
  await eventually(() => editor.codes()).toEqual([]);
  expect(await editor.codes("lib.bend")).toEqual(["todo"]);
  rmSync(join(editor.root, "lib.bend"));
  announce(3);
  await eventually(() => editor.codes("lib.bend")).toEqual([]);
  expect(await editor.codes()).toHaveLength(1);
});

test("an untitled buffer is checked, and imports from the first folder", async () => {
  const editor = server()
    .folder({ "lib.bend": lib("U32") })
    .open("untitled:Untitled-1", user);
  expect(await editor.codes()).toEqual(["type-mismatch"]);
});

test("a law that another file fills is not open, even from another folder", async () => {
  const laws = "import Base\nlaw a: {1n == 1n : Nat}\nlaw b: {2n == 2n : Nat}\nlaw c: {3n == 3n : Nat}\n";
  const editor = server().folder({
    "LAWS.bend": laws,
    "deep/a.bend": "import ../LAWS.bend as L\ndef L.a(): {==}",
    "node_modules/c.bend": "import ../LAWS.bend as L\ndef L.c(): {==}",
  });
  const open = async () => (await editor.diagnostics("LAWS.bend")).map(({ range }) => range.start.line);
  editor.open("LAWS.bend");
  expect(await open()).toEqual([2, 3]);
  editor.open("PROOF.bend", "import ./LAWS.bend as Laws\ndef Laws.b(): {==}");
  await eventually(open).toEqual([3]);

  editor.close("PROOF.bend");
  await eventually(open).toEqual([2, 3]);
  const folders = [{ uri: editor.uri("node_modules"), name: "second" }];
  editor.notify("workspace/didChangeWorkspaceFolders", { event: { added: folders, removed: [] } });
  await eventually(open).toEqual([2]);
  editor.notify("workspace/didChangeWorkspaceFolders", { event: { added: [], removed: folders } });
  await eventually(open).toEqual([2, 3]);
});

test("a buffer that was opened through a symbolic link stands for its real file", async () => {
  const editor = edit(user, { "lib.bend": lib("Nat") });
  symlinkSync(join(editor.root, "lib.bend"), join(editor.root, "link.bend"));
  expect(await editor.open("link.bend", lib("U32")).codes()).toEqual(["todo"]);
  await eventually(() => editor.codes("main.bend")).toEqual(["type-mismatch"]);
});

test("a file of Base can be read without errors", async () => {
  const path = join(new DiskHost().stdlib, "base/03-nat.bend");
  const editor = server().folder();
  editor.open(URI.file(path).toString(), editor.text(path));
  expect(await editor.codes()).toEqual([]);
  expect(await editor.at("def Nat.add(‸").hover()).toContain(": Nat");
});

test("nesting that overflows an ordinary stack is checked", async () => {
  const deep = `${"Nat.add(1n, ".repeat(4000)}0n${")".repeat(4000)}`;
  expect(await edit(`import Base\ndef deep() -> Nat: ${deep}\n`).codes()).toEqual([]);
});

/** Each claim runs to the limit on steps, so all of them together would outlast any test. */
const endless = `import Base
@unsafe
def spin(n: Nat) -> Nat: spin(n)
${Array.from({ length: 500 }, (_, at) => `def claim${at}() -> {spin(0n) == 0n : Nat}: {==}`).join("\n")}
`;

test("an edit cancels a check that is under way, and other files are answered meanwhile", async () => {
  const editor = edit(endless, { "other.bend": square("+x"), "closed.bend": endless });
  await setTimeout(200);
  expect(await editor.at("mul(‸x", "other.bend").hover()).toContain("+x: F32");

  const source = new CancellationTokenSource();
  const place = { textDocument: { uri: editor.uri("closed.bend") }, position: { line: 2, character: 5 } };
  const cancelled = server().connection.sendRequest("textDocument/hover", place, source.token);
  await setTimeout(50);
  source.cancel();
  await expect(cancelled).rejects.toMatchObject({ code: -32800 });

  const outdated = expect(editor.at("spin", "main.bend").hover()).rejects.toMatchObject({ code: -32801 });
  expect(await editor.type(square("x"), "main.bend").codes()).toEqual(["used-twice"]);
  await outdated;
});

test("a client that declares nothing gets plain answers, and the server ends as the protocol says", async () => {
  const [polite, abrupt] = await Promise.all([new Server().start({}), new Server().start({})]);
  const textDocument = { uri: "untitled:a", languageId: "bend", version: 1, text: square("+x") };
  polite.connection.sendNotification("textDocument/didOpen", { textDocument });
  const ask = (method) =>
    polite.connection.sendRequest(`textDocument/${method}`, { textDocument, position: { line: 2, character: 5 } });
  expect((await ask("hover")).contents.kind).toBe("plaintext");
  expect(await ask("documentSymbol")).toMatchObject([{ name: "square", location: { uri: "untitled:a" } }]);
  expect(polite.capabilities.renameProvider).toBe(true);
  expect(polite.registrations).toEqual([]);
  expect(await polite.stop()).toBe(0);
  abrupt.process.stdin.end();
  await eventually(() => abrupt.process.exitCode).toBe(1);
});

test("the server ends with its input, also where that is a file", () => {
  expect(spawnSync(process.execPath, [BIN, "lsp", "--stdio"], { stdio: "ignore", timeout: 60_000 }).status).toBe(1);
});

const PROJECT = {
  "shapes.bend": `import Base
type Shape is Data:
  Dot{}
  Line{length: Nat}
def size(s: Shape) -> Nat:
  match s:
    case Dot{}: 0n
    case Line{n}: n
def twice(+n: Nat) -> Nat: Nat.add(n, n)
def apply(~f: Nat -> Nat, n: Nat) -> Nat: f(n)
`,
  "facts.bend": `import Base
import ./shapes.bend as S
def dot() -> {S.size(S.Dot{}) == 0n : Nat}: {==}
def four() -> {S.twice(2n) == 4n : Nat}: {==}
def eight() -> Nat: S.apply(~S.twice, 4n)
`,
  "main.bend": `import Base
import ./shapes.bend as S
import ./facts.bend as F
# 😀
def total() -> Nat: Nat.add(F.eight(), S.size(S.Line{1n}))
def nine() -> {total() == 9n : Nat}: {==}
def again() -> {S.twice(2n) == 4n : Nat}: F.four()
`,
};

test("after each of many random edits, the diagnostics are those of a cold check", async () => {
  let seed = 7;
  const below = (bound: number) => {
    seed = (seed * 48271) % 2147483647;
    return seed % bound;
  };
  const pick = (items) => items[below(items.length)];
  const words = ["0n", "1n", "n", "Nat", "U32", "?TODO", "?x", "S.twice", "size", "+", "(", "Dot{}", ""];
  const mutate = (name: string, text: string) => {
    const lines = text.split("\n");
    const [kind, line] = [below(8), 1 + below(lines.length - 1)];
    if (kind < 3) return crlf(PROJECT[name]);
    if (kind === 3) return lines.toSpliced(line, 1).join("\n");
    if (kind === 4) return lines.toSpliced(line, 0, pick(lines)).join("\n");
    const { index, 0: word } = pick([...text.matchAll(/[\w.]+|\+/g)].slice(2));
    return text.slice(0, index) + pick(words) + text.slice(index + word.length);
  };

  const editor = server().folder(PROJECT);
  const names = Object.keys(PROJECT);
  for (const name of names) editor.open(name);
  const row = (code, line, column, message) => `${line}:${column} ${code} ${message.split("\nhint: ")[0]}`;
  const seen = new Set();
  for (let round = 0; round < 60; round++) {
    const edited = pick(names);
    editor.type(mutate(edited, editor.text(edited)), edited);
    const texts = Object.fromEntries(names.map((name) => [join(editor.root, name), editor.text(name)]));
    for (const name of names) {
      const file = join(editor.root, name);
      const program = openWorkspace({ host: new MemoryHost(texts, new DiskHost()) }).check(file);
      const [{ diagnostics }] = checkReport([
        { file, verdict: program.verdict, diagnostics: diagnose(program) },
      ]).results;
      const cold = diagnostics.filter((found) => found.file === file);
      const shown = async () =>
        (await editor.diagnostics(name)).map(({ code, range: { start }, message }) =>
          row(code, start.line + 1, start.character + 1, message),
        );
      await eventually(shown).toEqual(cold.map(({ code, line, column, message }) => row(code, line, column, message)));
      for (const { code } of cold) seen.add(code);
    }
  }
  expect(seen.size).toBeGreaterThan(8);
});
