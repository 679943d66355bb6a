import { existsSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "pathe";
import { expect, test } from "vitest";
import { MANIFEST, writeOutput } from "../../compiler/cli/output-folder.js";
import { folderWith } from "../support/folder.js";

const write = (folder: string, files: Record<string, string>) =>
  writeOutput(
    folder,
    Object.entries(files).map(([path, text]) => ({ path, text })),
  );

function contents(folder: string) {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) => path !== MANIFEST);
  const read = (path: string) => (statSync(path).isFile() ? readFileSync(path, "utf8") : "folder");
  return Object.fromEntries(paths.map((path) => [path, read(join(folder, path))]));
}

test("a rebuild replaces and removes its own files, and leaves the rest", () => {
  const folder = folderWith({ "notes.md": "mine" });
  write(folder, { "a.ts": "1", "lib/deep/b.ts": "2", "edited.ts": "3" });
  writeFileSync(join(folder, "edited.ts"), "mine now");
  write(folder, { "a.ts": "4" });
  expect(contents(folder)).toEqual({ "notes.md": "mine", "a.ts": "4", "edited.ts": "mine now" });
});

test("a file that bendts did not write stops the whole build", () => {
  const folder = folderWith({ "b.ts": "mine" });
  write(folder, { "a.ts": "1" });
  expect(() => write(folder, { "a.ts": "2", "b.ts": "2" })).toThrow(/b\.ts was not written by bendts/);
  writeFileSync(join(folder, "a.ts"), "edited");
  expect(() => write(folder, { "a.ts": "2" })).toThrow(/a\.ts has been edited/);
  expect(contents(folder)).toEqual({ "a.ts": "edited", "b.ts": "mine" });
});

test("a link is never written through", () => {
  const folder = folderWith({ "target.ts": "mine", "out/keep": "" });
  symlinkSync(join(folder, "target.ts"), join(folder, "out/a.ts"));
  expect(() => write(join(folder, "out"), { "a.ts": "1" })).toThrow("was not written by bendts");
  expect(readFileSync(join(folder, "target.ts"), "utf8")).toBe("mine");
});

test("line ends that Git changed are no edit, and a file that is right is not touched", () => {
  const folder = folderWith();
  write(folder, { "a.ts": "1\n2\n", "b.ts": "same" });
  writeFileSync(join(folder, "a.ts"), "1\r\n2\r\n");
  const { ino } = statSync(join(folder, "b.ts"));
  write(folder, { "a.ts": "3\n", "b.ts": "same" });
  expect([contents(folder)["a.ts"], statSync(join(folder, "b.ts")).ino]).toEqual(["3\n", ino]);
});

test("a failure part of the way is undone", () => {
  const folder = folderWith();
  write(folder, { "a.ts": "1", "old.ts": "1" });
  const clashing = { "a.ts": "2", "new/b.ts": "2", "new/b.ts/c.ts": "2" };
  expect(() => write(folder, clashing)).toThrow();
  expect(contents(folder)).toEqual({ "a.ts": "1", "old.ts": "1" });
  expect(() => write(join(folder, "fresh/out"), clashing)).toThrow();
  expect(existsSync(join(folder, "fresh"))).toBe(false);
});

test("a failure after some files have moved in is undone", () => {
  const folder = folderWith();
  write(folder, { "a.ts": "1", "old.ts": "1" });
  symlinkSync(join(folder, "nowhere/deep"), join(folder, "lib"));
  expect(() => write(folder, { "a.ts": "2", "new/b.ts": "2", "lib/c.ts": "2" })).toThrow();
  expect(readdirSync(folder).sort()).toEqual([MANIFEST, "a.ts", "lib", "old.ts"]);
  expect(readFileSync(join(folder, "a.ts"), "utf8")).toBe("1");
});

test.for([
  ['{"version": 2, "files": {}}', "a newer bendts"],
  ["<<<<<<< HEAD", "is damaged"],
  ['{"version": 1, "files": {"../a.ts": "0"}}', "is damaged"],
])("the manifest %s is refused", ([manifest, message]) => {
  expect(() => write(folderWith({ [MANIFEST]: manifest }), { "a.ts": "1" })).toThrow(message);
});

test("a manifest of version 1 stays readable", () => {
  const manifest = '{"version": 1, "files": {"old.ts": "6b86b273ff34fce19d6b804eff5a3f57"}}';
  const folder = folderWith({ [MANIFEST]: manifest, "old.ts": "1" });
  write(folder, { "a.ts": "2" });
  expect(contents(folder)).toEqual({ "a.ts": "2" });
});
