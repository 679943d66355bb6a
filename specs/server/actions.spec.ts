// Each action is applied, and its result is checked by the server. Every file has CRLF line endings.

import { describe, expect, test } from "vitest";
import { crlf, type Editor, sharedServer } from "./editor.js";

const { edit, server } = sharedServer();

const open = (text: string, files = {}) => edit(crlf(`import Base # 😀\n${text}`), files);
const titles = async (editor: Editor) => (await editor.actions()).map(({ title }) => title);

/** Takes the action, expects the file to be left with these problems alone, and gives its text. */
async function take(editor: Editor, title: string | RegExp, ...codes: string[]) {
  const actions = await editor.actions();
  const action = actions.find((offered) => offered.title.match(title));
  expect(action, `only ${actions.map((offered) => offered.title).join("; ")}`).toBeDefined();
  editor.apply(action.edit);
  expect(await editor.codes(), editor.text()).toEqual(codes);
  expect(editor.text()).not.toMatch(/[^\r]\n/);
  return editor.text().replaceAll("\r\n", "\n");
}

describe("a hint", () => {
  test("is applied, and names the diagnostic that it answers", async () => {
    const editor = open('def f(x: F32) -> String & F32: ("😀", F32.mul(x, ‸x))');
    expect(await editor.actions()).toMatchObject([{ kind: "quickfix", diagnostics: [{ code: "used-twice" }] }]);
    expect(await editor.actions({ only: ["refactor"] })).toEqual([]);
    expect(await take(editor, /`\+x`/)).toContain("f(+x: F32)");
  });

  test("is not offered if the kernel refuses its result", async () => {
    const source = (type) => `def count() -> ${type}: ?TODO\ndef f() -> Nat: cou‸nd()`;
    expect(await titles(open(source("Nat")))).toEqual(["Change to `count`"]);
    expect(await titles(open(source("U32")))).toEqual([]);
  });
});

test("missing cases are added, however many", async () => {
  const editor = open("def f(a: Nat, b: Bool) -> Nat:\n  ‸match a b:\n    case 0n True{}: 0n\n");
  expect(await take(editor, "missing cases", "todo", "todo")).toContain("    case 1n+_ _: ?TODO");
  const members = Array.from({ length: 20 }, (_, at) => `K${at}{}`).join(" ");
  const many = open(`type K is Data: ${members}\ndef f(k: K) -> Nat:\n  ‸match k:`);
  await take(many, "missing cases", ...Array(20).fill("todo"));
});

describe("splitting", () => {
  test("a hole offers the variables that can be matched there", async () => {
    const editor = open(`def f(early: Bool, xs: List<Nat>, -gone: Nat, word: U32, late: Nat & Nat) -> Nat:
  match xs:
    case []: 0n
    case head <> rest: ‸?TODO`);
    expect(await titles(editor)).toEqual(["head", "rest", "late"].map((name) => `Split \`${name}\` into cases`));
    expect(await take(editor, "`rest`", "todo", "todo")).toContain(`    case head <> rest:
      match rest:
        case []: ?TODO
        case head2 <> tail: ?TODO`);
  });

  test("on a parameter, each case keeps the old body", async () => {
    const editor = open("def f(‸b: Bool, n: Nat) -> Nat:\n  m = Nat.add(n, 1n) # more\n  m\n");
    expect(await take(editor, "Split `b`")).toContain("    case True{}:\n      m = Nat.add(n, 1n) # more\n      m");
  });
});

describe("the fill of a law", () => {
  const LAW = "law same:\n  for -A: Type\n  for x: A\n  {x == x : A}\n";

  test("starts under the law", async () => {
    const text = await take(
      open(`${LAW.replace("same", "sa‸me")}\ndef after() -> Nat: 0n\n`),
      "Start the proof",
      "todo",
    );
    expect(text).toContain("{x == x : A}\n\ndef same(A, x):\n  ?TODO\n\ndef after");
  });

  test("starts in the PROOF.bend, from either file, and then is not offered again", async () => {
    const editor = server().folder({ "LAWS.bend": LAW, "PROOF.bend": crlf("import ./LAWS.bend as L\n") });
    expect(await titles(editor.open("PROOF.bend"))).toEqual(["Start the proof of `L.same` in PROOF.bend"]);
    expect(await take(editor.open("LAWS.bend"), "in PROOF.bend", "todo")).toContain("\n\ndef L.same(A, x):\n  ?TODO\n");
    expect(await titles(editor.at("same", "LAWS.bend"))).toEqual([]);
  });
});

describe("an import is added", () => {
  const files = { "util/big-numbers.bend": "import Base\ndef ten() -> Nat: 10n\ntype Sign is Data: Plus{}\n" };

  test("under the alias that was written", async () => {
    expect(await take(open("def f() -> Nat: Big.t‸en()", files), "import")).toContain(
      "import Base # 😀\nimport ./util/big-numbers.bend as Big\n",
    );
    await take(open("def f(s: B.Sign) -> Nat:\n  match s:\n    case B.Pl‸us{}: 0n", files), "import");
  });

  test("with a new alias for a bare name", async () => {
    expect(await take(open("def f() -> Nat: Nat.add(t‸en(), ten())", files), "import")).toContain(
      "Nat.add(BigNumbers.ten(), BigNumbers.ten())",
    );
  });

  test("for Base, and for the module of a shipped package that fits", async () => {
    expect(await take(edit(crlf("def f() -> N‸at: 0n\n")), "import Base")).toMatch(/^import Base\n/);
    const editor = open("def f(x: T.Tensor<[2n]>) -> T.Tensor<[2n]>:\n  T.m‸ap(~F32.abs, [2n], x)");
    expect(await titles(editor)).toEqual(["Add `import bendts-tensor@1.0.0.0/tensor.bend as T`"]);
    await take(editor, "import");
  });

  test("but not if it would close a cycle", async () => {
    const editor = open("def f() -> Nat: U.t‸en()", { "u.bend": "import ./main.bend as M\ndef ten() -> Nat: 10n" });
    expect(await titles(editor)).toEqual([]);
  });
});

describe("a rewrite's motive", () => {
  const proof = (claim: string, step: string) => `def add_zero(n: Nat) -> {${claim} : Nat}:
  match n:
    case 0n: {==}
    case 1n+p:
      ${step}
`;

  test.each(["%add_zero(p) : ‸?motive\n      {==}", "%add_‸zero(p) : _\n      {==}", "%add_zero(p)‸\n      {==}"])(
    "is written from the goal, unfolded as far as needed: %j",
    async (step) => {
      const text = await take(open(proof("n == Nat.add(n, 0n)", step)), "Write the motive");
      expect(text).toContain("%add_zero(p) : {1n+p == 1n+_ : Nat}\n      {==}");
    },
  );

  test("turns the equation round if only its left side occurs", async () => {
    const editor = open(
      "def f(+a: Nat, +b: Nat, h: {a == b : Nat}) -> {Nat.mul(a, a) == 4n : Nat}:\n  %h : ‸?m\n  ?TODO",
    );
    expect(await take(editor, "round", "todo")).toContain("%Equal.sym(Nat, a, b, h) : {Nat.mul(_, _) == 4n : Nat}");
  });

  test("spares the right side where it lies inside the left, and offers either direction", async () => {
    const editor = open(proof("Nat.add(n, 0n) == n", "%add_zero(p)‸\n      {==}"));
    expect(await titles(editor)).toEqual([expect.stringMatching(/^Write/), expect.stringMatching(/^Turn/)]);
    expect(await take(editor, "Write the motive")).toContain("{1n+Nat.add(p, 0n) == 1n+_ : Nat}");
  });

  test("follows the filling of its lemma's holes, on a line that is not finished", async () => {
    const editor = open(proof("Nat.add(n, 0n) == n", "%add_zero(?n)‸"));
    const text = await take(editor, "Fill", "rewrite-mismatch", "todo", "todo");
    expect(text).toContain("%add_zero(p) : ?TODO\n      ?TODO");
    await take(editor.at("%add_zero"), "Write the motive", "todo");
  });

  test("looks inside a let", async () => {
    const editor = open(`def f(a: Nat, b: Nat, h: {a == b : Nat}, k: @-n: Nat -> {n == n : Nat} -> Nat) -> Nat:
  -sum = Nat.add(b, 1n)
  k(sum, %h : ‸?m; ?TODO)`);
    expect(await take(editor, "Write the motive", "todo")).toContain("{Nat.add(_, 1n) == Nat.add(_, 1n) : Nat}");
  });

  test("is not offered if the goal has neither side", async () => {
    expect(await titles(open("def f(a: Nat, b: Nat, h: {a == b : Nat}) -> Bool:\n  %h : ‸?m\n  ?TODO"))).toEqual([]);
  });
});

describe("holes among arguments", () => {
  const tensors = (body: string, result = "[n, 2n]", sign = "+") =>
    open(`import bendts-tensor@1.0.0.0/tensor.bend as T
def layer(${sign}n: Nat, x: T.Tensor<[n, 3n]>, w: T.Tensor<[3n, 2n]>) -> T.Tensor<${result}>:
  ${body}`);

  test("are fixed by the other arguments", async () => {
    expect(await take(tensors("T.matmul(‸?m, ?k, ?n, x, w)"), "Fill")).toContain("T.matmul(n, 3n, 2n, x, w)");
  });

  test("are fixed by the goal and by nested calls, whatever their names", async () => {
    const editor = tensors("T.map(~F32.abs, ?_, T.matmul(?_, ?_, ?_, x, ‸T.zeros(?_)))");
    expect(await take(editor, "Fill")).toContain("T.map(~F32.abs, [n, 2n], T.matmul(n, 3n, 2n, x, T.zeros([3n, 2n])))");
  });

  test("may be types, quantities, witnesses and the sides of equations", async () => {
    const length = open("def f(xs: +List<U32>) -> Nat: List.length(‸?a, ?A, xs)");
    expect(await take(length, "Fill")).toContain("List.length(&2, U32, xs)");
    const witness = open("def f(+a: Nat) -> (&n: Nat -> {1n+n == 3n+a : Nat}): (‸?n, {==})");
    expect(await take(witness, "Fill")).toContain("(2n+a, {==})");
    const flip = open("def f(a: Nat, h: {1n+a == 3n : Nat}) -> {3n == 1n+a : Nat}: Equal.sym(‸?A, ?x, ?y, h)");
    expect(await take(flip, "Fill")).toContain("Equal.sym(Nat, 1n+a, 3n, h)");
  });

  test.each(["?motive", "{_ == 0n : Nat}"])(
    "of a rewrite's lemma are fixed by the goal, with the motive %s",
    async (motive) => {
      const editor = open(`import bendts-tensor@1.0.0.0/laws/arith.bend as A
def f(+x: Nat, +y: Nat) -> {Nat.add(Nat.mul(x, y), 1n+y) == 0n : Nat}:
  %A.add_succ(‸?a, ?b) : ${motive}
  ?TODO`);
      const text = await take(
        editor,
        "Fill",
        motive === "?motive" ? "hole" : "todo",
        ...(motive === "?motive" ? ["todo"] : []),
      );
      expect(text).toContain("%A.add_succ(Nat.mul(x, y), y) :");
    },
  );

  test("are fixed by a goal that matches only once it is reduced", async () => {
    const editor = open(`def onto(xs: +List<Nat>, done: +List<Nat>) -> +List<Nat>:
  match xs:
    case []: done
    case x <> rest: onto(rest, x <> done)
def Same(xs: +List<Nat>, done: +List<Nat>) -> Data: {onto(xs, done) == onto(xs, done) : +List<Nat>}
def same(xs: +List<Nat>, done: +List<Nat>) -> Same(xs, done):
  match xs:
    case []: {==}
    case x <> rest: same(‸?a, ?b)`);
    expect(await take(editor, "Fill")).toContain("same(rest, x <> done)");
  });

  test.each([
    ["Nat.add(1n, a)", "Nat.add(3n, n)", "2n+n"],
    ["Nat.mul(a, a)", "784n", "28n"],
    ["Nat.mul(a, 2n)", "7n", undefined],
    ["Nat.mul(a, 0n)", "0n", undefined],
  ])("are fixed by arithmetic that has one answer: %s against %s", async (wanted, given, answer) => {
    const editor = open(`type Box<-size: Nat> is Data: Box{}
def g(-a: Nat, box: Box<${wanted}>) -> Nat: 0n
def f(-n: Nat, box: Box<${given}>) -> Nat: g(‸?a, box)`);
    if (answer === undefined) expect(await titles(editor)).toEqual([]);
    else expect(await take(editor, "Fill")).toContain(`g(${answer}, box)`);
  });

  test("may be a function that is applied to a part of the goal", async () => {
    const editor = open(`def zero(x: Nat) -> {x == Nat.add(x, 0n) : Nat}:
  match x:
    case 0n: {==}
    case 1n+p: Equal.cong(‸?A, ?B, ?f, ?a, ?b, zero(p))`);
    expect(await take(editor, "Fill")).toMatch(/cong\(Nat, Nat, (\w+) => 1n\+\1, p, Nat.add\(p, 0n\), zero\(p\)\)/);
  });

  test("are filled past an error earlier in the def", async () => {
    const editor = tensors("bad = nonsense(1n)\n  T.matmul(‸?m, ?k, ?n, x, w)");
    expect(await take(editor, "Fill", "unknown-name")).toContain("T.matmul(n, 3n, 2n, x, w)");
  });

  test("are left if the kernel refuses the only answer, or nothing fixes them", async () => {
    expect(await titles(tensors("T.matmul(‸?m, ?k, ?n, x, w)", "[n, 5n]"))).toEqual([]);
    expect(await titles(tensors("T.matmul(‸?m, ?k, ?n, x, w)", "[n, 2n]", "-"))).toEqual([]);
    expect(await titles(open("def f() -> Nat: Nat.add(‸?a, 1n)"))).toEqual([]);
  });
});

test("a proof can be written by actions and one lemma", async () => {
  const editor = open("law add_‸zero:\n  for n: Nat\n  {n == Nat.add(n, 0n) : Nat}\n");
  await take(editor, "Start the proof", "todo");
  await take(editor.at("?TODO"), "Split `n`", "todo", "todo");
  await take(editor.at("0n: ‸?TODO"), "Prove it", "todo");
  const [, predecessor] = /case 1n\+(\w+)/.exec(editor.text());
  editor.type(editor.text().replace(" ?TODO", `\r\n      %add_zero(${predecessor})‸`));
  await take(editor, "Write the motive", "todo");
  await take(editor.at("?TODO"), "Prove it");
});
