// A datatype with many shapes is padded to one, but only where JavaScript cannot see its cells.

import { expect, test } from "vitest";
import { walk } from "../../compiler/ir/traverse.js";
import { built, exportsOf, typeErrors } from "../support/built.js";
import { codeOf, printed } from "./support.js";

const TERMS = `type Term is Data:
  Number{value: U32}
  Count{count: Nat}
  Negate{inner: Term}
  Minus{left: Term, right: Term}
  Flipped{right: Term, left: Term}
  Nought{}
def grow(n: Nat) -> Term:
  match n:
    case 0n: Flipped{Number{7}, Minus{Count{2n}, Nought{}}}
    case 1n+p: Negate{grow(p)}
def value(term: Term) -> U32:
  match term:
    case Number{value}: value
    case Count{count}: U32.from_nat(count)
    case Negate{inner}: U32.sub(0, value(inner))
    case Minus{left, right}: U32.sub(value(left), value(right))
    case Flipped{right, left}: U32.sub(value(left), value(right))
    case Nought{}: 0
def f(n: Nat) -> U32:
  value(grow(n))
`;

/** The lists of fields with which the code under `name` builds cells of `Term`. */
function shapes(source: string, name: string): Set<string> {
  const found = new Set<string>();
  for (const { body } of codeOf(source, name).functions) {
    walk(body, (node) => {
      if (node.kind === "construct" && node.args.length > 0 && node.type.union.declaration.name.text === "Term")
        found.add(node.variant.fields.map((field) => field.name).join());
    });
  }
  return found;
}

test("cells that stay inside have one shape, and give the same result", async () => {
  expect(shapes(TERMS, "f")).toEqual(new Set(["value,count,inner,left,right"]));
  expect(await printed(`${TERMS}def main() -> U32:\n  f(3n)\n`)).toBe("5");
  expect(typeErrors(built(`import Base\n${TERMS}`))).toBe("");
});

test("an export that returns the datatype gives cells with just their own fields", () => {
  const { grow, f } = exportsOf(`import Base\n${TERMS}`);
  const left = { $: "Minus", left: { $: "Count", count: 2 }, right: { $: "Nought" } };
  expect(grow(1)).toStrictEqual({ $: "Negate", inner: { $: "Flipped", right: { $: "Number", value: 7 }, left } });
  expect(f(3)).toBe(5);
});

test.each([
  ["in a list", "def g(n: Nat) -> List<Term>:\n  [grow(U32.to_nat(f(n)))]"],
  ["to a callback", "def g(+n: Nat, k: Term -> U32) -> U32:\n  U32.add(f(n), k(grow(n)))"],
  [
    "at a dependent type",
    `def Chosen(b: Bool) -> Type:
  match b:
    case True{}: Term
    case False{}: U32
def g(b: Bool, n: Nat) -> Chosen(b):
  match b:
    case True{}: grow(n)
    case False{}: f(n)`,
  ],
])("cells that may leave %s are not padded", (_, def) => {
  expect(shapes(`${TERMS}${def}\n`, "g").size).toBe(5);
});

test("nor are those that a foreign def may be given", () => {
  const source = (type: string, argument: string) => `${TERMS}def show(shown: ${type}) -> IO(Unit):
  import "./show.js"
def g(n: Nat) -> IO(Unit):
  show(${argument})
def h(+n: Nat) -> IO(Unit):
  g(U32.to_nat(f(n)))
`;
  expect(shapes(source("U32", "f(n)"), "h").size).toBe(1);
  expect(shapes(source("Term", "grow(n)"), "h").size).toBe(5);
});
