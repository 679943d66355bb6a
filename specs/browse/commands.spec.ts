import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "pathe";
import { expect, test } from "vitest";
import { bendts } from "../support/command.js";
import { folderWith } from "../support/folder.js";
import { SAMPLE } from "./catalogues.js";

const TINY = "type T is Data:\n  K{}\n";

test("show --json, for the current folder", () => {
  const { status, stdout, stderr } = bendts(folderWith(SAMPLE), "show", "floor", "--json");
  expect([status, stderr]).toEqual([0, ""]);
  expect(JSON.parse(stdout)).toEqual({
    version: 1,
    name: "floor",
    kind: "def",
    package: null,
    file: "main.bend",
    line: 8,
    endLine: 9,
    importLine: "import ./main.bend as Main",
    status: "proved",
    causes: [],
    doc: "The floor of a square room.",
    source: "def floor(side: Nat) -> Shapes.Area():\n  Shapes.area(Shapes.Square{side})",
    imports: ["import Base", "import ./lib/shapes.bend as Shapes"],
    fills: [],
    uses: [
      expect.objectContaining({ name: "Nat" }),
      { name: "Area", file: "lib/shapes.bend", line: 13 },
      { name: "area", file: "lib/shapes.bend", line: 8 },
      { name: "Shape", file: "lib/shapes.bend", line: 4 },
    ],
    usedBy: [],
  });
});

test("a package is found by its name, with the files that nothing imports", () => {
  const folder = folderWith({
    "bend_packages/kit@1.0.0.0/a.bend": TINY,
    "bend_packages/kit@1.0.0.0/src/my_b.bend": TINY,
  });
  const ambiguous = bendts(folder, "show", "T", "kit@1.0.0.0");
  expect(ambiguous.status).toBe(2);
  expect(ambiguous.stderr).toContain("type kit@1.0.0.0/a.bend:T\n  type kit@1.0.0.0/src/my_b.bend:T");
  expect(bendts(folder, "show", "my_b.K", "kit@1.0.0.0").stdout).toContain("import kit@1.0.0.0/src/my_b.bend as MyB");
});

test("Base is there in an empty folder", () => {
  const { status, stdout } = bendts(folderWith(), "search", "reverse list", "--json");
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ version: 1, results: { 0: { name: "List.reverse", status: "proved" } } });
});

test("errors are told, and a comment cannot steer the terminal", () => {
  const folder = folderWith({ "main.bend": `${TINY}# \x1b[2J\ndef k() -> T:\n  Gone{}\n` });
  const { status, stdout, stderr } = bendts(folder, "show", "k");
  expect(status).toBe(0);
  expect(stderr).toMatch(/^warning: the program has 1 error.*\n {2}main\.bend:5: /);
  expect(stdout).toContain("failing: it has an error");
  expect(stdout).toContain("# \\u{1b}[2J");
});

test.for([
  [["show", "Nat.ad"], "the nearest are:\n  def  Base/03-nat.bend:Nat.add"],
  [["show", "x", "gone.bend"], "gone.bend"],
  [["search", " "], "the query is empty"],
  [["search", "x", "no-such-kit@9.9.9.9"], "bendts add no-such-kit@9.9.9.9"],
  [["search", "x", "kit@1.0"], "four numbers"],
  [["doc", "-o", "site"], "there are no .bend files"],
] as const)("%j is a wrong call", ([args, message]) => {
  const { status, stdout, stderr } = bendts(folderWith(), ...args);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toContain(message);
});

test("doc removes its stale pages, and spares what it did not write", () => {
  const folder = folderWith({ "main.bend": TINY, "old.bend": TINY, "site/index.html": "mine" });
  const refused = bendts(folder, "doc", "-o", "site");
  expect([refused.status, readdirSync(join(folder, "site"))]).toEqual([1, ["index.html"]]);
  expect(readFileSync(join(folder, "site/index.html"), "utf8")).toBe("mine");

  expect(bendts(folder, "doc", "-o", "out").stdout).toBe("2 definitions: open out/index.html\n");
  const old = readdirSync(join(folder, "out")).find((name) => name.startsWith("old-")) as string;
  writeFileSync(join(folder, "out/CNAME"), "mine");
  expect(bendts(folder, "doc", "main.bend", "-o", "out").status).toBe(0);
  expect([old, "CNAME"].map((name) => existsSync(join(folder, "out", name)))).toEqual([false, true]);
});

test.for(["my lib", "café", "2d"])("no import line is made up for a file in %s", (name) => {
  const folder = folderWith({ [`${name}/a.bend`]: TINY });
  expect(JSON.parse(bendts(folder, "show", "T", "--json").stdout).importLine).toBe(null);
  expect(bendts(folder, "show", "T").stdout).toContain(`to use   rename \`${name}\` first`);
});
