// Work that never ends is stopped at its declaration, whichever way it grows.

import { expect, test } from "vitest";
import { DiskHost } from "../../compiler/node/disk-host.js";
import { MemoryHost } from "../../compiler/program/memory-host.js";
import { Workspace } from "../../compiler/program/workspace.js";

const host = new MemoryHost({}, new DiskHost());
const workspace = new Workspace(host, { stepLimit: 200_000 });
const loop = (body) => `@unsafe\ndef f(+n: Nat) -> Nat: ${body}\ndef endless(x: Nat) -> {f(x) == 0n : Nat}: {==}`;

test.each([
  ["a tail call", loop("f(n)")],
  ["an argument that grows", loop("f(1n+n)")],
  ["a stack that grows", loop("Nat.add(f(n), 1n)")],
  ["a constant that is itself", "@unsafe\ndef f() -> Nat: f()\ndef endless() -> {f() == 0n : Nat}: {==}"],
  [
    "two endless lists",
    `@unsafe\ndef f(+n: Nat) -> List<Nat>: n <> f(n)\n@unsafe\ndef g(+n: Nat) -> List<Nat>: n <> g(n)
def endless() -> {f(0n) == g(0n) : List<Nat>}: {==}`,
  ],
  ["a contraction that repeats", "def endless() -> Nat: (x => x(x))(x => x(x))"],
  ["a contraction that gains arguments", "def endless() -> Nat: (x => x(x, x))(x => x(x, x))"],
  ["a contraction that doubles", `def endless() -> Nat: ${"(x => Nat.add(x, x))(".repeat(60)}0n${")".repeat(60)}`],
])("%s reaches a limit", (_, text) => {
  host.files.set("/project/main.bend", `import Base\n${text}\n`);
  const { verdict, findings } = workspace.check("/project/main.bend");
  expect(verdict).toBe("error");
  expect(findings.map(({ problem, declaration }) => [problem.code, declaration.name.text])).toEqual([
    ["limit", "endless"],
  ]);
});
