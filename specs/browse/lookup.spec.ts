import { expect, test } from "vitest";
import { importsOf, qualifiedName } from "../../compiler/browse/facts.js";
import { lookUp, nearestTo } from "../../compiler/browse/lookup.js";
import { catalogueOf, theOne } from "./catalogues.js";

const catalogue = catalogueOf({
  "a/util.bend":
    "import Base\ndef size() -> Nat:\n  1n\ntype Coin is Data:\n  Heads{}\nlaw fair:\n  {size() == 1n : Nat}\n",
  "b/util.bend": "import Base\ndef size() -> Nat:\n  2n\ndef constructor() -> Nat:\n  size()\n",
  "main.bend": `import Base
import ./a/util.bend as A
import ./b/util.bend as B
def A.fair():
  Equal.sym(Nat, 1n, 1n, {==})
def toss(n: Nat) -> A.Coin & Nat:
  (A.Heads{}, (n + 1n : Nat))
def count(n: Nat) -> Nat:
  match n:
    case 0n:
      B.size()
    case 1n+toss:
      count(toss)
`,
});
const names = (definitions) => definitions.map(({ name }) => name).sort();

test.for([
  ["toss", ["main.bend:toss"]],
  ["size", ["a/util.bend:size", "b/util.bend:size"]],
  ["util.size", ["a/util.bend:size", "b/util.bend:size"]],
  ["B.size", ["b/util.bend:size"]],
  ["a/util.size", ["a/util.bend:size"]],
  ["b/util.bend:size", ["b/util.bend:size"]],
  ["Heads", ["a/util.bend:Coin"]],
  ["A.Heads", ["a/util.bend:Coin"]],
  ["main.fair", ["a/util.bend:fair"]],
  ["constructor", ["b/util.bend:constructor"]],
  ["Base.Nat.add", ["Base/03-nat.bend:Nat.add"]],
  ["B.Coin", []],
  ["__proto__", []],
  ["", []],
] as const)("the name %j", ([name, meanings]) => {
  expect(lookUp(catalogue, name).map(qualifiedName)).toEqual(meanings);
});

test("every qualified name means its own definition", () => {
  for (const definition of catalogue.definitions) expect(theOne(catalogue, qualifiedName(definition))).toBe(definition);
});

test.for([
  ["tosss", "toss"],
  ["nat.add", "Nat.add"],
  ["Z.count", "count"],
])("the nearest to %s is %s", ([typed, meant]) => {
  expect(names(nearestTo(catalogue, typed))).toContain(meant);
});

test("uses count sugar, and neither a local nor recursion", () => {
  expect(names(theOne(catalogue, "toss").uses)).toEqual(["Coin", "Nat", "Nat.add", "Pair", "Sigma"]);
  expect(names(theOne(catalogue, "count").uses)).toEqual(["Nat", "size"]);
  expect(names(theOne(catalogue, "B.size").usedBy)).toEqual(["constructor", "count"]);
});

test("a law uses what its fill does", () => {
  expect(names(theOne(catalogue, "fair").uses)).toEqual(["Equal.sym", "Nat", "size"]);
});

test("only the imports that the text needs are given", () => {
  expect(importsOf(theOne(catalogue, "toss"))).toEqual(["import Base", "import ./a/util.bend as A"]);
  expect(importsOf(theOne(catalogue, "Coin"))).toEqual([]);
});
