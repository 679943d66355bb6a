// Catalogues of sources in memory.

import { Catalogue } from "../../compiler/browse/catalogue.js";
import { lookUp } from "../../compiler/browse/lookup.js";
import { check, PROJECT, type Sources } from "../support/check.js";

export function catalogueOf(sources: Sources, entries = ["main.bend"]): Catalogue {
  const programs = entries.map((entry) => ({ program: check(sources, entry), isStub: false }));
  return new Catalogue(programs, PROJECT);
}

export function theOne(catalogue: Catalogue, name: string) {
  const found = lookUp(catalogue, name);
  if (found.length !== 1) throw new Error(`${name} has ${found.length} meanings`);
  return found[0];
}

export const HOSTILE = `</script><img src=x onerror="document.title='run'"> & <!-- "quoted"`;

/** A small project with one of everything that a site shows. */
export const SAMPLE = {
  "lib/shapes.bend": `# Shapes, and their sizes.
import Base

type Shape is Data:
  Square{side: Nat}

# How much a shape covers. ${HOSTILE}
def area(shape: Shape) -> Nat:
  match shape:
    case Square{+side}:
      Nat.mul(side, side)

def Area() -> Type:
  Nat

def index() -> String:
  "</pre><b>"

law dot_is_empty:
  {area(Square{0n}) == 0n : Nat}

law unsettled:
  {area(Square{1n}) == 1n : Nat}
`,
  "main.bend": `import Base
import ./lib/shapes.bend as Shapes

def Shapes.dot_is_empty():
  {==}

# The floor of a square room.
def floor(side: Nat) -> Shapes.Area():
  Shapes.area(Shapes.Square{side})
`,
};
