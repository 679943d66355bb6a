import { spawn } from "node:child_process";
import { once } from "node:events";
import { describe, expect, test } from "vitest";
import { commandLine } from "../../compiler/cli/commands.js";
import manifest from "../../package.json" with { type: "json" };
import { BIN, bendts } from "../support/command.js";
import { folderWith } from "../support/folder.js";

const good = "import Base\n\ndef two() -> Nat:\n  2n\n";
const bad = "import Base\n\ndef square(x: F32) -> F32:\n  F32.mul(x, x)\n";
const laws = "import Base\n\nlaw same:\n  for n: Nat\n  {n == n : Nat}\n";
const verdicts = ({ stdout }) => JSON.parse(stdout).results.map(({ file, verdict }) => `${file} ${verdict}`);

test("a file that checks gets one line", () => {
  expect(bendts(folderWith({ "a.bend": good }), "check", "a.bend")).toEqual({
    status: 0,
    stdout: "a.bend: ok\n",
    stderr: "",
  });
});

test("--json has a result for each file in the order given, and only ok succeeds", () => {
  const folder = folderWith({ "a.bend": good, "b.bend": bad, "c.bend": laws });
  const run = bendts(folder, "check", "--json", "c.bend", "./a.bend", "b.bend");
  expect(verdicts(run)).toEqual(["c.bend incomplete", "./a.bend ok", "b.bend error"]);
  expect(JSON.parse(run.stdout).results[2].diagnostics).toMatchObject([
    { severity: "error", code: "used-twice", file: "b.bend", line: 4, column: 14, endLine: 4, endColumn: 15 },
  ]);
  expect([run.status, run.stderr]).toEqual([1, ""]);
  expect(bendts(folder, "check", "c.bend").status).toBe(1);
});

test("a folder stands for its entry files", () => {
  const folder = folderWith({
    "sort/LAWS.bend": laws,
    "sort/PROOF.bend": "import ./LAWS.bend as L\n\ndef L.same(n):\n  {==}\n",
    "ring/a.bend": "import ./b.bend as B\n",
    "ring/b.bend": "import ./a.bend as A\n",
    "node_modules/x.bend": bad,
    "bend_packages/p@1.0.0.0/x.bend": bad,
    ".cache/x.bend": bad,
  });
  expect(verdicts(bendts(folder, "check", "--json"))).toEqual([
    "ring/a.bend error",
    "ring/b.bend error",
    "sort/PROOF.bend ok",
  ]);
});

test("an error that two entries share is shown once, without colour in a pipe", () => {
  const user = "import ./shared.bend as S\n";
  const { stdout, stderr } = bendts(folderWith({ "a.bend": user, "b.bend": user, "shared.bend": bad }), "check");
  expect(stderr.match(/error\[used-twice\]/g)).toHaveLength(1);
  expect(stderr).not.toContain("\u001b");
  expect(stdout).toBe("a.bend: 1 error\nb.bend: 1 error\n");
});

describe("status 2, with one line", () => {
  test.each([
    [["check", "missing.bend"], "cannot read `missing.bend`: there is no such file"],
    [["check", "picture.bend"], "cannot read `picture.bend`: it is binary, or its text is not saved as UTF-8"],
    [["check", "empty"], "there are no .bend files under"],
  ])("%s", (args, message) => {
    const folder = folderWith({ "picture.bend": new Uint8Array([0x89, 0x50, 0x4e, 0x47, 0]), "empty/note.txt": "" });
    const { status, stdout, stderr } = bendts(folder, ...args);
    expect([status, stdout, stderr.trim().split("\n")]).toEqual([2, "", [expect.stringContaining(message)]]);
  });
});

test.each([[[]], [["chek"]], [["check", "--jsn"]], [["check", "--budget", "none"]]])("%j is a wrong call", (args) => {
  expect(bendts(".", ...args)).toMatchObject({ status: 2, stdout: "" });
});

test("--version, and an example in each command's help", () => {
  expect(bendts(".", "--version")).toMatchObject({ status: 0, stdout: `${manifest.version}\n` });
  for (const command of commandLine().commands) {
    let help = "";
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    expect(help).toContain(`Example:\n  bendts ${command.name()}`);
  }
});

test("a reader that leaves early causes no complaint", async () => {
  const many = Array.from({ length: 2000 }, (_, index) => `def f${index}() -> Nat:\n  True{}\n`).join("");
  const cwd = folderWith({ "a.bend": `import Base\n${many}` });
  const child = spawn(process.execPath, [BIN, "check", "--json", "a.bend"], { cwd });
  child.stdout.once("data", () => child.stdout.destroy());
  const [complaints, [status]] = await Promise.all([child.stderr.toArray(), once(child, "exit")]);
  expect([complaints, status]).toEqual([[], 1]);
});

test("a quantity needs a comma after type arguments, even if their `>` is spaced", () => {
  const source = (gap) => `import Base\ndef f(-A: Type, q) -> Nat: 0n\ndef g() -> Nat: f(List<Nat >${gap}&2)\n`;
  const folder = folderWith({ "comma.bend": source(", "), "none.bend": source(" ") });
  expect(verdicts(bendts(folder, "check", "--json"))).toEqual(["comma.bend ok", "none.bend error"]);
});
