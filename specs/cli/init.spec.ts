import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { bendts } from "../support/command.js";
import { folderWith } from "../support/folder.js";

const read = (folder, path) => readFileSync(`${folder}/${path}`, "utf8");

test("the new project checks, and has a name that npm allows", () => {
  const folder = folderWith();
  expect(bendts(folder, "init", "My Proofs!").status).toBe(0);
  expect(bendts(`${folder}/My Proofs!`, "check")).toEqual({ status: 0, stdout: "src/main.bend: ok\n", stderr: "" });
  expect(JSON.parse(read(folder, "My Proofs!/package.json")).name).toBe("my-proofs");
});

test("nothing is overwritten", () => {
  const mine = { "package.json": '{"name":"mine"}', "src/app.ts": "// mine", "tsconfig.json": "{}", ".gitignore": "" };
  const folder = folderWith(mine);
  expect(bendts(folder, "init")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Add these to package.json"),
  });
  for (const [path, text] of Object.entries(mine)) expect(read(folder, path)).toBe(text);
});

test("the package.json that bendts was installed into gains what it lacks", () => {
  const installed = { dependencies: { bendts: "file:b.tgz", typescript: "5" }, scripts: { start: "mine" } };
  const folder = folderWith({ "package.json": JSON.stringify(installed) });
  bendts(folder, "init");
  const manifest = JSON.parse(read(folder, "package.json"));
  expect(manifest).toMatchObject({ ...installed, scripts: { start: "mine", check: "bendts check" } });
  expect(Object.keys(manifest.devDependencies)).toEqual(["tsx"]);
});
