// Corners of the typing rules that no conformance case reaches, each with the verdict that the rules give it.

import { describe, expect, test } from "vitest";
import { check, report } from "../support/check.js";

function verdicts(rows) {
  test.each(rows)("%s: %s", (_, verdict, text) => {
    const program = check(`import Base\n${text}\n`);
    const codes = program.findings.map(({ problem }) => problem.code);
    expect(codes.join() || program.verdict, report(program)).toBe(verdict);
  });
}

const claim = (left, right, type, parameters = "") => `def c(${parameters}) -> {${left} == ${right} : ${type}}: {==}`;
const not = "\\{True: False{}; False: True{}}";

describe("conversion", () => {
  const twins = (parameters) =>
    ["f", "g"].map((name) => `def ${name}(${parameters}) -> Bool -> Bool: ${not}\n`).join("");
  verdicts([
    ["bare twins without parameters", "ok", twins("") + claim("f", "g", "Bool -> Bool")],
    ["their stuck calls", "not-equal", twins("") + claim("f(b)", "g(b)", "Bool", "b: Bool")],
    ["twins stuck past their arity", "ok", twins("n: Nat") + claim("f(0n, b)", "g(1n, b)", "Bool", "b: Bool")],
    ["partial calls", "not-equal", `def k(a: Nat, b: Nat) -> Nat: b\n${claim("k(1n)", "k(2n)", "Nat -> Nat")}`],
    [
      "a datatype of function kind, named or passed",
      "ok",
      `type D is Nat -> Type:
def T(-F: Nat -> Type) -> Type: F(0n) -> Nat
def f(g: T(D)) -> D(0n) -> Nat: g`,
    ],
  ]);
});

describe("text that is never checked", () => {
  const unit = (last) => `def f(a: Array<U32>) -> Unit -> Array<U32>: \\{Unit: a; ${last}}`;
  verdicts([
    ["a last default", "ok", unit("+x")],
    ["a promise in a last default", "ok", unit("_ => Array.join(U32, a, a)")],
    ["a last default that contracts to an arm", "wrong-constructor", unit("(x => \\{Unit: a})(0n)")],
    ["an argument that contraction drops", "ok", "def f() -> Nat: (x => 1n)(Nope{nope, ?gap, Array.fork})"],
    ["a promise in an erased let", "unsafe", "def f() -> Nat: -x = Array.fork; 1n"],
  ]);
});

describe("a contradiction in the context", () =>
  verdicts([
    ["from a let", "ok", "def f(g: Unit -> Empty) -> Bool -> Nat: e = g(Unit{}); \\{}"],
    ["not bound yet", "missing-cases", "def f(b: Bool, e: Empty) -> Nat: match b:"],
    ["a template parameter", "missing-cases", "def f(~e: Empty, b: Bool) -> Nat: match b:"],
    [
      "outside a template argument",
      "missing-cases",
      "def t(~f: Bool -> Nat) -> Nat: 0n\ndef g(e: Empty) -> Nat: t(~\\{})",
    ],
  ]));

describe("templates", () => {
  const counting = (parameters, args) => `def t(${parameters}, n: Nat) -> Nat:
  match n:
    case 0n: 0n
    case 1n+p: t(${args}, p)\n`;
  const applying = (f) => `def t(~f: Bool -> Bool, b: Bool) -> Bool: f(b)\ndef g() -> Bool: t(~${f}, True{})`;
  verdicts([
    ["the caller as an unused argument", "ok", "def t(~n: Nat) -> Nat: 0n\ndef f() -> Nat: t(~f)"],
    ["a later template in an unsafe def", "not-available", "def f?() -> Nat: t(0n)\ndef t(~n: Nat) -> Nat: n"],
    ["a matcher as an argument", "template-instance", applying(not)],
    ["an annotated matcher as an argument", "ok", applying(`{${not} : Bool -> Bool}`)],
    ["arguments that settle", "ok", `${counting("~A: Type", "~Nat")}def f() -> Nat: t(~Bool, 3n)`],
    [
      "arguments that alternate",
      "template-instance",
      `${counting("~A: Type, ~B: Type", "~B, ~A")}def f() -> Nat: t(~Bool, ~Nat, 3n)`,
    ],
    [
      "a local in a dead part of a nested argument",
      "template-local",
      "def u(~A: Type) -> Nat: 0n\ndef t(~k: Nat, -A: Type) -> Nat: u(~(A -> A))",
    ],
  ]);
});
