import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { built, exportsOf, filesOf, projectWith, typeErrors } from "../support/built.js";
import { check, expectAccepted, PROJECT } from "../support/check.js";

const shapes = readFileSync(`${import.meta.dirname}/fixtures/shapes.bend`, "utf8");
const modules = (files: Record<string, string>) =>
  Object.keys(files)
    .filter((path) => !path.endsWith(".map"))
    .sort();

/** A def that is recursive, and so is not inlined away. */
const power = (base: number) => `import Base
def power(n: Nat) -> Nat:
  match n:
    case 0n: 1n
    case 1n+p: Nat.mul(${base}n, power(p))
`;

function node(files: Record<string, string>, script: string) {
  const cwd = projectWith({ ...files, "script.js": script });
  return spawnSync(process.execPath, ["--enable-source-maps", "script.js"], { cwd, encoding: "utf8" });
}

test("a module reads as a person would write it", async () => {
  await expect(built(shapes)["main.ts"]).toMatchFileSnapshot("fixtures/shapes.ts.snap");
});

test("with --js it is JavaScript with declarations", async () => {
  const files = built(shapes, { js: true });
  await expect(files["main.d.ts"]).toMatchFileSnapshot("fixtures/shapes.d.ts.snap");
  const use = 'import { area } from "./main.js";\nexport const a: number = area({ $: "Circle", radius: 1 });';
  expect(typeErrors({ ...files, "use.ts": use })).toBe("");
});

test("the output is the same on every run, however the source's lines end", () => {
  expect(built(`\uFEFF${shapes.replaceAll("\n", "\r\n")}`)).toEqual(built(shapes));
});

test("each imported file that is needed at run time gets a module at a path of its own", () => {
  const imports = ["../up", "./parent/up", "./Main", "./lib/m", "./proofs"];
  const files = filesOf([
    expectAccepted(
      {
        "up.bend": power(2),
        "app/parent/up.bend": power(3),
        "app/Main.bend": power(5),
        "app/lib/m.bend": power(7),
        "app/proofs.bend": "import Base\ndef same(n: Nat) -> {n == n : Nat}: {==}",
        "app/main.bend": `import Base\n${imports.map((path, at) => `import ${path}.bend as M${at}`).join("\n")}
def all(+n: Nat) -> List<Nat>: [M0.power(n), M1.power(n), M2.power(n), M3.power(n)]`,
      },
      "app/main.bend",
    ),
  ]);
  expect(
    modules(files)
      .map((path) => path.toLowerCase())
      .sort(),
  ).toEqual(["lib/m.ts", "main-2.ts", "main.ts", "parent/up-2.ts", "parent/up.ts"]);
  expect(typeErrors(files)).toBe("");
});

test("entry files share what they both import, and export only their own defs", () => {
  const entry = (name: string, more = "") =>
    `import Base\nimport ./lib.bend as L\n${more}def ${name}(n: Nat) -> Nat: L.power(n)\n`;
  const sources = { "lib.bend": power(2), "a.bend": entry("a"), "b.bend": entry("b") };
  const files = filesOf(
    ["a.bend", "b.bend", "lib.bend"].map((name) => check(sources, name)),
    { js: true },
  );
  expect(files["lib-2.js"]).toBe(
    filesOf(
      ["a.bend", "lib.bend"].map((name) => check(sources, name)),
      { js: true },
    )["lib-2.js"],
  );
  const script = `import { a } from "./a.js"; import { b } from "./b.js"; import * as lib from "./lib.js";
console.log(a(2), b(3), Object.keys(lib));`;
  expect(node(files, script).stdout).toBe("4 8 [ 'power' ]\n");
});

test("a stack trace shows lines of Bend", () => {
  const source = `import Base

def square(+n: Nat) -> Nat:
  +m = Nat.add(n, 1n)
  Nat.mul(m, m)
`;
  const files = Object.fromEntries(
    Object.entries(built(source, { js: true })).map(([path, text]) => [`out/${path}`, text]),
  );
  expect(node(files, 'import { square } from "./out/main.js"; square(2 ** 30);').stderr).toMatch(
    /at square \(.*main\.bend:5:3\)/,
  );
  expect(JSON.parse(files["out/main.js.map"])).toMatchObject({ sources: ["../main.bend"], sourcesContent: [source] });
});

test.for(["area", "checksum", "fill"])("a bundle that imports the pure function %s is under 3 KB", (name) => {
  const folder = projectWith({
    ...built(shapes),
    "page.ts": `import { ${name} } from "./main.js"; console.log(${name});`,
  });
  const [{ text }] = buildSync({
    entryPoints: [`${folder}/page.ts`],
    bundle: true,
    minify: true,
    write: false,
  }).outputFiles;
  expect(text.length).toBeLessThan(3000);
  expect(text).not.toMatch(/node:|getBuiltinModule/);
});

const lines = (count: number, line: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => line(at)).join("\n");

test.for([
  [
    "a match on literals",
    (n) => `def f(x: U32) -> U32:\n  match x:\n${lines(n, (at) => `    case ${at * 7919}: ${at}`)}\n    case _: x`,
  ],
  ["a do block", (n) => `def f() -> IO(Unit):\n  do IO<Unit>:\n${lines(n, (at) => `    IO.print("${at}")`)}`],
  ["a list", (n) => `def f(+x: U32) -> List<U32>: [${lines(n, (at) => `U32.add(x, ${at}),`)} x]`],
  ["a sum", (n) => `def f(+x: F32) -> F32: (${lines(n, () => "x +")} x : F32)`],
] as [string, (size: number) => string][])("the output for %s is linear in the source", ([, program]) => {
  const [small, large] = [40, 160].map((size) => built(`import Base\n${program(size)}`)["main.ts"].length);
  expect(large / small).toBeLessThan(4.6);
});

const clock = `import Base
type Reading is Data:
  Reading{hour: U32}
def Clock.read(zone: String) -> IO(Reading):
  import "./clock.js"
def Clock.drift() -> IO(F32):
  import "./clock.c"
  import "./clock.js"
`;
const withScript = (script: string, options = {}) =>
  filesOf([check(clock)], options, { [`${PROJECT}/clock.js`]: script });

test("a foreign script becomes a module of its own", () => {
  const script = `// CID(missing) is not replaced here,
const note = "CID(nor.here)", io_done = /'/;
io_eff(CID(Clock.read), (zone) => ({ $: CID(Reading), hour: zone.length + require("node:path").sep.length }));
io_eff(CID(Clock.drift), () => 0.1); // no last newline`;
  expect(modules(withScript(script))).toEqual(["foreign.ts", "foreign/clock.d.ts", "foreign/clock.js", "main.ts"]);
  expect(typeErrors(withScript(script))).toBe("");
  const use = `import { runIO } from "bendts/runtime"; import * as m from "./main.js";
console.log(await runIO(m.Clock$read("UTC")), await runIO(m.Clock$drift()));`;
  expect(node(withScript(script, { js: true }), use).stdout).toBe("{ '$': 'Reading', hour: 4 } 0.10000000149011612\n");
});

test.for(["io_eff(CID(Clock.read), () => {", 'import fs from "node:fs";', "})(); (function () {"])(
  "the script %s is refused by name",
  (script) => {
    expect(() => withScript(script)).toThrow("`./clock.js` is not a valid script");
  },
);

test("a script is not run by the build, and may start with #!", () => {
  expect(modules(withScript('#!/usr/bin/env node\nthrow new SyntaxError("ran");'))).toContain("foreign/clock.js");
});

test("a script that is missing, or that names nothing, is an error", () => {
  expect(() => filesOf([check(clock)])).toThrow("cannot read `./clock.js`");
  expect(() => withScript("io_eff(CID(Clock.reed), () => 1);")).toThrow("`CID(Clock.reed)`");
  expect(() => filesOf([check('import Base\ndef beep() -> IO(Unit):\n  import "./beep.c"')])).toThrow("no JavaScript");
});

test("a parameter that only feeds an unused loop variable counts as unused", () => {
  const files = built(`import Base
def skip(text: String, flag: Bool) -> U32:
  match text:
    case SNil{}: 1
    case SCon{c, rest}: skip(rest, flag)
def outer(text: String) -> U32: skip(text, True{})`);
  expect(typeErrors(files)).toBe("");
});

test("a value that also feeds an unused loop variable keeps its name", () => {
  const { main } = exportsOf(`import Base
def next(s: String) -> String & U32:
  match s:
    case SNil{}: ("", 0)
    case SCon{c, rest}: (rest, Char.to_u32(c))
def skip(moves: List<Bool>, at: String & U32, count: Nat) -> String & Nat:
  match moves at:
    case [], (s, _): (s, count)
    case False{} <> more, same: skip(more, same, count)
    case True{} <> more, (s, _): skip(more, next(s), 1n+count)
def main() -> String & Nat: skip([True{}, False{}, True{}], ("a😀c", 0), 0n)`);
  expect(main()).toEqual({ $: "Tuple", fst: "c", snd: 2 });
});
