import { expect, test } from "vitest";
import { reasonFor } from "../../compiler/browse/facts.js";
import { catalogueOf, theOne } from "./catalogues.js";

function standings(sources, entries?) {
  const catalogue = catalogueOf(sources, entries);
  return (name: string) => {
    const definition = theOne(catalogue, name);
    return `${definition.standing.status}: ${reasonFor(definition, (cause) => cause.name)}`;
  };
}

const PROVED = "proved: the kernel accepts it and all that it rests on";

test("a flaw marks all that rests on it, and nothing else", () => {
  const of = standings(`import Base
def sound() -> {1n == 1n : Nat}:
  {==}
def wrong() -> {1n == 2n : Nat}:
  {==}
def on_wrong() -> {1n == 2n : Nat}:
  wrong()
def later() -> {1n == 2n : Nat}:
  ?TODO
def on_later() -> {1n == 2n : Nat}:
  later()
@unsafe def forever() -> {1n == 2n : Nat}:
  forever()
def on_forever() -> {1n == 2n : Nat}:
  forever()
def far() -> {1n == 2n : Nat}:
  on_forever()
def both() -> {1n == 2n : Nat} & {1n == 2n : Nat}:
  (far(), later())
def float(x: F32) -> F32:
  F32.add(x, 1.0)
`);
  expect(of("sound")).toBe(PROVED);
  expect(of("wrong")).toBe("failing: it has an error");
  expect(of("on_wrong")).toBe("failing: it rests on the rejected definition wrong");
  expect(of("later")).toBe("open: it holds a ?TODO");
  expect(of("on_later")).toBe("open: it rests on the open claim later");
  expect(of("forever")).toBe("trusted: it is a promise, being marked @unsafe");
  expect(of("far")).toBe("trusted: it rests on the promise forever");
  expect(of("both")).toMatch(/^open/);
  expect(of("F32.add")).toMatch(/^built-in/);
  expect(of("float")).toBe(PROVED);
});

test.for([
  ["a body that does not parse", "def claim() -> {1n == 2n : Nat}:\n  )(\n"],
  ["a header that does not parse", "def claim( -> {1n == 2n : Nat}:\n  {==}\n"],
  ["a fill that does not parse", "law claim:\n  {1n == 2n : Nat}\ndef claim():\n  )(\n"],
  ["a wrong fill", "law claim:\n  {1n == 2n : Nat}\ndef claim():\n  {==}\n"],
  ["a named hole", "def claim() -> {1n == 2n : Nat}:\n  ?why\n"],
  ["a missing import", "import ./gone.bend as G\ndef claim() -> {1n == 2n : Nat}:\n  G.claim()\n"],
])("what rests on %s is failing, though its own error may be hidden", ([, claim]) => {
  expect(standings(`import Base\n${claim}def user() -> {1n == 2n : Nat}:\n  claim()\n`)("user")).toMatch(/^failing/);
});

test("a law has the best status that any entry gives it", () => {
  const files = {
    "LAWS.bend": "import Base\nlaw same:\n  {1n == 1n : Nat}\n",
    "main.bend": "import Base\nimport ./LAWS.bend as L\n",
    "PROOF.bend": "import Base\nimport ./LAWS.bend as L\ndef L.same():\n  {==}\n",
  };
  expect(standings(files)("same")).toBe("open: nothing fills this law");
  expect(standings(files, ["main.bend", "PROOF.bend"])("same")).toBe(PROVED);
  expect(standings(files, ["PROOF.bend", "main.bend"])("same")).toBe(PROVED);
});

test("entries that declare one name are judged apart", () => {
  const claim = (right: string) => `import Base\ndef claim() -> {1n == ${right} : Nat}:\n  {==}\n`;
  const of = standings({ "a.bend": claim("1n"), "b.bend": claim("2n") }, ["a.bend", "b.bend"]);
  expect([of("a.claim"), of("b.claim")]).toEqual([PROVED, "failing: it has an error"]);
});

test("the causes are the nearest eight", () => {
  const steps = Array.from({ length: 12 }, (_, at) => `@unsafe def p${at + 1}() -> Nat:\n  p${at}()\n`);
  const of = standings(`import Base\ndef p0() -> Nat:\n  0n\n${steps.join("")}def user() -> Nat:\n  p12()\n`);
  expect(of("user")).toBe("trusted: it rests on the promises p12, p11, p10, p9, p8, p7, p6, p5 and perhaps more");
});
