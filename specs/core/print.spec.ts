import { expect, test } from "vitest";
import { root } from "../../compiler/core/names.js";
import { layOutTerm, printTerm } from "../../compiler/core/print.js";
import { spelling } from "../../compiler/report/spelling.js";
import { Source } from "../../compiler/source/source.js";
import { check } from "../support/check.js";

const span = new Source("", "").span(0, 0);
const lambda = (name, body) => ({ kind: "lambda", binder: { name, quantity: "affine", span }, body, span }) as const;
const variable = (index) => ({ kind: "variable", index, span }) as const;

/** The term is only lowered, so it need not have a type. */
function lowered(text) {
  const program = check({
    "main.bend": `import Base\nimport ./shapes.bend as S\ndef it() -> Type:\n  ${text}\n`,
    "shapes.bend": "import Base\ntype Box<-A: Type> is Type:\n  Box{a: A}\n",
  });
  const options = { book: program.book, spell: spelling(program, program.entry) };
  return { term: program.book.body(root.name("it")).tree, options };
}

test.each([
  ...["3n", "42", "1.5", "0.1", "1500.0", "1.0e-7", "1.0e+21", "'a'", "'\\''", '"a\\n\\"\\u{1b}é"', "?goal", "{==}"],
  ...["[a, b]", "a <> b <> t", "(1n+a) <> t", "2n+f(x)", "(a, b, c)", "((a, b), c)", "Some{x => x}", "f!(a)"],
  ...[
    "Type",
    "Data",
    "Kind(&0)",
    "Quant",
    "(a <&> b) <&> c",
    "{a == b : T}",
    "{a != b : T}",
    "{(x => x) == f : A -> A}",
  ],
  ...["A -> B -> C", "(A -> B) -> C", "@+x: A -> B", "@x: A -> P(x)", "A & B & C", "(A & B) | C", "&x: A -> P(x)"],
  ...["List<Nat>", "+List<Nat>", "List<q, A>", "List<(A & B)>", "List<List<A>>", "+Sigma<A, _ => B>", "S.Box<Nat>"],
  ...["S.Box{1n}", "+x => y => x", "\\{True: a; False: b}", "\\{Succ: (p => p); d}", "\\{}", "{x => x : A -> A}(a)"],
  ...["%e : {a == _ : T}; {==}", "%h@e : P(_, h); b", "f(%e : P(_); b)", "+x = a; f(x, x)", "x y = a b; f(x, y)"],
  "f((x = a; x))",
])("%s prints as it is written", (text) => {
  const { term, options } = lowered(text);
  expect(printTerm(term, options)).toBe(text);
});

test.each([
  ["Succ{Succ{Zero{}}}", "2n"],
  ["SCon{'a', SCon{Chr{98}, \"c\"}}", '"abc"'],
  ["List<&1, Nat>", "List<Nat>"],
  ["@x: A -> B", "A -> B"],
])("%s prints as %s", (text, printed) => {
  const { term, options } = lowered(text);
  expect(printTerm(term, options)).toBe(printed);
});

test("without a book, types print in their long forms", () => {
  expect(printTerm(lowered("List<Nat> -> A & B").term)).toBe("@_:List<&1, Nat> -> Pair(A, B)");
});

test("a binder that would capture a name is renamed", () => {
  expect(printTerm(lambda("x", lambda("x", variable(1))))).toBe("x => x1 => x");
  expect(printTerm(lambda("x", lambda("x", variable(0))))).toBe("x => x => x");
  expect(printTerm(lambda("f", { kind: "global", name: root.name("f"), offloaded: false, span }))).toBe("f1 => f");
  expect(printTerm(lambda("_", variable(0)))).toBe("x => x");
});

test("a variable that its context hides is marked with its depth", () => {
  expect(printTerm(variable(1), { scope: ["x", "x"] })).toBe("x^0");
});

test("a layout says where each subterm lands", () => {
  const { term, options } = lowered("f(a, [b, 1n+c])");
  const { text, places } = layOutTerm(term, options);
  const { start, end } = places.get(term.args[1].fields[1].fields[0]);
  expect(text.slice(start, end)).toBe("1n+c");
});
