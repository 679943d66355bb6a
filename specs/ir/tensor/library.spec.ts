// No operation of the package falls back to a scalar loop, let alone to a definition that builds an index per element.

import { expect, test } from "vitest";
import type { Def } from "../../../compiler/core/declarations.js";
import { compile } from "../../../compiler/ir/compile.js";
import { walk } from "../../../compiler/ir/traverse.js";
import { verify } from "../../../compiler/ir/verify.js";
import { PACKAGE, withImports } from "../../stdlib/tensor-programs.js";
import { expectAccepted } from "../../support/check.js";

/** The modules that define the primitives, whose own defs are what kernels replace. */
const DEFINITIONS = ["buffer", "kernels", "order"];

function nodesIn(expression) {
  const nodes = [];
  walk(expression, (node) => nodes.push(node));
  return nodes;
}

const operationsIn = (expression) => nodesIn(expression).filter(({ kind }) => kind === "operation");
const isScalarLoop = ({ primitive }) => ["tabulate", "fold", "reduce"].includes(primitive.name);
const callsHost = (expression) =>
  nodesIn(expression).some(
    ({ primitive, callee }) => /^F32\.(sin|cos|pow)$/.test(primitive?.name) || (callee?.body && callsHost(callee.body)),
  );

test("every def of the package runs on kernels, except the host's sine, cosine and power", () => {
  const program = expectAccepted(withImports(""));
  const modules = program.modules.filter((module) => module.package === PACKAGE);
  const roots = modules
    .filter(({ label }) => !DEFINITIONS.includes(label.slice(PACKAGE.length + 1)))
    .flatMap(({ declarations }) => declarations.map(({ name }) => program.book.global(name)))
    .filter((each): each is Def => each?.kind === "def" && each.templateCount === 0);
  expect(roots.length).toBeGreaterThan(250);
  const { functions } = compile(program, roots, { watch: (pass, func) => pass === "kernels" && verify(func, "any") });

  const loops = functions.flatMap(({ name, body }) =>
    operationsIn(body)
      .filter(isScalarLoop)
      .map((loop) => ({ name, loop })),
  );
  expect(loops.length).toBeGreaterThan(0);
  expect(loops.filter(({ loop }) => !callsHost(loop)).map(({ name }) => name)).toEqual([]);
});
