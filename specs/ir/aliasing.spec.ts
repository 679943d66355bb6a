// An array that a match has taken down to reusable cells can be mentioned twice. Each mention is an array of its own.

import { expect, test } from "vitest";
import { printed } from "./support.js";

const CELLS = "Array<U32>";
const PRELUDE = `def poke(cells: ${CELLS}) -> ${CELLS}:
  Array.set(U32, cells, 0, 9)
def poke_first(all: List<${CELLS}>) -> List<${CELLS}>:
  match all:
    case []: []
    case first <> rest: poke(first) <> rest
`;

test.each([
  ["one cell", CELLS, "ALeaf{+x}", "poke", "ALeaf{1}", "[[9], [1]]"],
  ["a literal cell", CELLS, "ALeaf{1}", "poke", "ALeaf{1}", "[[9], [1]]"],
  ["two cells", CELLS, "ANode{ALeaf{+x}, ALeaf{+y}}", "poke", "[1 : U32*2n]", "[[9, 1], [1, 1]]"],
  ["an array in a list", `List<${CELLS}>`, "[ALeaf{+x}]", "poke_first", "[ALeaf{1}]", "[[[9]], [[1]]]"],
])("%s", async (_, type, pattern, change, argument, expected) => {
  const source = `${PRELUDE}def f(whole: ${type}) -> List<${type}>:
  match whole:
    case ${pattern}: [${change}(whole), whole]
    case _: [whole]
def main() -> List<${type}>:
  f(${argument})`;
  expect(await printed(source)).toBe(expected);
});

test("a list, and the array in it", async () => {
  const source = `${PRELUDE}def f(all: List<${CELLS}>) -> List<${CELLS}>:
  match all:
    case []: []
    case first <> rest:
      match first:
        case ALeaf{+x}: first <> poke_first(all)
        case _: all
def main() -> List<${CELLS}>:
  f([ALeaf{1}])`;
  expect(await printed(source)).toBe("[[1], [9]]");
});
