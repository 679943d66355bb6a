// Whole programs: every pass keeps the IR well formed, and the IR grows no faster than the source.

import { readdirSync } from "node:fs";
import { join } from "pathe";
import { expect, test } from "vitest";
import { CompileError, compile, exportsOf } from "../../compiler/ir/compile.js";
import { cases } from "../conformance/cases.js";
import { exportsOf as callable } from "../support/built.js";
import { check, checkFile } from "../support/check.js";
import { codeOf, verifying } from "./support.js";

const BENCHMARKS = join(import.meta.dirname, "../bench/codegen/programs");

test("the conformance programs for the compiler are well formed after every pass", () => {
  const entries = cases.filter(
    ({ name, verdict }) => /^(compile|execution|programs)\//.test(name) && verdict !== "error",
  );
  const programs = entries.map(({ entry }) => checkFile(entry)).filter(({ verdict }) => verdict !== "incomplete");
  const compiled = programs.map((program) => compile(program, exportsOf(program), { watch: verifying }));
  expect(compiled.filter(({ functions }) => functions.length > 0).length).toBeGreaterThan(100);
});

test.each(readdirSync(BENCHMARKS).filter((file) => file.endsWith(".bend")))(
  "%s gives its twin's checksum",
  async (file) => {
    const twin = await import(join(BENCHMARKS, file.replace(".bend", ".twin.mjs")));
    const { text } = checkFile(join(BENCHMARKS, file)).entry.source;
    expect(callable(text).run(twin.smallSize)).toBe(twin.run(twin.smallSize));
  },
);

const lines = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => `${line(index)}\n`).join("");

const GROWING: Record<string, (count: number) => string> = {
  "a do block": (count) => `def step(+x: U32) -> Maybe<U32>:
  Bool.pick(Maybe<U32>, U32.is_lt(x, 999), Some{U32.inc(x)}, None{})
def f(x0: U32) -> Maybe<U32>:
  do Maybe<U32>:\n${lines(count, (at) => `    x${at + 1} : U32 <- step(x${at})`)}    return x${count}`,
  "a chain of conditionals": (count) =>
    `def f(+x0: U32) -> U32:\n${lines(count, (at) => `  +x${at + 1} = Bool.pick(U32, U32.is_even(x${at}), U32.shr(x${at}), U32.not(x${at}))`)}  x${count}`,
  "cells that each hold the last twice": (count) => `type Tree is Data:\n  Leaf{}\n  Node{left: Tree, right: Tree}
def f(+x0: Tree) -> Tree:\n${lines(count, (at) => `  +x${at + 1} = {Node{x${at}, x${at}} : Tree}`)}  x${count}`,
  "continuations that each call the last on two branches": (
    count,
  ) => `def twice(test: Bool, k: U32 -> U32, x: U32) -> U32:
  match test:
    case True{}: U32.inc(k(x))
    case False{}: k(U32.not(x))
def f(+x: U32) -> U32:\n  k0 = {y => y : U32 -> U32}\n${lines(count, (at) => `  k${at + 1} = {+y => twice(U32.is_even(y), k${at}, y) : U32 -> U32}`)}  k${count}(x)`,
  "defs that each call the last twice": (
    count,
  ) => `def g0(p: U32 & U32) -> U32 & U32:\n  (a, +b) = p\n  (b, U32.add(a, b))
${lines(count, (at) => `def g${at + 1}(p: U32 & U32) -> U32 & U32:\n  g${at}(g${at}(p))`)}def f(x: U32) -> U32 & U32:\n  g${count}((x, 1))`,
};

test.each(Object.entries(GROWING))("the code for %s is linear in its length", (_, write) => {
  const [small, large] = [30, 120].map((count) => codeOf(write(count), "f").words.length);
  expect(large).toBeLessThan(5 * small);
});

test("a live call of an open law is refused, at the call", () => {
  const program = check("import Base\nlaw unknown:\n  U32\n@unsafe\ndef main() -> U32:\n  U32.inc(unknown)\n");
  expect(() => compile(program, exportsOf(program))).toThrow(CompileError);
});
