// JavaScript expressions with their precedence, so that parentheses stand where they are needed or help a reader.

import { bracketed, type Code, group, indent, join, line } from "../code.js";

export const Precedence = {
  assignment: 0,
  conditional: 1,
  or: 2,
  and: 3,
  bitwise: 4,
  comparison: 5,
  sum: 6,
  product: 7,
  prefix: 8,
  primary: 9,
} as const;

export type Printed = Readonly<{ code: Code; precedence: number }>;

const OPERATORS: Readonly<Record<string, number>> = {
  "||": Precedence.or,
  "&&": Precedence.and,
  ...Object.fromEntries(["|", "^", "&", "<<", ">>", ">>>"].map((operator) => [operator, Precedence.bitwise])),
  ...Object.fromEntries(
    ["===", "!==", "<", "<=", ">", ">=", "in"].map((operator) => [operator, Precedence.comparison]),
  ),
  "+": Precedence.sum,
  "-": Precedence.sum,
  "*": Precedence.product,
  "/": Precedence.product,
  "%": Precedence.product,
};

export const primary = (...code: Code[]): Printed => ({ code, precedence: Precedence.primary });

/** `printed`, in parentheses unless it binds at least as tightly as `least`. */
export function atLeast(least: number, printed: Printed): Code {
  return printed.precedence >= least ? printed.code : ["(", printed.code, ")"];
}

/** An operand of a bitwise operator is always bracketed, as few readers know how those rank. */
export function binary(left: Printed, operator: string, right: Printed): Printed {
  const precedence = OPERATORS[operator];
  const chains = precedence !== Precedence.comparison;
  const side = (operand: Printed, isLeft: boolean): Code => {
    if (precedence === Precedence.bitwise || operand.precedence === Precedence.bitwise) {
      return atLeast(Precedence.prefix, operand);
    }
    return atLeast(isLeft && chains ? precedence : precedence + 1, operand);
  };
  const rest = side(right, false);
  const isShort = firstText(rest).length <= 2 && precedence === Precedence.bitwise && /^\d/.test(firstText(rest));
  return { code: [side(left, true), ` ${operator}`, isShort ? [" ", rest] : group(indent(line, rest))], precedence };
}

export function prefixed(operator: string, operand: Printed): Printed {
  return { code: [operator, atLeast(Precedence.primary, operand)], precedence: Precedence.prefix };
}

export function conditional(test: Printed, yes: Printed, no: Printed): Printed {
  const branches = indent(line, "? ", atLeast(Precedence.or, yes), line, ": ", atLeast(Precedence.conditional, no));
  return { code: group(atLeast(Precedence.or, test), branches), precedence: Precedence.conditional };
}

/** `as` ranks with the comparisons, but its type would swallow a `|` or `<` that followed, so it ranks lowest here. */
export function asserted(value: Printed, type: string): Printed {
  return { code: [atLeast(Precedence.prefix, value), ` as ${type}`], precedence: Precedence.conditional };
}

/** With `hugsLast`, the last argument is a function, which starts on the line of the call. */
export function called(callee: Code, args: readonly Printed[], hugsLast = false): Printed {
  const codes = args.map((arg) => arg.code);
  return primary(callee, hugsLast ? ["(", join(", ", codes), ")"] : bracketed("(", codes, ")"));
}

/** The text that `code` starts with, which decides how JavaScript reads it in some places. */
export function firstText(code: Code): string {
  let part: Code | undefined = code;
  while (part !== undefined && typeof part !== "string") part = "code" in part ? part.code : (part as Code[])[0];
  return part ?? "";
}
