// A full disk, a kill and Ctrl-C in the middle of writing: nothing is lost, and nothing is half-written.

import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "pathe";
import { describe, expect, test } from "vitest";
import { projectWith } from "../support/built.js";
import { BIN, bendts } from "../support/command.js";
import { folderWith } from "../support/folder.js";

const defs = (count: number) =>
  `import Base\n${Array.from({ length: count }, (_, at) => `def f${at}(x:U32)->U32: U32.add(x,${at})\n`).join("")}`;

function contents(folder: string) {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((path) => [path, join(folder, path)]);
  const files = paths.filter(([, path]) => statSync(path).isFile());
  return Object.fromEntries(files.map(([name, path]) => [name, readFileSync(path, "utf8")]));
}

/** A limit on the size of files cuts a write short, as a full disk does. */
function withRoomFor(blocks: number, cwd: string, ...args: string[]) {
  const script = `ulimit -f ${blocks} && exec "$@"`;
  return spawnSync("sh", ["-c", script, "sh", process.execPath, ...args], { cwd, encoding: "utf8" });
}

describe.skipIf(process.platform === "win32")("with no room", () => {
  test("fmt keeps the file", () => {
    const folder = folderWith({ "a.bend": defs(100) });
    const { status, stderr } = withRoomFor(1, folder, BIN, "fmt");
    expect([status, stderr]).toEqual([1, "error: cannot write a.bend: file too large; it is left as it is\n"]);
    expect(contents(folder)).toEqual({ "a.bend": defs(100) });
  });

  test("build keeps the last build", () => {
    const folder = folderWith({ "a.bend": defs(1), "b/a.bend": defs(20) });
    bendts(folder, "build", "a.bend", "-o", "out");
    const before = contents(folder);
    const { status, stderr } = withRoomFor(1, folder, BIN, "build", "b/a.bend", "-o", "out");
    expect([status, stderr]).toEqual([1, `error: cannot write ${folder}/out: file too large\n`]);
    expect(contents(folder)).toEqual(before);
  });

  test("init leaves no empty file for the next try to keep", () => {
    const folder = folderWith();
    expect(withRoomFor(0, folder, BIN, "init").stderr).toContain("main.bend: file too large");
    expect(contents(folder)).toEqual({});
  });

  test("a save of tensors keeps the old file", () => {
    const save = `import { saveSafetensors, tensor } from "bendts/runtime";
      saveSafetensors("saved/weights", { zeros: tensor(new Float32Array(9000), [9000]) });`;
    const folder = projectWith({ "save.js": save, "saved/weights": "old" });
    expect(withRoomFor(1, folder, "save.js").stderr).toContain("cannot save saved/weights: EFBIG");
    expect(contents(join(folder, "saved"))).toEqual({ weights: "old" });
  });
});

describe.skipIf(process.platform === "win32")("a signal just before a file is put in place", () => {
  function interrupted(signal: string, cwd: string, ...args: string[]) {
    const hook = `const fs = require("node:fs"), { renameSync } = fs;
      fs.renameSync = (from, to) => {
        if (/a\\.(bend|ts\\.map)$/.test(to)) process.kill(process.pid, "${signal}");
        renameSync(from, to);
      };`;
    const preload = join(folderWith({ "hook.cjs": hook }), "hook.cjs");
    return spawnSync(process.execPath, ["--require", preload, BIN, ...args], { cwd, encoding: "utf8" });
  }

  test("Ctrl-C lets fmt finish that file, and then ends it quietly", () => {
    const folder = folderWith({ "a.bend": "def a()->T: b", "b.bend": "def a()->T: b" });
    expect(interrupted("SIGINT", folder, "fmt")).toMatchObject({ signal: "SIGINT", stderr: "" });
    expect(contents(folder)).toEqual({ "a.bend": "def a() -> T:\n  b\n", "b.bend": "def a()->T: b" });
  });

  test("after a killed build, the next one takes over its files", () => {
    const folder = folderWith({ "1/a.bend": defs(1), "2/a.bend": defs(2), "3/a.bend": defs(3) });
    const names = [".bendts-manifest.json", "a.ts", "a.ts.map"];
    bendts(folder, "build", "1/a.bend", "-o", "out");
    expect(interrupted("SIGKILL", folder, "build", "2/a.bend", "-o", "out").signal).toBe("SIGKILL");
    expect(readdirSync(join(folder, "out"))).toEqual(expect.arrayContaining(names));
    expect(contents(folder)["out/a.ts"]).toContain("function f1");
    expect(bendts(folder, "build", "3/a.bend", "-o", "out")).toMatchObject({ status: 0, stderr: "" });
    expect(readdirSync(join(folder, "out"))).toEqual(names);
    expect(contents(folder)["out/a.ts"]).toContain("function f2");
  });
});
