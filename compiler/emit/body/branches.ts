// One view of the IR's three ways to branch, `if`, `match` and `switch`, as what to test and where each answer leads.

import type { Expression, Match, Switch, Variable } from "../../ir/expressions.js";
import { type DataType, NAT, UNKNOWN, type Union } from "../../ir/types.js";
import { stringLiteral } from "../literals.js";
import { typeText } from "../types.js";
import { type Block, bindFields, declaresFields } from "./bindings.js";
import { narrowedBy, printTest } from "./conditions.js";
import { printExpression } from "./expressions.js";
import type { Frame } from "./frame.js";
import { hasLiteralType } from "./operations.js";
import { asserted, atLeast, binary, Precedence, type Printed, prefixed, primary } from "./syntax.js";

export type Branch = Readonly<{
  body: Expression;
  narrows: readonly Variable[];
  /** Brings the fields that the body uses into scope, and whether that takes a statement. */
  enter?: (out: Block) => void;
  declares?: boolean;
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
  const test = (holds: boolean): Printed =>
    binary(
      subject(),
      holds || no.label !== undefined ? "===" : "!==",
      primary((holds ? yes : no).label ?? yes.label ?? ""),
    );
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
  return frame.isTyped && (!isKnown || frame.isNarrowed(scrutinee));
}

function matchWays(frame: Frame, match: Match, out: Block): TwoWays | ManyWays {
  const { scrutinee, arms, span } = match;
  const { union } = arms[0].variant;
  const own = scrutinee.type;
  const isKnown = own.kind === "data" && own.union === union;
  const type: DataType = isKnown ? own : { kind: "data", union, args: union.typeParameters.map(() => UNKNOWN) };
  const usesFields = arms.map(({ fields }) => fields.some((field) => frame.usesOf(field) > 0));
  // The runtime adds a constructor to `IO.OP`, for its effects.
  const isOpen = union.declaration.inBase && union.declaration.name.text === "IO.OP";
  const isSure = arms.length === 1 && match.otherwise === undefined && !isOpen;
  if (isSure && !usesFields[0]) return compare(() => primary(), [{ body: arms[0].body, narrows: [] }]);
  let code = frame.read(scrutinee);
  if (needsCast(frame, match)) code = isKnown ? frame.widen(code, type) : frame.coerce(code, own, type);
  if (isSure && union.variants.length > 1 && frame.isTyped) {
    const variant = `Extract<${typeText(type, frame)}, { $: ${stringLiteral(arms[0].variant.tag)} }>`;
    code = asserted(isKnown ? frame.read(scrutinee) : code, variant);
  } else if (needsCast(frame, match) && usesFields.includes(true)) {
    const name = out.declare(frame.temporary(scrutinee.name, type));
    out.add([`const ${name}${frame.annotatesAll ? frame.annotation(type) : ""} = `, code.code, ";"]);
    code = primary(name);
  }
  const narrows = isSure ? [] : [scrutinee];
  const cases: ManyWays["cases"][number][] = arms.map((arm) => ({
    label: stringLiteral(arm.variant.tag),
    body: arm.body,
    narrows,
    enter: (block) => bindFields(frame, block, { holder: scrutinee, code, type }, arm),
    declares: declaresFields(frame, arm),
  }));
  const others = union.variants.length - arms.length;
  if (!isSure && (others > 0 || isOpen)) {
    const last =
      others === 1 && !isOpen ? union.variants.find((each) => arms.every((arm) => arm.variant !== each)) : undefined;
    cases.push({
      label: last && stringLiteral(last.tag),
      body: match.otherwise ?? { kind: "unreachable", span },
      narrows,
    });
  }
  const ways = compare(() => primary(atLeast(Precedence.primary, code), ".$"), cases);
  const link = linkOf(union);
  if (ways.kind === "many" || link === undefined) return ways;
  const hasLink = arms[0].variant.fields.length > 0;
  const test = (holds: boolean): Printed => {
    const found = binary(primary(stringLiteral(link)), "in", code);
    return holds === hasLink ? found : prefixed("!", found);
  };
  return { ...ways, test };
}

/**
 * For a list or a tree with a bare leaf, a field that links its cells. `"tail" in list` needs only the object's shape,
 * and makes a loop over a list a fifth quicker than comparing `$` does.
 */
function linkOf(union: Union): string | undefined {
  const [cell, ...others] = union.variants.filter(({ fields }) => fields.length > 0);
  if (union.variants.length !== 2 || cell === undefined || others.length > 0) return undefined;
  return cell.fields.find(({ name, type }) => type.kind === "data" && type.union === union && !(name in {}))?.name;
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
