// Values whose form depends on another value, and types that are passed as values.

import { expect, test } from "vitest";
import { built, typeErrors } from "../support/built.js";
import { expectKernelAgrees } from "./support.js";

/** The optimiser does not see through `even`, so it keeps both branches of a match on its result. */
const PRELUDE = `def If(b: Bool, A: Type, B: Type) -> Type:
  match b:
    case True{}: A
    case False{}: B
def even(n: Nat) -> Bool:
  match n:
    case 0n: True{}
    case 1n+p: Bool.not(even(p))
`;

/** `x` is the `constant` at run time, and of the type `other` on the branch that is not taken. */
const misfit = (type: string, constant: string, other: string, use: string) => ({
  defs: `def f(b: Bool, k: U32 -> U32, x: If(b, ${type}, ${other})) -> U32:
  match b:
    case True{}: k(1)
    case False{}: k(${use})`,
  type: "U32",
  term: `f(even(4n), y => y, ${constant})`,
});

const accumulating = (type: string, start: string, step: string, other: string, value: string) => ({
  defs: `def f(n: Nat, b: Bool) -> If(b, ${type}, ${other}):
  match n b:
    case 0n True{}: ${start}
    case 1n+p True{}: ${step}
    case _ False{}: ${value}`,
  type: `${type} & ${other}`,
  term: "(f(3n, True{}), f(2n, False{}))",
});

const CASES = {
  "a sum beside text": accumulating("U32", "0", "U32.inc(f(p, True{}))", "String", '"text"'),
  "a sum beside a float": accumulating("U32", "0", "U32.inc(f(p, True{}))", "F32", "1.5"),
  "text beside a list": accumulating("String", '""', '"a" ++ f(p, True{})', "List<U32>", "[1]"),
  "a number where an array would be measured": misfit(
    "U32",
    "3",
    "Array<U32>",
    "Pair.snd(Array<U32>, U32, Array.size(U32, x))",
  ),
  "a number where an array would be read": misfit("U32", "3", "Array<U32>", "Pair.snd(Array<U32>, U32, x[1])"),
  "a number where text would be matched": misfit(
    "U32",
    "3",
    "String",
    "{\\{SNil: 0; SCon: c => \\{SNil: 1; r => 2}} : String -> U32}(x)",
  ),
  "a float where a character would be shown": misfit("F32", "1.5", "Char", 'U32.from_nat(String.length(SCon{x, "a"}))'),
  "families of types that generic code calls": {
    defs: `def Family(a: Nat, -b: Nat, c: Nat) -> Data:
  U32
def each(-A: Type, fs: List<(Nat -> A)>) -> List<A>:
  match fs:
    case []: []
    case f <> rest: f(1n) <> each(A, rest)`,
    type: "Nat",
    term: "List.length(&1, Data, each(Data, [Word, Family(1n, 2n), n => Nat]))",
  },
};

const sourceOf = ({ defs, type, term }) => `${PRELUDE}${defs}\ndef main() -> ${type}:\n  ${term}\n`;

test.each(Object.entries(CASES))("%s", (_, each) => expectKernelAgrees(sourceOf(each), each.type));

test("all of these pass tsc", () => {
  const files = Object.values(CASES).flatMap((each, index) =>
    Object.entries(built(`import Base\n${sourceOf(each)}`)).map(([path, text]) => [`${index}/${path}`, text]),
  );
  expect(typeErrors(Object.fromEntries(files))).toBe("");
});
