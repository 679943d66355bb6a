// Native arithmetic against Base's own equations: the same call is normalised with and without the shortcuts.

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { root } from "../../compiler/core/names.js";
import { shortcuts } from "../../compiler/kernel/arithmetic.js";
import { Budget } from "../../compiler/kernel/budget.js";
import { Definitions } from "../../compiler/kernel/definitions.js";
import { Evaluator } from "../../compiler/kernel/evaluator.js";
import { asConstruction, numeral, successors } from "../../compiler/kernel/literals.js";
import { callOf, construction, variable } from "../../compiler/kernel/values.js";
import { check, expectAccepted, expectRejected } from "../support/check.js";

const program = expectAccepted("import Base\n");

function evaluatorFor(native) {
  const definitions = new Definitions(program.book);
  for (const { name } of program.modules.flatMap((module) => module.declarations)) {
    definitions.get(name).settledAt = -1;
    if (!native) Object.assign(definitions.get(name), { shortcut: undefined });
  }
  return new Evaluator(definitions, 0, new Budget(Number.POSITIVE_INFINITY));
}

const fast = evaluatorFor(true);
const plain = evaluatorFor(false);

/** The full normal form as text, with literals written out as constructors. */
function normalForm(evaluator, value) {
  const parts = [];
  for (const waiting = [value]; waiting.length > 0; ) {
    const whnf = evaluator.whnf(waiting.pop());
    const shown = asConstruction(whnf);
    parts.push(shown?.name.text ?? whnf.definition?.name.text ?? whnf.binder.name);
    waiting.push(...(shown?.fields ?? whnf.args ?? []));
  }
  return parts.join(" ");
}

// An argument is made anew for each evaluator, as a value remembers how it was reduced.
const unknown = () => variable({ name: "x" }, 0);
const later = (evaluator, value) =>
  callOf(evaluator.definitions.get(root.name("Bool.pick")), [value, yes, value, value]);
const yes = construction(root.name("True"), []);
const nat = (most) =>
  fc.oneof(
    fc.nat(most).map((count) => () => numeral(count)),
    fc.nat(most).map((count) => (evaluator) => later(evaluator, numeral(count))),
    fc.nat(3).map((count) => () => successors(count, unknown())),
    fc.nat(most).map((count) => (evaluator) => successors(1, later(evaluator, numeral(count)))),
    fc.nat(most).map((count) => (evaluator) => construction(root.name("Succ"), [later(evaluator, numeral(count))])),
  );
const edges = fc.constantFrom(0, 1, 2, 2 ** 31 - 1, 2 ** 31, 2 ** 32 - 1);
const word = (bits = fc.oneof(edges, fc.nat(300), fc.integer({ min: 0, max: 2 ** 32 - 1 }))) =>
  fc.tuple(bits, fc.boolean()).map(([value, delayed]) => (evaluator) => {
    const literal = { kind: "u32", bits: value };
    return delayed ? later(evaluator, literal) : literal;
  });

const special = {
  "Nat.pow": [nat(5), nat(4)],
  "Nat.divmod.go": [nat(200), nat(9), nat(9), nat(9)],
  "U32.from_nat": [nat(300)],
  "U32.to_nat": [word(fc.nat(5000))],
  "U32.shln": [word(), nat(40)],
  "U32.shrn": [word(), nat(40)],
  "U32.pow": [word(), nat(4)],
};

describe("a shortcut gives the normal form that Base's equations give", () => {
  test.each([...shortcuts.keys()])("%s", (text) => {
    const name = root.name(text);
    const { arity } = fast.definitions.get(name);
    const operands = special[text] ?? Array.from({ length: arity }, () => (text.startsWith("Nat") ? nat(30) : word()));
    const result = (evaluator, makers) => {
      const args = makers.map((make) => make(evaluator));
      return normalForm(evaluator, callOf(evaluator.definitions.get(name), args));
    };
    const agree = fc.property(fc.tuple(...operands), (makers) => {
      expect(result(fast, makers)).toBe(result(plain, makers));
    });
    fc.assert(agree, { seed: 7, numRuns: 60 });
  });
});

test.each([
  "Nat.mul(0n, forever(0n)) == 0n",
  "Nat.sub(0n, forever(0n)) == 0n",
  "Nat.min(0n, forever(0n)) == 0n",
  "Nat.pow(forever(0n), 0n) == 1n",
  "Bool.pick(Nat, Nat.is_eq(Nat.add(2n, forever(0n)), 1n), 0n, 1n) == 1n",
  "Nat.div(forever(0n), 0n) == 0n",
])("no argument is forced that the def would leave alone: %s", (equation) => {
  const source = `import Base\nlaw claim:\n  {${equation} : Nat}\n@unsafe\ndef forever(n: Nat) -> Nat: forever(n)\ndef claim(): {==}\n`;
  expect(check(source).verdict).toBe("unsafe");
});

test.each([
  "U32.to_nat(1048576) == 1048576n : Nat",
  "Nat.mul(256n, 4096n) == 1048576n : Nat",
  "Nat.div(Nat.add(4000000000n, Nat.mul(70n, 100000n)), 7n) == 572428571n : Nat",
  "U32.to_nat(U32.max(4294967295, 1)) == 4294967295n : Nat",
  "Nat.is_lt(Nat.pow(2n, 55n), Nat.add(Nat.pow(2n, 55n), 1n)) == True{} : Bool",
])("large numbers are not counted out: %s", (equation) => {
  expectAccepted(`import Base\ndef claim() -> {${equation}}: {==}\n`);
});

test("sums past 2^53 stay exact", () => {
  const source = "import Base\ndef claim() -> {Nat.add(Nat.pow(2n, 54n), 1n) == Nat.pow(2n, 54n) : Nat}: {==}\n";
  expectRejected(source, "not-equal");
});

test("a def that only shares a name with Base's gets no shortcut", () => {
  const source = `
type Nat is Data: Zero{} Succ{pred: Nat}
def Nat.add(a: Nat, b: Nat) -> Nat: a
def claim() -> {Nat.add(1n, 2n) == 3n : Nat}: {==}
`;
  expectRejected(source, "not-equal");
});
