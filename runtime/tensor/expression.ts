// The language in which a kernel states what it computes for one element. Each operation has the bits of Base's def
// of that name. Calling one builds a node; program.ts turns the nodes into steps that both backends run.

export type LaneType = "F32" | "U32" | "Bool";

/** Every value is a 32-bit word; a `Bool` is all ones or all zeros. */
export type Operation =
  | "add"
  | "sub"
  | "mul"
  | "div"
  | "sqrt"
  | "floor"
  | "ceil"
  | "trunc"
  | "less"
  | "atMost"
  | "equal"
  /** `a < b ? b : a` */
  | "larger"
  /** `b < a ? b : a` */
  | "smaller"
  | "toWord"
  | "fromWord"
  | "wordAdd"
  | "wordSub"
  | "wordMul"
  /** The divisor is never zero. */
  | "wordDiv"
  | "wordLess"
  | "wordEqual"
  /** The count is a constant below 32. */
  | "shiftLeft"
  | "shiftRight"
  | "and"
  | "andNot"
  | "or"
  | "xor"
  /** The bits of a float, with every NaN as 0x7fc00000. */
  | "bits"
  /** The bits of a float, where those of a NaN cannot matter. */
  | "anyBits"
  | "select";

export type Node =
  | { readonly kind: "input"; readonly index: number /** Learnt from its uses. */; type: LaneType }
  | { readonly kind: "constant"; readonly word: number }
  | { readonly kind: "operation"; readonly operation: Operation; readonly operands: readonly Node[] };

declare const laneType: unique symbol;
/** A value at one element of a kernel. */
export type Lane<T extends LaneType> = Node & { readonly [laneType]?: (type: T) => void };
/** A kernel's parameter. It has the type at which it is used. */
export type Input = Lane<LaneType>;

export type F32Lane = Lane<"F32"> | number;
export type U32Lane = Lane<"U32"> | number;
export type BoolLane = Lane<"Bool"> | boolean;

const SIGN = 0x80000000;
const TRUE = -1;

let conversion: DataView | undefined;

/** The word that stands for a number or a boolean. */
export function wordOf(value: number | boolean, type: LaneType): number {
  if (typeof value === "boolean") return value ? TRUE : 0;
  if (type !== "F32") return value | 0;
  conversion ??= new DataView(new ArrayBuffer(4));
  conversion.setFloat32(0, value);
  return conversion.getInt32(0);
}

export function nodeOf(value: Node | number | boolean, type: LaneType): Node {
  if (typeof value !== "object") return { kind: "constant", word: wordOf(value, type) };
  if (value.kind === "input") value.type = type;
  return value;
}

const apply = (operation: Operation, ...operands: Node[]): Node => ({ kind: "operation", operation, operands });
const float = (value: F32Lane): Node => nodeOf(value, "F32");
const word = (value: U32Lane): Node => nodeOf(value, "U32");
const flag = (value: BoolLane): Node => nodeOf(value, "Bool");
const not = (value: Node): Node => apply("xor", value, word(TRUE));

/** A cast computes nothing, but its operand's type must not be learnt from the cast's uses. */
const retyped = (value: Node): Node => (value.kind === "input" ? apply("or", value, value) : value);

export const f32 = {
  add: (a: F32Lane, b: F32Lane): Lane<"F32"> => apply("add", float(a), float(b)),
  sub: (a: F32Lane, b: F32Lane): Lane<"F32"> => apply("sub", float(a), float(b)),
  mul: (a: F32Lane, b: F32Lane): Lane<"F32"> => apply("mul", float(a), float(b)),
  div: (a: F32Lane, b: F32Lane): Lane<"F32"> => apply("div", float(a), float(b)),
  neg: (a: F32Lane): Lane<"F32"> => apply("xor", float(a), word(SIGN)),
  abs: (a: F32Lane): Lane<"F32"> => apply("and", float(a), word(~SIGN)),
  sqrt: (a: F32Lane): Lane<"F32"> => apply("sqrt", float(a)),
  floor: (a: F32Lane): Lane<"F32"> => apply("floor", float(a)),
  ceil: (a: F32Lane): Lane<"F32"> => apply("ceil", float(a)),
  trunc: (a: F32Lane): Lane<"F32"> => apply("trunc", float(a)),
  eq: (a: F32Lane, b: F32Lane): Lane<"Bool"> => apply("equal", float(a), float(b)),
  ne: (a: F32Lane, b: F32Lane): Lane<"Bool"> => not(f32.eq(a, b)),
  lt: (a: F32Lane, b: F32Lane): Lane<"Bool"> => apply("less", float(a), float(b)),
  le: (a: F32Lane, b: F32Lane): Lane<"Bool"> => apply("atMost", float(a), float(b)),
  gt: (a: F32Lane, b: F32Lane): Lane<"Bool"> => f32.lt(b, a),
  ge: (a: F32Lane, b: F32Lane): Lane<"Bool"> => f32.le(b, a),
  select: (test: BoolLane, a: F32Lane, b: F32Lane): Lane<"F32"> => apply("select", flag(test), float(a), float(b)),
  /** Truncates when `0 <= a < 2^32`, and is otherwise 0. */
  toU32: (a: F32Lane): Lane<"U32"> => apply("toWord", float(a)),
  bits: (a: F32Lane): Lane<"U32"> => apply("bits", float(a)),
  fromBits: (a: U32Lane): Lane<"F32"> => retyped(word(a)),
};

export const u32 = {
  add: (a: U32Lane, b: U32Lane): Lane<"U32"> => apply("wordAdd", word(a), word(b)),
  sub: (a: U32Lane, b: U32Lane): Lane<"U32"> => apply("wordSub", word(a), word(b)),
  mul: (a: U32Lane, b: U32Lane): Lane<"U32"> => apply("wordMul", word(a), word(b)),
  div: (a: U32Lane, b: U32Lane): Lane<"U32"> =>
    u32.select(u32.eq(b, 0), 0, apply("wordDiv", word(a), word(u32.select(u32.eq(b, 0), 1, b)))),
  mod: (a: U32Lane, b: U32Lane): Lane<"U32"> => u32.sub(a, u32.mul(u32.div(a, b), b)),
  and: (a: U32Lane, b: U32Lane): Lane<"U32"> => apply("and", word(a), word(b)),
  or: (a: U32Lane, b: U32Lane): Lane<"U32"> => apply("or", word(a), word(b)),
  xor: (a: U32Lane, b: U32Lane): Lane<"U32"> => apply("xor", word(a), word(b)),
  not: (a: U32Lane): Lane<"U32"> => not(word(a)),
  /** Lanes shift together, so the count is a number. From 32 on, the result is 0. */
  shl: (a: U32Lane, count: number): Lane<"U32"> => (count < 32 ? apply("shiftLeft", word(a), word(count)) : word(0)),
  shr: (a: U32Lane, count: number): Lane<"U32"> => (count < 32 ? apply("shiftRight", word(a), word(count)) : word(0)),
  eq: (a: U32Lane, b: U32Lane): Lane<"Bool"> => apply("wordEqual", word(a), word(b)),
  ne: (a: U32Lane, b: U32Lane): Lane<"Bool"> => not(u32.eq(a, b)),
  lt: (a: U32Lane, b: U32Lane): Lane<"Bool"> => apply("wordLess", word(a), word(b)),
  le: (a: U32Lane, b: U32Lane): Lane<"Bool"> => not(u32.lt(b, a)),
  gt: (a: U32Lane, b: U32Lane): Lane<"Bool"> => u32.lt(b, a),
  ge: (a: U32Lane, b: U32Lane): Lane<"Bool"> => not(u32.lt(a, b)),
  select: (test: BoolLane, a: U32Lane, b: U32Lane): Lane<"U32"> => apply("select", flag(test), word(a), word(b)),
  toF32: (a: U32Lane): Lane<"F32"> => apply("fromWord", word(a)),
};

export const bool = {
  not: (a: BoolLane): Lane<"Bool"> => not(flag(a)),
  and: (a: BoolLane, b: BoolLane): Lane<"Bool"> => apply("and", flag(a), flag(b)),
  or: (a: BoolLane, b: BoolLane): Lane<"Bool"> => apply("or", flag(a), flag(b)),
  xor: (a: BoolLane, b: BoolLane): Lane<"Bool"> => apply("xor", flag(a), flag(b)),
  select: (test: BoolLane, a: BoolLane, b: BoolLane): Lane<"Bool"> => apply("select", flag(test), flag(a), flag(b)),
};
