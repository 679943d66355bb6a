// The conformance cases pin Base's types and equations. These pin what they cannot see.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { commentOf } from "../../compiler/analysis/declared.js";
import * as io from "../../runtime/io/index.js";
import { cases } from "../conformance/cases.js";
import { expectAccepted } from "../support/check.js";

const declarations = expectAccepted("import Base\n").modules.flatMap((module) => module.declarations);
const namesOf = (some) => some.map(({ name }) => name.text);

test("Base has no name of its own, which a library's could clash with", () => {
  const texts = cases.filter(({ name }) => name.startsWith("base/")).map(({ entry }) => readFileSync(entry, "utf8"));
  const pinned = new Set(texts.join("\n").match(/[\w.]+/g));
  expect(declarations.length).toBeGreaterThan(400);
  expect(namesOf(declarations).filter((name) => !pinned.has(name))).toEqual([]);
});

test("every declaration of Base has a comment for hovers and the reference site", () => {
  expect(namesOf(declarations.filter((declaration) => !commentOf(declaration)))).toEqual([]);
});

test("every effect of Base has a twin that takes its live parameters", () => {
  const liveCount = (type) =>
    type.kind === "functionType" ? Number(type.binder.quantity !== "erased") + liveCount(type.codomain) : 0;
  const effects = declarations.filter(({ body }) => body?.foreign.length > 0);
  expect(effects.length).toBeGreaterThan(50);
  for (const { name, type } of effects) {
    const twin = name.text.toLowerCase().replace(/[._](.)/g, (_, initial) => initial.toUpperCase());
    expect(Reflect.get(io, twin)?.length, name.text).toBe(liveCount(type));
  }
});
