// One view of the IR's three ways to branch, `if`, `match` and `switch`, as what to test and where each answer leads.

import type { Expression, Match, Switch, Variable } from "../../ir/expressions.js";
import { type DataType, NAT, UNKNOWN } from "../../ir/types.js";
import { stringLiteral } from "../literals.js";
import { type Block, bindFields } from "./bindings.js";
import { narrowedBy, printTest } from "./conditions.js";
import { printExpression } from "./expressions.js";
import type { Frame } from "./frame.js";
import { hasLiteralType } from "./operations.js";
import { atLeast, binary, Precedence, type Printed, primary } from "./syntax.js";

export type Branch = Readonly<{
  body: Expression;
  narrows: readonly Variable[];
  /** Declares the fields that the body uses. Absent if it uses none. */
  enter?: (out: Block) => void;
}>;

export type TwoWays = Readonly<{ kind: "two"; test: (holds: boolean) => Printed; yes: Branch; no: Branch }>;
/** A case without a label is the default. */
export type ManyWays = Readonly<{
  kind: "many";
  subject: () => Printed;
  cases: readonly (Branch & Readonly<{ label?: string }>)[];
}>;

function compare(subject: ManyWays["subject"], cases: ManyWays["cases"]): TwoWays | ManyWays {
  if (cases.length !== 2) return { kind: "many", subject, cases };
  const [yes, no] = cases;
  const test = (holds: boolean): Printed => binary(subject(), holds ? "===" : "!==", primary(yes.label ?? ""));
  return { kind: "two", test, yes, no };
}

function switchWays(frame: Frame, { scrutinee, cases, otherwise }: Switch): TwoWays | ManyWays {
  const narrows = scrutinee.kind === "variable" ? [scrutinee] : [];
  const subject = (): Printed => {
    const printed = printExpression(frame, scrutinee, NAT);
    return hasLiteralType(frame, scrutinee) ? frame.widen(printed, NAT) : printed;
  };
  const labelled = cases.map(({ value, body }) => ({ label: String(value), body, narrows }));
  return compare(subject, [...labelled, { body: otherwise, narrows: [] }]);
}

/** Whether `tsc` must be told the type of what is matched, which then needs a constant of its own. */
export function needsCast(frame: Frame, { scrutinee, arms }: Match): boolean {
  const { type } = scrutinee;
  const isKnown = type.kind === "data" && type.union === arms[0].variant.union;
  return frame.isTyped && (!isKnown || frame.narrowed.has(scrutinee));
}

function matchWays(frame: Frame, match: Match, out: Block): TwoWays | ManyWays {
  const { scrutinee, arms, span } = match;
  const { union } = arms[0].variant;
  const own = scrutinee.type;
  const isKnown = own.kind === "data" && own.union === union;
  const type: DataType = isKnown ? own : { kind: "data", union, args: union.typeParameters.map(() => UNKNOWN) };
  const usesFields = arms.map(({ fields }) => fields.some((field) => frame.usesOf(field) > 0));
  if (union.variants.length === 1 && !usesFields[0])
    return compare(() => primary(), [{ body: arms[0].body, narrows: [] }]);
  let subject = frame.read(scrutinee);
  if (needsCast(frame, match)) {
    subject = isKnown ? frame.widen(subject, type) : frame.coerce(subject, own, type);
    if (usesFields.includes(true)) {
      const name = out.declare(frame.temporary(scrutinee.name, type));
      out.add([`const ${name}${frame.annotatesAll ? frame.annotation(type) : ""} = `, subject.code, ";"]);
      subject = primary(name);
    }
  }
  const narrows = union.variants.length > 1 ? [scrutinee] : [];
  const cases: ManyWays["cases"][number][] = arms.map((arm, index) => ({
    label: stringLiteral(arm.variant.tag),
    body: arm.body,
    narrows,
    enter: usesFields[index] ? (block) => bindFields(frame, block, subject, type, arm) : undefined,
  }));
  // The runtime adds a constructor to `IO.OP`, for its effects.
  const isOpen = union.declaration.inBase && union.declaration.name.text === "IO.OP";
  if (arms.length < union.variants.length || isOpen) {
    cases.push({ body: match.otherwise ?? { kind: "unreachable", span }, narrows });
  }
  return compare(() => primary(atLeast(Precedence.primary, subject), ".$"), cases);
}

/** The ways out of `expression`, if it branches. A match that `needsCast` may add a statement to `out`. */
export function waysOf(frame: Frame, expression: Expression, out: Block): TwoWays | ManyWays | undefined {
  if (expression.kind === "match") return matchWays(frame, expression, out);
  if (expression.kind === "switch") return switchWays(frame, expression);
  if (expression.kind !== "if") return undefined;
  const { condition, yes, no } = expression;
  return {
    kind: "two",
    test: (holds) => printTest(frame, condition, holds),
    yes: { body: yes, narrows: narrowedBy(condition, true) },
    no: { body: no, narrows: narrowedBy(condition, false) },
  };
}
