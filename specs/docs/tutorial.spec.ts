// Runs the tutorial's programs. A `text output` fence must be what the fence before it prints.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { expect, test } from "vitest";
import { loadSafetensors } from "../../runtime/index.js";
import { built, projectWith, typeErrors } from "../support/built.js";
import { check, errorCodes, expectAccepted } from "../support/check.js";
import { execute } from "../support/execute.js";

const page = readFileSync(new URL("../../docs/tutorial.md", import.meta.url), "utf8");
const fences = [...page.matchAll(/^```(.*)\n([\s\S]*?)^```$/gm)].map(([, kind, text]) => ({ kind, text }));
const runs = fences.flatMap((fence, at) =>
  fences[at + 1]?.kind === "text output" ? [{ ...fence, output: fences[at + 1].text }] : [],
);
const xor = fences.find(({ kind }) => kind === "bend file=xor.bend").text;

test("the Bend programs print what the page shows", async () => {
  const programs = runs.filter(({ kind }) => kind === "bend");
  expect(programs).toHaveLength(2);
  for (const { text, output } of programs) expect((await execute(expectAccepted(text))).stdout).toBe(output);
});

test("the driver learns exclusive or, saves it, and has the types that the page promises", () => {
  const { text, output } = runs.find(({ kind }) => kind === "ts");
  const project = (js: boolean) =>
    Object.fromEntries(Object.entries(built(xor, { js })).map(([path, code]) => [`out/${path}`, code]));
  const driver = text.replace("xor.js", "main.js");
  const cwd = projectWith({ ...project(true), "train.js": transformSync(driver, { loader: "ts" }).code });
  expect(spawnSync(process.execPath, ["train.js"], { cwd, encoding: "utf8" }).stdout).toBe(output);
  expect(loadSafetensors(join(cwd, "xor.safetensors")).get("w2").shape).toEqual([8, 1]);

  const swapped = `${driver}// @ts-expect-error\nstep(4, wanted, inputs, params);\n`;
  expect(typeErrors({ ...project(false), "train.ts": swapped })).toBe("");
});

test("the first law fails for another formula", () => {
  const law = fences.find(({ text }) => text.includes("def predicts")).text;
  expect(errorCodes(check({ "xor.bend": xor, "main.bend": law.replace("E.tanh", "E.relu") }))).toEqual(["not-equal"]);
});
