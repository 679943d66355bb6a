import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { expect, test } from "vitest";
import { openPage } from "../support/browser.js";
import { projectWith } from "../support/built.js";
import { bendts } from "../support/command.js";

const ROOT = join(import.meta.dirname, "../..");
const STRICT = "--strict --noEmit --module nodenext --target es2022".split(" ");

test("a model that Node trains and saves is loaded by a page, and fits its curve", async () => {
  const root = projectWith({});
  const tool = (path: string, ...args: string[]) =>
    spawnSync(process.execPath, [join(ROOT, "node_modules", path), ...args], { cwd: root, encoding: "utf8" });
  cpSync(join(ROOT, "examples/waves"), root, { recursive: true, filter: (path) => !/(out|dist)$/.test(path) });
  expect(bendts(root, "build", "model.bend", "-o", "out").status).toBe(0);
  expect(tool("typescript/bin/tsc", ...STRICT, "train.ts", "page.ts")).toMatchObject({ status: 0, stdout: "" });
  expect(tool("tsx/dist/cli.mjs", "train.ts")).toMatchObject({ status: 0, stderr: "" });
  await build({ root, configFile: false, logLevel: "silent" });

  const page = await openPage(join(root, "dist"));
  const heights = async (id: string) =>
    (await page.locator(`#${id}[points]`).getAttribute("points")).split(" ").map((point) => +point.split(",")[1]);
  const [wanted, learnt] = [await heights("wanted"), await heights("learnt")];
  expect(learnt).toHaveLength(128);
  expect(Math.max(...learnt.map((height, at) => Math.abs(height - wanted[at])))).toBeLessThan(3);
});
