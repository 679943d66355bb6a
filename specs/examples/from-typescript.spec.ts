import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { expect, test } from "vitest";
import { projectWith, typeErrors } from "../support/built.js";
import { bendts } from "../support/command.js";
import { folderWith } from "../support/folder.js";

const example = (path: string) => join(import.meta.dirname, "../../examples", path);

test("the verified sort is called from TypeScript, and a wrong sort is refuted", () => {
  const program = readFileSync(example("verified-sort/median.ts"), "utf8");
  const cwd = projectWith({ "median.js": transformSync(program, { loader: "ts" }).code });
  cpSync(example("verified-sort"), cwd, { recursive: true, filter: (path) => !path.endsWith("out") });
  expect(bendts(cwd, "build", "main.bend", "-o", "out", "--js").status).toBe(0);
  const median = (...args: string[]) => spawnSync(process.execPath, ["median.js", ...args], { cwd, encoding: "utf8" });
  expect(median("5", "1", "9", "1", "7").stdout).toBe("sorted: 1 1 5 7 9\nmedian: 5\n");
  expect(median("5", "-1")).toMatchObject({ status: 1, stderr: expect.stringMatching(/^sort: expected each element/) });

  const sort = readFileSync(join(cwd, "sort.bend"), "utf8");
  for (const [right, wrong] of [
    ["Nat.is_le(x, y)", "Nat.is_le(y, x)"],
    ["x <> y <> rest", "x <> rest"],
  ]) {
    writeFileSync(join(cwd, "sort.bend"), sort.replace(right, wrong));
    expect(bendts(cwd, "check", "main.bend").stderr).toContain("proof.bend");
  }
});

test("the queue keeps its laws and solves a maze, and a stack is refuted", () => {
  const program = readFileSync(example("queue/maze.ts"), "utf8");
  const cwd = projectWith({ "maze.js": transformSync(program, { loader: "ts" }).code });
  cpSync(example("queue"), cwd, { recursive: true, filter: (path) => !path.endsWith("out") });
  expect(bendts(cwd, "check")).toMatchObject({ status: 0, stdout: "PROOF.bend: ok\n" });
  expect(bendts(cwd, "build", "queue.bend", "-o", "out", "--js").status).toBe(0);
  expect(spawnSync(process.execPath, ["maze.js"], { cwd, encoding: "utf8" }).stdout).toBe("11 steps\n");

  const queue = readFileSync(join(cwd, "queue.bend"), "utf8");
  writeFileSync(join(cwd, "queue.bend"), queue.replace("Queue{front, item <> back}", "Queue{item <> front, back}"));
  expect(bendts(cwd, "check").stderr).toContain("error[not-equal]");
});

test("word-count counts files in order, and names one that it cannot read", () => {
  const cwd = folderWith({ "a.txt": "one two\n  thrée 😀\n", "b.txt": "x" });
  const count = (...paths: string[]) => bendts(cwd, "run", example("word-count/main.bend"), "--", ...paths);
  expect(count("a.txt", "b.txt").stdout).toBe("2\t4\t18\ta.txt\n0\t1\t1\tb.txt\n2\t5\t19\ttotal\n");
  expect(count("b.txt", "c.txt")).toMatchObject({ status: 1, stderr: expect.stringMatching(/^c\.txt: No such file/) });
  expect(count().status).toBe(2);
});

test("the Vite page fits the declarations that are committed beside it", () => {
  const read = (name: string) => readFileSync(example(`vite-page/${name}`), "utf8");
  expect(typeErrors({ "main.ts": read("main.ts"), "julia.d.bend.ts": read("julia.bend.d.ts") })).toBe("");
});
