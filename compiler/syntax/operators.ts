// The infix operators: how tightly each binds and what it stands for (section 4 of the syntax).

export type Operator = Readonly<{
  spelling: string;
  level: number;
  groups: "left" | "right";
  /** The method that a type's namespace supplies. The other operators are sugar with a fixed meaning. */
  method: string | undefined;
}>;

const table: readonly (readonly [spelling: string, level: number, groups: "left" | "right", method?: string])[] = [
  ["->", 0, "right"],
  ["&", 1, "right"],
  ["|", 1, "right"],
  ["||", 2, "left"],
  ["&&", 3, "left"],
  ["<", 4, "left", "is_lt"],
  ["<=", 4, "left", "is_le"],
  [">", 4, "left", "is_gt"],
  [">=", 4, "left", "is_ge"],
  ["<>", 5, "right"],
  ["++", 5, "right"],
  ["<&>", 5, "right"],
  [".|.", 6, "left", "or"],
  [".^.", 7, "left", "xor"],
  [".&.", 8, "left", "and"],
  ["<<", 9, "left", "shln"],
  [">>", 9, "left", "shrn"],
  ["+", 10, "left", "add"],
  ["-", 10, "left", "sub"],
  ["*", 11, "left", "mul"],
  ["/", 11, "left", "div"],
  ["%", 11, "left", "mod"],
];

export const operators: ReadonlyMap<string, Operator> = new Map(
  table.map(([spelling, level, groups, method]) => [spelling, { spelling, level, groups, method }]),
);

/** The levels at which the grammar reads a term, other than an operand. */
export const Level = { full: 0, domain: 1, written: 2, typeArgument: 5, tight: 12 } as const;

/** `op.levels` */
export function rightOperandLevel({ level, groups }: Operator): number {
  return groups === "right" ? level : level + 1;
}
