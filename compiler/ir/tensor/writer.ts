// Finishes a block: fuses its plans, drops what nothing uses, and writes the rest as IR. A buffer that the block made,
// and that only its kernels read, is handed to the last of them to overwrite or free.

import { Builder } from "../builder.js";
import { type Expression, isControl, type Variable } from "../expressions.js";
import { walk } from "../traverse.js";
import { CallWriter } from "./calls.js";
import { fuse } from "./fusion.js";
import type { Statement } from "./output.js";
import { atomsOf, buffersOf, callsBack, type Planned } from "./plans.js";
import type { Atom } from "./values.js";

/** For a result that the source does not name. Any other is named after the def that made it. */
const RESULT_NAMES = new Map(
  Object.entries({
    contract: "product",
    contractWindows: "product",
    windows: "unfolded",
    windowsAdd: "folded",
    gather: "rows",
    scatterAdd: "sums",
    concat: "joined",
  }),
);

export function writeBlock(all: readonly Statement[], last: Expression): Expression {
  const planned = (statements: readonly Statement[]): Planned[] => statements.filter((each) => each.kind === "planned");
  if (planned(all).length === 0) return all.reduceRight((rest, each) => prepend(each, rest, new Set()), last);
  const before = prune(all, last);
  fuse(planned(before.statements), before.kept);
  const { statements, kept } = prune(before.statements, last);
  const disposable = new Set(planned(statements).flatMap(({ atom }) => (kept.has(variableOf(atom)) ? [] : [atom])));
  return statements.reduceRight((rest, each) => prepend(each, rest, disposable), last);
}

const variableOf = ({ expression }: Atom): Variable => expression as Variable;

/** The statements that are needed, and the variables that are used other than as the operand of a kernel. */
function prune(all: readonly Statement[], last: Expression): { statements: Statement[]; kept: Set<Variable> } {
  const kept = new Set<Variable>();
  const read = new Set<Variable>();
  const keep = (expression: Expression): void => walk(expression, (node) => node.kind === "variable" && kept.add(node));
  const isUsed = (variable: Variable): boolean => kept.has(variable) || read.has(variable);
  keep(last);
  const statements = all.toReversed().filter((statement) => {
    if (statement.kind === "open") {
      if (!statement.fields.some(isUsed)) return false;
      keep(statement.scrutinee);
    } else if (statement.kind === "let") {
      if (statement.isDroppable && !isUsed(statement.variable)) return false;
      keep(statement.value);
    } else {
      const { atom, plan } = statement;
      if (!callsBack(plan) && !isUsed(variableOf(atom))) return false;
      for (const each of atomsOf(plan)) (callsBack(plan) ? kept : read).add(variableOf(each));
    }
    return true;
  });
  return { statements: statements.reverse(), kept };
}

/** Statements are written from the last, so the first to read a `disposable` buffer takes it out of the set. */
function prepend(statement: Statement, rest: Expression, disposable: Set<Atom>): Expression {
  const { span } = statement;
  if (statement.kind === "open") {
    const { scrutinee, variant, fields } = statement;
    return { kind: "match", span, scrutinee, arms: [{ variant, fields, body: rest }], otherwise: undefined };
  }
  if (statement.kind === "let") {
    const { variable, value } = statement;
    return rest === variable && !isControl(value) ? value : new Builder(span).let(variable, value, rest);
  }
  const variable = variableOf(statement.atom);
  // With a name, the call stays a statement, and so cannot come between a `consume` and its kernel.
  variable.name ||= nameOf(statement);
  const consumed = new Set(buffersOf(statement.plan).filter((buffer) => disposable.delete(buffer)));
  return new CallWriter(span, consumed).write(statement, variable, rest);
}

function nameOf({ plan, labels }: Planned): string {
  const name = RESULT_NAMES.get(plan.kind === "plain" ? plan.primitive.name : plan.kind);
  return name ?? labels[labels.length - 1].replaceAll(".", "_");
}
