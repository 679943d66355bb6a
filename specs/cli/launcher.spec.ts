import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "pathe";
import { expect, test } from "vitest";
import { BIN } from "../support/command.js";
import { folderWith } from "../support/folder.js";

test("a check that needs the large stack leaves the code cache as it was", () => {
  const nested = (depth) => `import Base\ndef a() -> Nat: ${"Nat.add(1n, ".repeat(depth)}0n${")".repeat(depth)}\n`;
  const folder = folderWith({ "shallow.bend": nested(1), "deep.bend": nested(3000) });
  // Other specs share the installed cache, so this one has a copy of the command.
  for (const part of ["bin", "dist/cli", "dist/snapshot", "stdlib"]) {
    const filter = (path) => !path.endsWith(".cache");
    cpSync(join(BIN, "../..", part), join(folder, part), { recursive: true, filter });
  }
  const cacheAfter = (file) => {
    execFileSync(process.execPath, ["bin/bendts.js", "check", file], { cwd: folder });
    const name = readdirSync(join(folder, "dist/cli")).find((entry) => entry.endsWith(".cache"));
    return readFileSync(join(folder, "dist/cli", name));
  };
  expect(cacheAfter("shallow.bend").equals(cacheAfter("deep.bend"))).toBe(true);
});
