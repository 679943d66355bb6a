import { mkdirSync, symlinkSync } from "node:fs";
import { dirname } from "pathe";
import { describe, expect, test } from "vitest";
import { DiskHost } from "../../compiler/node/disk-host.js";
import { Workspace } from "../../compiler/program/workspace.js";
import { errorCodes } from "../support/check.js";
import { folderWith } from "../support/folder.js";

const HASH = `0x${"ab".repeat(16)}`;
const unit = "type Unit is Data:\n  Unit{}\n";
const downloaded = { "lib/names/units@1.0.0.0": `${HASH}\n`, [`lib/${HASH}/src/unit.bend`]: unit };

function load(files, links = {}, entry = "app/main.bend") {
  const folder = folderWith(files);
  for (const [link, target] of Object.entries(links)) {
    mkdirSync(dirname(`${folder}/${link}`), { recursive: true });
    symlinkSync(`${folder}/${target}`, `${folder}/${link}`);
  }
  const program = new Workspace(new DiskHost(`${folder}/lib`)).check(`${folder}/${entry}`);
  return { errors: errorCodes(program), labels: program.modules.slice(0, -1).map(({ label }) => label) };
}

describe("downloaded packages", () => {
  test("are one file by name, by hash and by path", () => {
    const main = ["units@1.0.0.0", HASH].map((home, at) => `import ${home}/src/unit.bend as U${at}\n`);
    expect(load({ ...downloaded, "app/main.bend": main.join("") })).toEqual({
      errors: [],
      labels: [`${HASH}/src/unit`],
    });
    const linked = { ...downloaded, "app/main.bend": `${main[0]}import ./linked/unit.bend as L\n` };
    expect(load(linked, { "app/linked": `lib/${HASH}/src` })).toEqual({ errors: [], labels: [`${HASH}/src/unit`] });
  });

  test("may not import a file outside $BEND_LIB", () => {
    const files = { ...downloaded, "app/main.bend": `import ${HASH}/out.bend as O\n`, "app/unit.bend": unit };
    expect(load({ ...files, [`lib/${HASH}/out.bend`]: "import ../../app/unit.bend as U\n" }).errors).toEqual([
      "package-boundary",
    ]);
    expect(load({ ...files, [`lib/${HASH}/out.bend`]: "import ./src/unit.bend as U\n" }).errors).toEqual([]);
  });

  test("lie in a hash's folder", () => {
    const files = { "lib/loose.bend": unit, "app/main.bend": "import ../lib/loose.bend as L\n" };
    expect(load(files).errors).toEqual(["package-boundary"]);
  });

  test("have a name that holds a hash, and nothing that leads elsewhere", () => {
    const files = { "lib/names/units@1.0.0.0": "../app", "app/unit.bend": unit };
    expect(load({ ...files, "app/main.bend": "import units@1.0.0.0/unit.bend as U\n" }).errors).toEqual([
      "damaged-package",
    ]);
  });
});

describe("bend_packages", () => {
  const main = { "app/main.bend": "import units@1.0.0.0/src/unit.bend as U\n" };
  const local = { errors: [], labels: ["units@1.0.0.0/src/unit"] };

  test("is searched upwards, before $BEND_LIB", () => {
    const files = { "bend_packages/units@1.0.0.0/src/unit.bend": unit, "app/bend_packages/other@1.0.0.0/x.bend": "" };
    expect(load({ ...downloaded, ...main, ...files })).toEqual(local);
  });

  test("may hold a link to a package under development", () => {
    const files = { ...main, "my work/src/unit.bend": unit };
    expect(load(files, { "app/bend_packages/units@1.0.0.0": "my work" })).toEqual(local);
  });

  test("cannot replace a shipped package", () => {
    const files = { "app/bend_packages/bendts-tensor@1.0.0.0/fake.bend": unit };
    const program = load({ ...files, "app/main.bend": "import bendts-tensor@1.0.0.0/fake.bend as F\n" });
    expect(program.errors).toEqual(["unreadable-file"]);
  });
});

describe("symbolic links", () => {
  test("lead to one module, whose imports start from its real folder", () => {
    const files = {
      "app/main.bend": "import ./alias.bend as A\nimport ../real/m.bend as M\n",
      "real/m.bend": "import ./unit.bend as U\n",
      "real/unit.bend": unit,
    };
    expect(load(files, { "app/alias.bend": "real/m.bend" })).toEqual({
      errors: [],
      labels: ["../real/unit", "../real/m"],
    });
  });

  test("cannot give a module a namespace that no import could spell", () => {
    const files = { "app/main.bend": "import ./alias.bend as A\n", "v1.0/unit.bend": unit };
    expect(load(files, { "app/alias.bend": "v1.0/unit.bend" }).errors).toEqual(["import-namespace"]);
  });
});
