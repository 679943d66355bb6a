import { expect, test } from "vitest";
import { cardOf } from "../../compiler/browse/cards.js";
import { SearchIndex } from "../../compiler/browse/search.js";
import { catalogueOf } from "./catalogues.js";

const catalogue = catalogueOf(`import Base
# Multiplication distributes over a sum.
law spread:
  for +a: Nat
  for b: Nat
  for c: Nat
  {(a * (b + c) : Nat) == (a * b + a * c : Nat) : Nat}
def both_in_body(+a: Nat) -> Nat:
  Nat.add(a, Nat.mul(a, a))
# La taille d'un éléphant.
def trunkLength() -> Nat:
  2n
def blend(
  a: Nat,
  b: Nat,
) -> Nat: a
# A blend of a blend.
def blend_twice() -> Nat: 0n
type Coin is Data:
  Heads{}
`);
const index = new SearchIndex(catalogue.definitions.map((definition) => cardOf(catalogue, definition)));
const find = (query: string) => index.find(query).map(({ name }) => name);

test.for([
  ["Nat.add", "Nat.add"],
  ["Nat.add Nat.mul", "spread"],
  ["distributive", "spread"],
  ["multiplicaton of a sum", "spread"],
  ["reverse list", "List.reverse"],
  ["List.revrese", "List.reverse"],
  ["Lib.spread", "spread"],
  ["trunk", "trunkLength"],
  ["éléphant", "trunkLength"],
  ["Heads", "Coin"],
  ["blnd", "blend"],
  ["sort list", "List.sort"],
])("%s finds %s first", ([query, best]) => {
  expect(find(query)[0]).toBe(best);
});

test("a signature is put on one line", () => {
  expect(index.find("blend")[0].signature).toBe("def blend(a: Nat, b: Nat) -> Nat");
});

test("a body is not searched", () => {
  expect(find("Nat.add Nat.mul")).not.toContain("both_in_body");
});

test.for(["zzzzqqqq", "(*[", "x".repeat(100_000)])("nonsense finds nothing (%#)", (query) => {
  expect(find(query)).toEqual([]);
});
