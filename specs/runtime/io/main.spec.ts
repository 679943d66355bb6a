// `runMain` owns its process, so these specs bundle the runtime and start one.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { FatalError } from "../../../runtime/core/index.js";
import { ExitError } from "../../../runtime/io/index.js";
import { endingOf, withoutRuntimeOptions } from "../../../runtime/io/run.js";

const resolveDir = fileURLToPath(new URL("../../../runtime", import.meta.url));
const bundle = (contents: string, minify = true) =>
  buildSync({ stdin: { contents, resolveDir }, bundle: true, minify, format: "esm", write: false }).outputFiles[0].text;
const nodeArguments = (action: string) => [
  "--input-type=module",
  "-e",
  bundle(`import * as io from "./io/index.js";
    const all = (...actions) => actions.reduce((first, second) => io.ioBind(first, () => second));
    io.runMain(() => ${action}, ["program"]);`),
];
const run = (action: string, options = {}) =>
  spawnSync(process.execPath, nodeArguments(action), { encoding: "utf8", timeout: 60_000, ...options });

test("output written before a fatal error is kept, in order with a script's own", () => {
  const effects = 'io.foreignEffects({ setUp: ({ io_eff }) => io_eff("log", () => (console.log("two"), 0)) })';
  const ended = run(`all(io.ioPrint("one"), ${effects}("log", []), io.ioWrite("three"), io.ioDie(7, "why"))`);
  expect(ended).toMatchObject({ status: 7, stdout: "one\ntwo\nthree", stderr: "why\n" });
});

test("a task that its script never queues is a deadlock", () => {
  const ended = run('io.foreignEffects({ setUp: ({ io_eff }) => io_eff("never", () => {}) })("never", [])');
  expect(ended).toMatchObject({ status: 1, stderr: "bend: deadlock: every computation waits on a channel\n" });
});

test("standard input can be read by name, even when it is a socket", () => {
  const line = 'io.ioBind(io.fileOpen("/dev/stdin", "r"), (file) => io.fileReadLine(file.value, 100))';
  const ended = run(`io.ioBind(${line}, (read) => io.ioWrite(read.snd.value))`, { input: "one\ntwo" });
  expect(ended).toMatchObject({ status: 0, stdout: "one\n" });
});

test("output that cannot be written is a failure with its cause", () => {
  const readOnly = openSync(import.meta.filename, "r");
  const ended = run('io.ioPrint("lost")', { stdio: ["ignore", readOnly, "pipe"] });
  closeSync(readOnly);
  expect(ended).toMatchObject({ status: 1, stderr: "bend: cannot write to standard output: Bad file descriptor\n" });
});

test("a closed pipe ends the process with SIGPIPE", async () => {
  const child = spawn(
    process.execPath,
    nodeArguments('(function loop() { return io.ioBind(io.ioPrint("y"), loop); })()'),
  );
  child.stdout.once("data", () => child.stdout.destroy());
  expect(await once(child, "exit")).toEqual([null, "SIGPIPE"]);
});

test("each ending has its status and its lines", () => {
  const overflow = () => 1 + overflow();
  expect(() => overflow()).toThrow(expect.toSatisfy((error) => endingOf(error).lines[0].includes("memory fault")));
  expect(endingOf(new ExitError(255))).toEqual({ status: 255, lines: [] });
  expect(endingOf(new ExitError(0, ""))).toEqual({ status: 0, lines: [""] });
  expect(endingOf(new ExitError(256, "why"))).toEqual({
    status: 1,
    lines: ["why", "bend: exit code must be in 0..255"],
  });
  expect(endingOf(new FatalError("bend: stop"))).toEqual({ status: 1, lines: ["bend: stop"] });
  expect(endingOf(new TypeError("foreign"))).toEqual({ status: 1, lines: ["TypeError: foreign"] });
});

test.each([
  ["p a +RTS -x -RTS b", "p a b"],
  ["p a +RTS -x", "p a"],
  ["p +RTS -x --RTS +RTS -y -RTS", "p +RTS -y -RTS"],
])("the arguments %s reach the program as %s", (given, kept) => {
  expect(withoutRuntimeOptions(given.split(" "))).toEqual(kept.split(" "));
});

test("a bundle holds only the functions that it imports, and no Node import", () => {
  const everything = bundle('export * from "./core/index.js"; export * from "./io/index.js";', false);
  expect(bundle(everything.replace(/export \{[^}]*\};/, ""))).toBe("");
  expect(bundle('export { checkNat, inNatRange } from "./core/index.js";').length).toBeLessThan(1000);
  expect(everything).not.toContain("node:");
});
