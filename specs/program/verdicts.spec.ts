import { describe, expect, test } from "vitest";
import { check, errorCodes } from "../support/check.js";

const law = "law same:\n  for n: Nat\n  {n == n : Nat}\n";
const spin = "@unsafe\ndef spin(n: Nat) -> Nat:\n  spin(n)\n";
const wrong = "def wrong() -> Nat:\n  True{}\n";
const todo = "def later() -> Nat:\n  ?TODO\n";
const file = (...parts) => `import Base\n${parts.join("\n")}`;
const chains = ({ promises }) =>
  promises.map(({ kind, chain }) => `${kind}: ${chain.map(({ text }) => text).join(" ")}`);

describe.each([
  ["in the entry", (text) => text],
  ["in an import that nothing uses", (text) => ({ "main.bend": "import ./m.bend as M\n", "m.bend": text })],
])("the first verdict that applies, %s", (_, place) => {
  test.each([
    ["error", [wrong, law, todo, spin]],
    ["incomplete", [law, spin]],
    ["incomplete", [todo, spin]],
    ["unsafe", [spin]],
    ["ok", [law, "def same(n):\n  {==}\n"]],
  ])("%s", (verdict, parts) => expect(check(place(file(...parts))).verdict).toBe(verdict));
});

test("a promise is reached from the entry by a shortest chain, through types and laws too", () => {
  const lib = file(
    spin,
    "type Held is Data:\n  Held{same: {spin(0n) == spin(0n) : Nat}}\n",
    "def fine() -> Nat:\n  0n\n",
  );
  const main = file("import ./lib.bend as L\n", "law keep:\n  for h: L.Held\n  Nat\n", "def keep(h):\n  L.fine()\n");
  const program = check({ "main.bend": main, "lib.bend": lib });
  expect(chains(program)).toEqual(["unsafe: keep Held spin"]);
  expect(program.reliant.map(({ text }) => text)).toEqual(["spin", "Held", "keep"]);
});

test("a foreign def is a promise outside Base, and trusted inside it", () => {
  expect(chains(check(file('def beep() -> IO(Unit):\n  import "beep.js"\n')))).toEqual(["foreign: beep"]);
  expect(check(file('def main() -> IO(Unit):\n  IO.print("hi")\n')).verdict).toBe("ok");
});

describe("PROOF.bend", () => {
  test("must load the LAWS.bend beside it, directly or not", () => {
    const files = {
      "LAWS.bend": file(law),
      "fills.bend": file("import ./LAWS.bend as L\n", "def L.same(n):\n  {==}\n"),
    };
    expect(errorCodes(check({ ...files, "PROOF.bend": file() }, "PROOF.bend"))).toEqual(["laws-not-imported"]);
    expect(check({ ...files, "PROOF.bend": "import ./fills.bend as F\n" }, "PROOF.bend").verdict).toBe("ok");
  });

  test("is an ordinary file with no laws beside it", () => {
    expect(check(file(), "PROOF.bend").verdict).toBe("ok");
  });
});

test("what only follows from a failed def is hidden, and the verdict stays an error", () => {
  const program = check(file(wrong, "def claim() -> {wrong() == 0n : Nat}:\n  {==}\n"));
  expect(program.findings.map(({ declaration }) => declaration.name.text)).toEqual(["wrong"]);
  expect(program.verdict).toBe("error");
});
