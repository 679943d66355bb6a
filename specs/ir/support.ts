// Compiles and runs sources with the IR checked after every pass, and looks at what the passes leave.

import { expect } from "vitest";
import { calleesOf, reachable } from "../../compiler/ir/call-graph.js";
import { compile, exportsOf } from "../../compiler/ir/compile.js";
import type { Expression, Func } from "../../compiler/ir/expressions.js";
import type { Watcher } from "../../compiler/ir/optimiser.js";
import { walk } from "../../compiler/ir/traverse.js";
import { type Stage, verify } from "../../compiler/ir/verify.js";
import type { Program } from "../../compiler/program/program.js";
import { check, expectAccepted, report } from "../support/check.js";
import { execute } from "../support/execute.js";

const STAGES: Record<string, Stage> = { simplify: "flat", optimise: "flat", nest: "finished" };

export const verifying: Watcher = (pass, func) => verify(func, STAGES[pass] ?? "any");

/** `source` follows `import Base`, and may be unsafe. */
export function checked(source: string): Program {
  const program = check(`import Base\n${source}`);
  expect(["ok", "unsafe"], report(program)).toContain(program.verdict);
  return program;
}

/** What `main` prints, which must be the same with and without the optimiser. */
export async function printed(source: string): Promise<string> {
  const program = checked(source);
  const texts = [];
  for (const optimise of [true, false]) {
    const { stdout, stderr } = await execute(program, { optimise, watch: verifying });
    texts.push((stdout + stderr).trimEnd());
  }
  expect(texts[0], source).toBe(texts[1]);
  return texts[0];
}

/** The kernel must find what compiled code prints for `main`, of this type, equal to `main`'s normal form. */
export async function expectKernelAgrees(source: string, type: string): Promise<void> {
  const value = await printed(source);
  expectAccepted(`import Base\n${source}\ndef claim() -> {main() == ${value} : ${type}}:\n  {==}\n`);
}

/** The finished code that the def `name` runs: its functions, and a word for each node in them. */
export function codeOf(source: string, name: string): { functions: Func[]; words: string[] } {
  const program = checked(source);
  const roots = exportsOf(program).filter((def) => def.name.text === name);
  const functions = reachable(compile(program, roots, { watch: verifying }).roots.values());
  const words: string[] = [];
  for (const { body } of functions) walk(body, (node) => words.push(wordFor(node)));
  return { functions, words };
}

function wordFor(node: Expression): string {
  if (node.kind === "construct") return `${node.variant.tag}{}`;
  if (node.kind === "call") return `${node.callee.name}()`;
  return node.kind === "operation" ? node.primitive.name : node.kind;
}

export function isRecursive(functions: Func[]): boolean {
  return functions.some((func) => reachable(calleesOf(func)).includes(func));
}
