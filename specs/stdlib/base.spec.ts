// The conformance cases pin Base's types and equations. These pin what they cannot see.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "pathe";
import { expect, test } from "vitest";
import * as io from "../../runtime/io/index.js";

function textOf(folder: string): string {
  const path = join(import.meta.dirname, folder);
  return readdirSync(path)
    .map((file) => readFileSync(join(path, file), "utf8"))
    .join("\n");
}

const base = textOf("../../stdlib/base");
const declarations = [...base.matchAll(/^(.*)\n(?:@unsafe )?(?:def|law|type) ([\w.]+)/gm)];

test("Base has no name of its own, which a library's could clash with", () => {
  const pinned = new Set(textOf("../conformance/cases/base").match(/[\w.]+/g));
  expect(declarations.length).toBeGreaterThan(400);
  expect(declarations.map(([, , name]) => name).filter((name) => !pinned.has(name))).toEqual([]);
});

test("every declaration of Base has a comment for hovers and the reference site", () => {
  expect(declarations.filter(([, above]) => !above.startsWith("# ")).map(([, , name]) => name)).toEqual([]);
});

test("every effect of Base has a twin that takes its live parameters", () => {
  const effects = [...base.matchAll(/^def ([\w.]+)\(([^#]*?)\) -> .*:\n {2}import /gm)];
  expect(effects.length).toBe(base.match(/^ {2}import /gm).length);
  for (const [, name, parameters] of effects) {
    const twin = Reflect.get(
      io,
      name.toLowerCase().replace(/[._](.)/g, (_, initial) => initial.toUpperCase()),
    );
    expect(twin?.length, name).toBe(parameters.match(/(?<![-\w])\w+:/g)?.length ?? 0);
  }
});
