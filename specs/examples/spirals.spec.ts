import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { expect, test } from "vitest";
import { filesOf, projectWith, typeErrors } from "../support/built.js";
import { check, errorCodes, expectAccepted } from "../support/check.js";

const read = (name) => readFileSync(join(import.meta.dirname, "../../examples/spirals", name), "utf8");
const sources = { "model.bend": read("model.bend"), "proof.bend": read("proof.bend") };

test("the gradient is backpropagation, and no longer so with a wrong relu", () => {
  expectAccepted(sources, "proof.bend");
  const wrong = sources["proof.bend"].replace("F32.is_le(active", "F32.is_lt(active");
  expect(errorCodes(check({ ...sources, "proof.bend": wrong }, "proof.bend"))).toEqual(["not-equal"]);
});

test("the driver fits the emitted module, and trains to over 95% on unseen points", () => {
  const emitted = Object.entries(filesOf([expectAccepted(sources, "model.bend")])).filter(([path]) =>
    path.endsWith(".ts"),
  );
  const modules = [["train.ts", read("train.ts")], ...emitted.map(([path, text]) => [`out/${path}`, text])];
  expect(typeErrors(Object.fromEntries(modules))).toBe("");

  const scripts = modules.map(([path, text]) => [
    path.replace(/ts$/, "js"),
    transformSync(text, { loader: "ts" }).code,
  ]);
  const cwd = projectWith(Object.fromEntries(scripts));
  const { stdout } = spawnSync(process.execPath, ["train.js"], { cwd, encoding: "utf8" });
  expect(Number(/unseen points: ([\d.]+)%/.exec(stdout)[1])).toBeGreaterThan(95);
});
