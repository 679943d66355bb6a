import { describe, expect, test } from "vitest";
import { printTerm } from "../../compiler/core/print.js";
import type { NameOccurrence } from "../../compiler/lower/module.js";
import { spanText } from "../../compiler/source/source.js";
import { lower, problemCodes, treeOf, withoutPlaces } from "../support/lower.js";
import { expectFixesToWork } from "../support/reports.js";

const def = (body: string) => `def t(a: Nat, b: Nat) -> Nat:\n  ${body}\n`;

describe("sugar means its expansion", () => {
  test.each([
    ["(a + b * a : U32)", "U32.add(a, U32.mul(b, a))"],
    ["(a - b - a : List<Nat>)", "List.sub(List.sub(a, b), a)"],
    ["(a + b<a : Nat)", "Nat.add(a, Nat.is_lt(b, a))"],
    ["(a >= b && Bool.or(a >> b, a) : T)", "Bool.and(T.is_ge(a, b), Bool.or(T.shrn(a, b), a))"],
    ["((a + b)(a * b) : T)", "T.add(a, b, T.mul(a, b))"],
    ["((a + b : U) * a : T)", "T.mul(U.add(a, b), a)"],
    ["(a + b : a)", "a.add(a, b)"],
    ["(a + b : T & U)", "Pair.add(a, b)"],
    ["(x = a; x + b : T)", "x = a; T.add(x, b)"],
    ["(a, b + a : T)", "Tuple{a, T.add(b, a)}"],
    ["a & b | a -> b", "@_: Pair(a, Or(b, a)) -> b"],
    ["f(a &2, &2 &1)", "f(Pair(a, 2), Pair(&2, 1))"],
    ["f(&12)", "f(&1, 2)"],
    ["(&x: a -> x)", "Exists(a, x => x)"],
    ["{a != b : T}", "{a == b : T} -> Empty"],
    ["[a, b]", "Con{a, Con{b, Nil{}}}"],
    ["[a + b : T*1n+Succ{6n}]", "Array.new(T, 3n, T.add(a, b))"],
    ["a[b + b]", "Array.get(U32, a, U32.add(b, b))"],
    ["a[b] <- b\n  a", "a = Array.set(U32, a, b, b); a"],
    ["2n+a <> b", "Succ{Succ{Con{a, b}}}"],
    ["2n+3n", "5n"],
    ["257n+a", "Nat.add(257n, a)"],
    ["'a'", "Chr{97}"],
    ["List<List<a>>", "List<&1, List<&1, a>>"],
    ["++List<&0, a>", "List<&2, a>"],
    ["twice(~f, a)", "twice(f)(a)"],
    ["(0n+\\{(x : T)}) => x", "x => x"],
    ["x : T = a\n  x", "x = {a : T}; x"],
    ["-x y = a b\n  y", "-x y = a b; y"],
    [
      "do List<a>:\n    x : T <- b\n    f(x)\n    return x",
      "List.bind(&1, T, a, b, x => List.bind(&1, Unit, a, f(x), _ => List.pure(&1, a, x)))",
    ],
    ["do M<a>:\n    a : T = b\n    a", "a = {b : T}; {a : M(outer)}"],
  ])("%s", (sugar, plain) => {
    const shadowed = plain.includes("outer");
    const expected = treeOf(shadowed ? def(plain).replace("a: Nat", "outer: Nat") : def(plain));
    const unnamed = (tree: unknown) => withoutPlaces(tree).replaceAll('"outer"', '"a"');
    expect(unnamed(treeOf(def(sugar)))).toBe(unnamed(expected));
  });
});

describe("case trees", () => {
  test.each([
    [
      "match a b:\n    case 0n _: 0n\n    case 1n+p True{}: p\n    case n _: n",
      "\\{Zero: b => 0n; \\{Succ: p => \\{True: p; b => 1n+p}; a => b => a}}",
    ],
    ["match b:\n    case x: x", "a => b => b"],
    ["match b:", "a => \\{}"],
    ["(x, +y) = a\n  y", "\\{Tuple: x => +y => b => y}"],
    ["match a:\n    case 1n+_: a\n    case +n: n", "\\{Succ: +pred => b => 1n+pred; +a => b => a}"],
    [
      "match a:\n    case (True{}, +x): x\n    case (False{}, y): y",
      "\\{Tuple: \\{True: +x => b => x; \\{False: +y => b => y}}}",
    ],
    ["match a:\n    case (x, x): x", "\\{Tuple: first => x => b => x}"],
  ])("%s", (body, tree) => {
    const shape = (text: string) =>
      withoutPlaces(treeOf(text)).replace(/,"(scrutinee":\{[^}]*\}|rebuilds":"\w+")/g, "");
    const expected = shape(`def t() -> Nat: ${tree}`).replace('"first"', '"x"');
    expect(shape(def(body)), printTerm(treeOf(def(body)))).toBe(expected);
  });

  test.each([
    ["match b a:\n    case 0n 0n: a", "later-split"],
    ["match a:\n    case 1n+p:\n      match a:\n        case _: a", "split"],
    ["x = b\n  (p, q) = a\n  p", "let"],
    ["x => match a: case _: a", "term"],
  ])("the cause of a late match is given: %s", (body, kind) => {
    expect(lower(def(body)).problems).toMatchObject([{ code: "match-out-of-order", cause: { kind } }]);
  });

  test("a case that is never first is resolved, but not translated", () => {
    const second = (body: string) => def(`match a:\n    case _: a\n    case _:\n      ${body}`);
    expect(problemCodes(second("match f(a):\n        case 0n: a + b"))).toEqual([]);
    expect(problemCodes(second("match a:\n        case Zero: a"))).toEqual(["constructor-as-variable"]);
    expect(problemCodes(second("x => match x:"))).toEqual(["match-on-computed"]);
  });

  test("each ?TODO counts once, whether its case is copied or dropped", () => {
    const body = "match a b:\n    case 0n 0n: (a : ?TODO)\n    case _ _: ?TODO\n    case _ _: ?TODO";
    expect(lower(def(body)).todos).toHaveLength(3);
  });

  test("a tree that explodes is refused", () => {
    const names = Array.from({ length: 40 }, (_, index) => `x${index}`);
    const rows = names.map(
      (chosen) => `    case ${names.map((name) => (name === chosen ? "True{}" : "_")).join(" ")}: 0n`,
    );
    const parameters = names.map((name) => `${name}: Bool`);
    const text = `def t(${parameters}) -> Nat:\n  match ${names.join(" ")}:\n${rows.join("\n")}`;
    expect(problemCodes(text)).toEqual(["limit"]);
  });
});

test("names such as `constructor` and `__proto__` are ordinary", () => {
  const text = "def __proto__(constructor: Nat) -> Nat: toString(constructor)";
  expect(printTerm(treeOf(text))).toBe("constructor => toString(constructor)");
});

describe("the listener", () => {
  const heard = (text: string) => {
    const occurrences: NameOccurrence[] = [];
    expect(lower(text, (occurrence) => occurrences.push(occurrence)).problems).toEqual([]);
    return occurrences.sort((a, b) => a.span.start - b.span.start);
  };

  test("hears every written name once, in copied and dropped cases too", () => {
    const text = def("match a b:\n    case 0n Succ{p}: (p : T)\n    case x y: f(x, +z => z)\n    case u v: w = u; w");
    const written = heard(text).filter(({ implicit }) => !implicit);
    expect(written.map(({ span }) => spanText(span)).join(" ")).toBe(
      "t a Nat b Nat Nat a b Succ p p T x y f x z z u v w u w",
    );
  });

  test("ties a local to its own binder, even where two names stand for one variable", () => {
    const text = def("match a:\n    case n: f(n, a)");
    const binders = heard(text).flatMap(({ role, target }) =>
      role === "refers" && target.kind === "local" ? [target.binder.start] : [],
    );
    expect(binders).toEqual([text.indexOf("a:"), text.indexOf("n:"), text.indexOf("a:")]);
  });

  test("marks the names that sugar introduces", () => {
    const implied = heard(def("do M<T>:\n    f([(a + b : U)])\n    return a")).filter(({ implicit }) => implicit);
    const names = implied.map(({ target }) => target.kind !== "local" && target.kind !== "alias" && target.name.text);
    expect(names.sort()).toEqual(["Con", "M.bind", "M.pure", "Nil", "U.add", "Unit"]);
  });
});

describe("a slip in a pattern is mended", () => {
  test.each(["1+p", "1n + p", "p + 1"])("%s", (pattern) => {
    const text = `import Base\n${def(`match a:\n    case ${pattern}: p\n    case _: b`)}`;
    expect(expectFixesToWork({ "main.bend": text }, "main.bend")?.["main.bend"]).toContain("case 1n+p:");
  });
});
