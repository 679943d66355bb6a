// Calls of the tensor runtime, and the kernels that a module states for them.

import { f32Show } from "../../../runtime/core/floats.js";
import type { Formula, Kernel, Layout, Step } from "../../ir/tensor/kernel.js";
import { block, bracketed, type Code, group, indent, line } from "../code.js";
import type { Linker } from "../linker.js";
import { propertyKey } from "../literals.js";
import { Scope } from "../names.js";
import { called, firstText, type Printed, primary } from "./syntax.js";

/** A value that is used once stands in its use, unless that would nest deeper than this. */
const DEEPEST = 5;

export function printLayout(linker: Linker, layout: Layout, operands: readonly Printed[]): Printed {
  if (typeof layout === "number") return operands[layout];
  const items = layout.items.map((item) => printLayout(linker, item, operands));
  const codes = items.map(({ code }) => code);
  switch (layout.kind) {
    case "array":
      return primary(bracketed("[", codes, "]"));
    case "record":
      return primary(
        bracketed(
          "{",
          codes.map((code, index) => [propertyKey(layout.keys[index]), ": ", code]),
          "}",
        ),
      );
    case "call": {
      const { callee } = layout;
      return called(typeof callee === "string" ? linker.runtime("tensor", callee) : declare(linker, callee), items);
    }
  }
}

/** Kernels that differ only in their names are one, so that it is traced and compiled once. */
function declare(linker: Linker, { name, maker, formulas }: Kernel): string {
  const key = JSON.stringify([maker, formulas.map(({ inputs, steps }) => [inputs.length, steps])]);
  return linker.moduleConstant(key, name, () => {
    const functions = formulas.map((formula) => primary(printFormula(linker, formula)));
    const hugsLast = functions.length === 1 || !firstText(functions[0].code).startsWith("(");
    return called(["/* @__PURE__ */ ", linker.runtime("tensor", maker)], functions, hugsLast).code;
  });
}

function printConstant({ type, text }: Extract<Step, { kind: "constant" }>): string {
  const value = Number(text);
  if (type !== "f32" || !Number.isFinite(value)) return text;
  // The runtime rounds a literal to a float, so the shortest digits serve.
  return Object.is(Math.fround(Number(f32Show(value))), value) ? f32Show(value) : text;
}

function printFormula(linker: Linker, { inputs, steps, names }: Formula): Code {
  const operations = steps.filter((step) => step.kind === "operation");
  const imported = new Map(
    operations.map(({ operation }) => operation.split(".")[0]).map((lanes) => [lanes, linker.runtime("tensor", lanes)]),
  );
  const spell = (operation: string): string => operation.replace(/^\w+/, (lanes) => imported.get(lanes) as string);
  const [only] = operations;
  const takesInputs = (index: number, at: number): boolean =>
    steps[index].kind === "input" && steps[index].index === at;
  if (operations.length === 1 && only.operands.length === inputs.length && only.operands.every(takesInputs)) {
    return spell(only.operation);
  }

  const scope = new Scope((name) => [...imported.values()].includes(name));
  const isRead = (index: number): boolean => steps.some((step) => step.kind === "input" && step.index === index);
  const parameters = inputs.map((name, index) => scope.claim(isRead(index) ? name : `_${name}`));
  const uses = steps.map(() => 0);
  for (const { operands } of operations) for (const operand of operands) uses[operand]++;
  const statements: Code[] = [];
  const values: Readonly<{ printed: Printed; depth: number }>[] = [];
  for (const [index, step] of steps.entries()) {
    if (step.kind !== "operation") {
      values.push({ printed: primary(step.kind === "input" ? parameters[step.index] : printConstant(step)), depth: 0 });
      continue;
    }
    const operands = step.operands.map((operand) => values[operand]);
    const printed = called(
      spell(step.operation),
      operands.map((operand) => operand.printed),
    );
    const depth = 1 + Math.max(...operands.map((operand) => operand.depth));
    if (uses[index] === 0 || (uses[index] === 1 && depth < DEEPEST)) {
      values.push({ printed, depth });
      continue;
    }
    const name = scope.claim(names[index] || "part");
    statements.push([`const ${name} = `, printed.code, ";"]);
    values.push({ printed: primary(name), depth: 0 });
  }
  const result = values[values.length - 1].printed.code;
  const head = `(${parameters.join(", ")}) =>`;
  return statements.length === 0
    ? [head, group(indent(line, result))]
    : [head, " ", block([...statements, ["return ", result, ";"]])];
}
