// A copy of a training example, built and type-checked in a folder of its own, that a spec can run as a user does.

import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { buildSync } from "esbuild";
import { afterAll, beforeAll, expect } from "vitest";
import { bendts } from "../support/command.js";

const ROOT = join(import.meta.dirname, "../..");
const STRICT = "--ignoreConfig --strict --noEmit --skipLibCheck --module nodenext --target es2023 --types node".split(
  " ",
);

export function trainer(name: string, ...entries: string[]) {
  // Inside the project, so that the packages resolve.
  mkdirSync(join(ROOT, "out"), { recursive: true });
  const copy = mkdtempSync(join(ROOT, "out", `${name}-`));
  const home = join(copy, name);
  const node = (cwd: string, ...args: string[]) =>
    spawnSync(process.execPath, args, { cwd, encoding: "utf8", env: { ...process.env, INIT_CWD: cwd } });

  beforeAll(() => {
    const filter = (path: string) => basename(path) !== "out";
    for (const part of [name, "training"])
      cpSync(join(ROOT, "examples", part), join(copy, part), { recursive: true, filter });
    expect(bendts(home, "build", ...entries, "-o", "out")).toMatchObject({ status: 0 });
    const bundling = { bundle: true, format: "esm", packages: "external" } as const;
    buildSync({ ...bundling, entryPoints: [join(home, "train.ts")], outfile: join(home, "bundle.js") });
  });
  afterAll(() => rmSync(copy, { recursive: true, force: true }));

  return {
    train: (cwd: string, ...args: string[]) => node(cwd, join(home, "bundle.js"), ...args),
    typeCheck: () => node(home, join(ROOT, "node_modules/typescript/bin/tsc"), ...STRICT, "train.ts"),
  };
}
