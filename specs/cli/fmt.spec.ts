import { spawnSync } from "node:child_process";
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "pathe";
import { expect, test } from "vitest";
import { BIN, bendts } from "../support/command.js";
import { folderWith } from "../support/folder.js";

const untidy = "def one()->Nat: 1n";
const tidy = "def one() -> Nat:\n  1n\n";
const read = (folder: string, path: string) => readFileSync(join(folder, path), "utf8");
const piped = (input: string, ...args: string[]) =>
  spawnSync(process.execPath, [BIN, "fmt", ...args], { input, encoding: "utf8" });

test("formats a folder in place, and leaves a file that does not parse", () => {
  const folder = folderWith({ "a.bend": untidy, "bad.bend": "def (", "src/b.bend": tidy });
  const { status, stdout, stderr } = bendts(folder, "fmt");
  expect([status, stdout]).toEqual([1, "a.bend: formatted\n"]);
  expect(stderr).toContain("error[unexpected-token]");
  expect([read(folder, "a.bend"), read(folder, "bad.bend")]).toEqual([tidy, "def ("]);
  expect(readdirSync(folder)).toEqual(["a.bend", "bad.bend", "src"]);
});

test("--check names the untidy files and changes none", () => {
  const folder = folderWith({ "a.bend": untidy, "b.bend": tidy });
  expect(bendts(folder, "fmt", "--check")).toMatchObject({ status: 1, stdout: "a.bend: not formatted\n" });
  expect(bendts(folder, "fmt", "--check", "b.bend")).toMatchObject({ status: 0, stdout: "" });
  expect(read(folder, "a.bend")).toBe(untidy);
});

test("a link stays a link, and a file keeps its mode", () => {
  const folder = folderWith({ "real.bend": untidy });
  chmodSync(join(folder, "real.bend"), 0o640);
  symlinkSync("real.bend", join(folder, "link.bend"));
  expect(bendts(folder, "fmt", "link.bend").status).toBe(0);
  expect(lstatSync(join(folder, "link.bend")).isSymbolicLink()).toBe(true);
  expect([read(folder, "real.bend"), statSync(join(folder, "real.bend")).mode & 0o777]).toEqual([tidy, 0o640]);
});

test("a missing or binary file is a wrong call", () => {
  const folder = folderWith({ "binary.bend": new Uint8Array([0xff, 0xfe, 0]) });
  const { status, stderr } = bendts(folder, "fmt", "missing.bend", "binary.bend");
  expect([status, stderr.match(/cannot read/g)?.length]).toEqual([2, 2]);
});

test("`-` is standard input to standard output, however deep", () => {
  expect(piped(untidy, "-")).toMatchObject({ status: 0, stdout: tidy });
  expect(piped("def (", "-")).toMatchObject({ status: 1, stdout: "" });
  const deep = `def a() -> T:\n  ${"S{".repeat(3000)}Z{}${"}".repeat(3000)}\n`;
  expect(piped(deep, "-")).toMatchObject({ status: 0, stdout: deep });
});

test("lines that end in CR alone are refused, and not taken for one comment", () => {
  const text = "import Base\r# One.\rdef one()->Nat: 1n\r";
  const folder = folderWith({ "a.bend": text });
  expect(bendts(folder, "fmt")).toMatchObject({ status: 2, stderr: expect.stringContaining("end in CR alone") });
  expect(read(folder, "a.bend")).toBe(text);
});
