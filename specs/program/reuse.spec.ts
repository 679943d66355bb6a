import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { Kernel } from "../../compiler/kernel/kernel.js";
import { MemoryHost } from "../../compiler/program/memory-host.js";
import { Cancelled } from "../../compiler/program/mishaps.js";
import { Workspace } from "../../compiler/program/workspace.js";
import { diagnose } from "../../compiler/report/describe.js";
import { diagnosticJson } from "../../compiler/report/json.js";
import { SNAPSHOT, snapshotHost } from "../support/snapshot.js";

/** Each file is a list of pieces, and each piece a list of ways to write it. The first ways make a valid program. */
const PIECES = {
  "numbers.bend": [
    ["import Base", ""],
    [
      "type Tone is Data:\n  Low{}\n  High{}",
      "type Tone is Data:\n  Low{}\n  Middle{}\n  High{}",
      "type Tone is Type:\n  Low{}\n  High{}",
    ],
    [
      "def two() -> Nat:\n  2n",
      "def two() -> Nat:\n  3n",
      "def two() -> Nat:\n  True{}",
      "def two( -> Nat:\n  2n",
      "def two() -> Nat:\n  ?TODO",
      "@unsafe\ndef two() -> Nat:\n  2n",
    ],
    ["def four() -> Nat:\n  Nat.add(two(), two())", "def four() -> Nat:\n  4n", "def four() -> U32:\n  4"],
    ["def pitch(t: Tone) -> Nat:\n  match t:\n    case Low{}:\n      two()\n    case High{}:\n      four()"],
    ["def apply(~f: Nat -> Nat, n: Nat) -> Nat:\n  f(n)", "def apply(~f: Nat -> Nat, n: Nat) -> Nat:\n  f(f(n))"],
  ],
  "laws.bend": [
    ["import Base\nimport ./numbers.bend as N", "import ./numbers.bend as N"],
    ["law chosen:\n  Nat", "def chosen() -> Nat:\n  2n"],
    ["def Claim() -> Type:\n  {chosen == 2n : Nat}"],
    ["law sum:\n  {N.four() == 4n : Nat}", "law sum:\n  {N.four() == 6n : Nat}"],
  ],
  "fills.bend": [
    ["import ./laws.bend as L"],
    ["def L.chosen():\n  2n", "def L.chosen():\n  5n", "@unsafe\ndef L.chosen():\n  2n"],
    ["def L.sum():\n  {==}"],
  ],
  "user.bend": [["import ./laws.bend as L"], ["def holds() -> L.Claim():\n  {==}"], ["def live() -> Nat:\n  L.chosen"]],
  "main.bend": [
    [
      "import Base\nimport ./numbers.bend as N\nimport ./fills.bend as F\nimport ./user.bend as U",
      "import Base\nimport ./numbers.bend as N\nimport ./user.bend as U\nimport ./fills.bend as F",
      "import Base\nimport ./numbers.bend as N\nimport ./user.bend as U",
      "import ./numbers.bend as N\nimport Base",
      "import Base\nimport ./missing.bend as N",
    ],
    ["def low() -> Nat:\n  N.pitch(N.Low{})", "def low() -> Nat:\n  N.pitch(N.High{})"],
    ["def is_two() -> {low() == 2n : Nat}:\n  {==}"],
    ["def both(+t: N.Tone) -> N.Tone & N.Tone:\n  (t, t)"],
    ["def next() -> {N.apply(~(n => 1n+n), low()) == 3n : Nat}:\n  {==}"],
  ],
  "other.bend": [
    [
      "import Base\nimport ./laws.bend as L\nimport ./user.bend as U",
      "import Base\nimport ./laws.bend as L\nimport ./fills.bend as F",
    ],
    ["def L.chosen():\n  2n", "def L.chosen():\n  7n"],
    ["def low() -> L.Claim():\n  {==}"],
  ],
};
const PATHS = Object.keys(PIECES);

class Project {
  host = new MemoryHost({}, snapshotHost());
  workspace = this.open();
  pieces = Object.fromEntries(PATHS.map((path) => [path, PIECES[path].map((ways) => ({ ways, text: ways[0] }))]));

  open(options = {}) {
    return new Workspace(this.host, { snapshot: SNAPSHOT, ...options });
  }

  check(entry, workspace = this.workspace) {
    for (const path of PATHS) this.host.files.set(`/p/${path}`, this.pieces[path].map(({ text }) => text).join("\n\n"));
    return workspace.check(`/p/${entry}`);
  }

  edit({ path, kind, at, way }) {
    const pieces = this.pieces[path];
    const index = at % pieces.length;
    const piece = pieces[index];
    if (kind === "rewrite") piece.text = piece.ways[way % piece.ways.length];
    else if (kind === "delete") piece.text = "";
    else if (kind === "comment") piece.text = `# note\n${piece.text}`;
    else if (kind === "move" && index > 1) pieces.splice(index - 1, 2, piece, pieces[index - 1]);
    else if (kind === "restore") this.pieces[path] = PIECES[path].map((ways) => ({ ways, text: ways[0] }));
  }
}

const outcome = (program) => ({
  verdict: program.verdict,
  diagnostics: diagnose(program).map((diagnostic) => diagnosticJson(diagnostic)),
  reliant: program.reliant.map(({ text }) => text),
});

function namesChecked(run) {
  const check = vi.spyOn(Kernel.prototype, "check");
  run();
  const names = check.mock.calls.map(([{ name }]) => name.text);
  check.mockRestore();
  return names;
}

afterEach(() => vi.restoreAllMocks());

test("after any edits, any entry gives what a cold check gives", () => {
  const edit = fc.record({
    path: fc.constantFrom(...PATHS),
    kind: fc.constantFrom("rewrite", "rewrite", "rewrite", "delete", "comment", "move", "restore", "restore"),
    at: fc.nat(59),
    way: fc.nat(59),
    entry: fc.constantFrom("main.bend", "main.bend", "other.bend", ...PATHS),
  });
  const verdicts = new Set();
  const property = fc.property(fc.array(edit, { minLength: 8, maxLength: 8 }), (edits) => {
    const project = new Project();
    project.check("main.bend");
    for (const change of edits) {
      project.edit(change);
      const warm = outcome(project.check(change.entry));
      expect(warm).toEqual(outcome(project.check(change.entry, project.open())));
      verdicts.add(warm.verdict);
    }
  });
  const eachWayOfTwo = [0, 1, 2, 3, 4, 5].map((way) => ({
    path: "numbers.bend",
    kind: "rewrite",
    at: 2,
    way,
    entry: "main.bend",
  }));
  fc.assert(property, { seed: 2026, numRuns: 40, examples: [[eachWayOfTwo]] });
  expect([...verdicts].sort()).toEqual(["error", "incomplete", "ok", "unsafe"]);
});

describe("the kernel sees only", () => {
  function afterEdit(change, entry = "main.bend") {
    const project = new Project();
    expect(project.check("main.bend").verdict).toBe("ok");
    if (change) project.edit(change);
    return namesChecked(() => project.check(entry));
  }

  test("nothing, after a comment moves every declaration", () => {
    expect(afterEdit({ path: "numbers.bend", kind: "comment", at: 0 })).toEqual([]);
  });

  test("an edited def and what reaches it", () => {
    expect(afterEdit({ path: "main.bend", kind: "rewrite", at: 1, way: 1 })).toEqual(["low", "is_two", "next"]);
    expect(afterEdit({ path: "numbers.bend", kind: "rewrite", at: 5, way: 1 })).toEqual(["apply", "next"]);
  });

  test("a second entry's own declarations, and what its fills change", () => {
    expect(afterEdit(undefined, "other.bend")).toEqual(["chosen", "Claim", "sum", "holds", "live", "chosen", "low"]);
  });
});

test("a cancelled check leaves the workspace as good as new", () => {
  const project = new Project();
  const check = Kernel.prototype.check;
  vi.spyOn(Kernel.prototype, "check").mockImplementation(function (declaration) {
    if (declaration.name.text === "pitch") throw new Cancelled();
    return check.call(this, declaration);
  });
  expect(() => project.check("main.bend")).toThrow(Cancelled);
  vi.restoreAllMocks();
  expect(outcome(project.check("main.bend"))).toEqual({ verdict: "ok", diagnostics: [], reliant: [] });
});

test("a fault in bendts is an error at its declaration, and is not remembered", () => {
  const project = new Project();
  vi.spyOn(Kernel.prototype, "check").mockImplementationOnce(() => {
    throw new TypeError("broken");
  });
  const { verdict, diagnostics } = outcome(project.check("main.bend"));
  expect(verdict).toBe("error");
  expect(diagnostics).toMatchObject([{ code: "internal", file: "/p/numbers.bend", line: 3 }]);
  expect(project.check("main.bend").verdict).toBe("ok");
});

test("memory is level over thousands of edits", () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const project = new Project();
  const heapAfter = (edits) => {
    for (let edit = 0; edit < edits; edit++) {
      project.edit({
        path: PATHS[edit % PATHS.length],
        kind: edit % 5 ? "rewrite" : "restore",
        at: edit >> 2,
        way: edit % 7,
      });
      project.check(edit % 3 ? "main.bend" : "other.bend");
    }
    collect();
    return process.memoryUsage().heapUsed;
  };
  const settled = heapAfter(500);
  expect(heapAfter(2000) - settled).toBeLessThan(2 * 2 ** 20);
});
