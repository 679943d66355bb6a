import { truncateSync } from "node:fs";
import { expect, test } from "vitest";
import { MAX_FILE_BYTES } from "../../compiler/program/host.js";
import { maxNesting } from "../../compiler/syntax/problems.js";
import { bendts } from "../support/command.js";
import { folderWith } from "../support/folder.js";

function check(text, ...flags) {
  const { stdout } = bendts(
    folderWith({ "a.bend": `import Base\n\n${text}\n` }),
    "check",
    "--json",
    ...flags,
    "a.bend",
  );
  const [{ verdict, diagnostics }] = JSON.parse(stdout).results;
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  return { verdict, errors: errors.map(({ code, line }) => `${code} at ${line}`), said: errors[0]?.message };
}

const ok = { verdict: "ok", errors: [] };
const stuck = (spin) =>
  `@unsafe\ndef spin(xs: List<Nat>) -> Nat:\n  ${spin}\n\ndef claim() -> {spin([]) == 0n : Nat}:\n  {==}\n`;

test("large programs that people do write check", () => {
  const list = `def list() -> List<U32>:\n  [${Array(100_000).fill(7).join(", ")}]`;
  const text = `def text() -> String:\n  "${"a".repeat(100_000)}"`;
  const nested = `def nested() -> Nat:\n  ${"Nat.add(1n, ".repeat(500)}0n${")".repeat(500)}`;
  const steps = `def main() -> IO(Unit):\n  do IO<Unit>:${'\n    IO.print("a")'.repeat(4000)}`;
  expect(check([list, text, nested, steps].join("\n\n"))).toMatchObject(ok);
});

test("a call counts as one level of nesting", () => {
  const nested = (depth) => `def nested() -> Nat:\n  ${"Nat.add(1n, ".repeat(depth)}0n${")".repeat(depth)}`;
  expect(check(nested(maxNesting - 1))).toMatchObject(ok);
  expect(check(nested(maxNesting)).errors).toEqual(["limit at 4"]);
});

test("a million opening brackets are refused at their declaration", () => {
  expect(check(`def fine() -> Nat:\n  0n\n\ndef deep() -> Nat:\n  ${"(".repeat(1_000_000)}`).errors).toEqual([
    "limit at 7",
  ]);
});

test("a reduction that never ends is refused at its declaration, and the check goes on", () => {
  const { verdict, errors } = check(`${stuck("spin(xs)")}\ndef wrong() -> Nat:\n  nothing`, "--budget", "0.01");
  expect([verdict, errors]).toEqual(["error", ["limit at 7", "unknown-name at 11"]]);
});

const heavy = "def heavy() -> {List.length(&2, Nat, List.replicate(Nat, 100000n, 0n)) == 100000n : Nat}:\n  {==}";

test("so is one that fills memory, and its garbage is not held against the next", () => {
  expect(check(`${stuck("spin(0n <> xs)")}\n${heavy}`, "--budget", "0.2")).toMatchObject({
    errors: ["limit at 7"],
    said: expect.stringContaining("memory"),
  });
});

test("nor are the frames of one that went too deep", () => {
  expect(check(`${stuck("Nat.add(spin(xs), 1n)")}\n${heavy}`, "--budget", "0.2")).toMatchObject({
    errors: ["limit at 7"],
    said: expect.stringContaining("steps"),
  });
});

test("--budget sets how much work a proof may take", () => {
  const slow = "def count(n: Nat) -> Nat:\n  match n:\n    case 0n:\n      0n\n    case 1n+p:\n      count(p)\n";
  const claim = `${slow}\ndef claim() -> {count(100000n) == 0n : Nat}:\n  {==}`;
  expect(check(claim, "--budget", "0.0001").errors).toEqual(["limit at 10"]);
  expect(check(claim)).toMatchObject(ok);
});

test("a file past the limit on size is refused unread", () => {
  const folder = folderWith({ "a.bend": "" });
  truncateSync(`${folder}/a.bend`, MAX_FILE_BYTES + 1);
  expect(bendts(folder, "check", "a.bend")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("error[limit]"),
  });
});
