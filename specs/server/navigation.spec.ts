// Definition, references and rename.

import { describe, expect, test } from "vitest";
import { crlf, sharedServer } from "./editor.js";

const { server } = sharedServer();

const FILES = {
  "lib.bend": `\uFEFFimport Base
type Box is Data: Box{item: Nat}
def double(+n: Nat) -> Nat: Nat.add(n, n)
def triple(+n: Nat) -> Nat: Nat.add(n, double(n))
law even: {double(1n) == 2n : Nat}
`,
  "main.bend": `import Base
import ./lib.bend as L
import bendts-tensor@1.0.0.0/tensor.bend as T
import local@1.0.0.0/p.bend as P
def double(n: Nat, m: Nat) -> String & Nat: ("😀", L.double(Nat.add(n, m)))
def unbox(b: L.Box) -> Nat:
  L.Box{n} = b
  n
def zeros() -> T.Tensor<[P.two()]>: T.zeros([2n])
def L.even(): {==}
`,
  "far/away.bend": "import ../lib.bend as Lib\ndef half_typed() -> Nat: Lib.double(\n",
  "bend_packages/local@1.0.0.0/p.bend": "import Base\ndef two() -> Nat: 2n\n",
};

const project = (more = {}) => {
  const files = Object.entries({ ...FILES, ...more }).map(([name, text]) => [name, crlf(text)]);
  return server().folder(Object.fromEntries(files)).open("main.bend");
};

test("definition leads from an operator to its def", async () => {
  const editor = project().open("sum.bend", "import Base\ndef f(+a: U32) -> U32: (a + a ‸* 2 : U32)");
  expect(editor.show(await editor.ask("definition"))).toMatch(/:U32.mul$/);
});

test("definition leads to locals, other files, Base and packages", async () => {
  const editor = project();
  const from = async (marked, name?) => editor.show(await editor.at(marked, name).ask("definition"));
  expect(await from("add(n, ‸m)")).toBe("main.bend:5:m");
  expect(await from("L.dou‸ble")).toBe("lib.bend:3:double");
  expect(await from("L.Box‸{n}")).toBe("lib.bend:2:Box");
  expect(await from("L.ev‸en")).toBe("lib.bend:5:even");
  expect(await from("./li‸b.bend")).toBe("lib.bend:1:");
  expect(await from("Nat.a‸dd")).toMatch(/stdlib\/base\/03-nat.bend:\d+:Nat.add$/);
  expect(await from("T.ze‸ros")).toMatch(/bendts-tensor@1.0.0.0\/tensor.bend:\d+:zeros$/);
  expect(await from("P.t‸wo")).toBe("bend_packages/local@1.0.0.0/p.bend:2:two");
  expect(await from("Lib.dou‸ble(", "far/away.bend")).toBe("lib.bend:3:double");
});

test("references cover files that are not open or do not parse, and tell namesakes apart", async () => {
  const editor = project();
  const find = async (marked, includeDeclaration) =>
    (await editor.at(marked).ask("references", { context: { includeDeclaration } }))
      .map((at) => editor.show(at))
      .sort();
  const uses = ["far/away.bend:2:double", "lib.bend:4:double", "lib.bend:5:double", "main.bend:5:double"];
  expect(await find("L.dou‸ble", false)).toEqual(uses);
  expect(await find("L.dou‸ble", true)).toEqual([...uses, "lib.bend:3:double"].sort());
  expect(await find("L.Box{‸n}", true)).toEqual(["main.bend:7:n", "main.bend:8:n"]);
  expect(await editor.at("b: L.Bo‸x").ask("documentHighlight")).toHaveLength(1);
});

describe("rename", () => {
  const rename = (editor, marked, newName) => editor.at(marked, "main.bend").ask("rename", { newName });

  test("a def, a law, a constructor, an alias and a variable are renamed everywhere", async () => {
    const editor = project({ "lib.bend": FILES["lib.bend"].slice(1) });
    expect(editor.document().getText(await editor.at("L.dou‸ble").ask("prepareRename"))).toBe("double");
    editor.apply(await rename(editor, "L.dou‸ble", "two.times"));
    editor.apply(await rename(editor, "L.ev‸en", "is_even"));
    editor.apply(await rename(editor, "L.Bo‸x{", "Crate"));
    editor.apply(await rename(editor, "as ‸L", "Lib"));
    editor.apply(await rename(editor, "add(n, ‸m)", "more"));
    expect(editor.text("far/away.bend")).toContain("Lib.two.times(");
    expect(editor.text("lib.bend")).toMatch(/type Box is Data: Crate\{.*def two.times.*law is_even: \{two.times/s);
    expect(editor.text("main.bend")).toContain('def double(n: Nat, more: Nat) -> String & Nat: ("😀", Lib.two.times(');
    expect(await editor.codes("main.bend")).toEqual([]);
    expect(await editor.codes("lib.bend")).toEqual([]);
  });

  test.each([
    ["Nat.a‸dd", "plus", /belongs to Base/],
    ["T.ze‸ros", "nothing", /belongs to a package/],
    ["P.t‸wo", "pair", /belongs to a package/],
    ["L.dou‸ble", "triple", /cause an error/],
    ["L.dou‸ble", "Nat.add", /cause an error/],
    ["L.dou‸ble", "n", /cause an error|clash/],
    ["L.dou‸ble", "match", /cannot be used/],
    ["L.dou‸ble", "a b", /cannot be used/],
    ["as ‸L", "T", /cause an error/],
    ["add(n, ‸m)", "n", /cause an error|clash/],
  ])("%s to %s is refused", async (marked, newName, reason) => {
    await expect(rename(project(), marked, newName)).rejects.toMatchObject({
      code: -32803,
      message: expect.stringMatching(reason),
    });
  });

  test("a package's file stays as it is even when it is the one open", async () => {
    const editor = project().at("t‸wo", "bend_packages/local@1.0.0.0/p.bend");
    await expect(editor.ask("prepareRename")).rejects.toThrow("belongs to a package");
  });

  test("an array keeps one name through its writes", async () => {
    const editor = project({
      "main.bend": "import Base\ndef f(xs: Array<U32>) -> Array<U32>:\n  xs[0] <- 1\n  xs[1] <- 2\n  xs",
    });
    editor.apply(await rename(editor, "‸xs[1]", "ys"));
    expect(editor.text()).not.toContain("xs");
    expect(await editor.codes()).toEqual([]);
  });

  test("a capture that would still check is refused, and so is a doubtful name in broken text", async () => {
    const editor = project({ "main.bend": "import Base\ndef f(+a: Nat, +b: Nat) -> Nat: a\ndef g(c: Nat) -> Nat: (c" });
    await expect(rename(editor, "+‸b", "a")).rejects.toThrow("would clash");
    await expect(rename(editor, "g(‸c", "d")).rejects.toThrow("main.bend:3 is in a declaration that has an error");
  });
});
