import { expect, test } from "vitest";
import { FatalError, runIO, toArray, toList } from "../../runtime/index.js";
import { built, exportsOf, typeErrors } from "../support/built.js";

const bend = (text: string) => exportsOf(`import Base\n${text}`);
const identity = (type: string) => bend(`def same(x: ${type}) -> ${type}: x`).same;

test.for([
  ["Nat", -1, RangeError],
  ["Nat", 2 ** 48, RangeError],
  ["Nat", 1.5, RangeError],
  ["Nat", 3n, TypeError],
  ["U32", 2 ** 32, RangeError],
  ["U32", Number.NaN, RangeError],
  ["U32", "3", TypeError],
  ["F32", undefined, TypeError],
  ["Bool", 1, TypeError],
  ["Char", "ab", RangeError],
  ["String", null, TypeError],
  ["Array<U32>", new Uint32Array(3), RangeError],
  ["Array<U32>", [1, -1], RangeError],
  ["Array<Nat>", new Uint32Array(2), TypeError],
  ["List<U32>", [1, 2], TypeError],
  ["List<U32>", toList([1, 0.5]), RangeError],
  ["List<List<U32>>", [], TypeError],
  ["U32 & Nat", { $: "Tuple", fst: 1, snd: -1 }, RangeError],
  ["U32 & Nat", undefined, TypeError],
  ["U32 & Nat & Nat", { $: "Tuple", fst: 1 }, TypeError],
  ["Maybe<U32>", { $: "Some", value: "1" }, TypeError],
  ["Maybe<Cmp>", { $: "Some", value: "LT" }, TypeError],
  ["List<List<U32>> & U32", { $: "Tuple", fst: [], snd: 1 }, TypeError],
  ["Maybe<U32>", { $: "Just", value: 1 }, TypeError],
] as const)("a %s refuses %s", ([type, value, error]) => {
  const call = () => identity(type)(value);
  expect(call).toThrow(error);
  expect(call).toThrow(/^same: expected .*\bx\b.* but found /);
});

test("values are brought into Bend's range", () => {
  expect(identity("F32")(0.1)).toBe(Math.fround(0.1));
  expect(identity("U32")(-0)).toBe(0);
  expect(identity("Nat")(2 ** 48 - 1)).toBe(2 ** 48 - 1);
  expect(identity("String")("a\ud800")).toBe("a\ufffd");
  expect(toArray(identity("List<F32>")(toList([1, 0.1])))).toEqual([1, Math.fround(0.1)]);
  expect(identity("Array<F32>")([0.5, 0.1])).toEqual(Float32Array.of(0.5, 0.1));
  expect(bend("def call(f: U32 -> F32) -> F32: f(1)").call(() => 0.1)).toBe(Math.fround(0.1));
});

test("a list that is passed back in is not walked again", () => {
  const { push } = bend("def push(x: U32, xs: List<U32>) -> List<U32>: x <> xs");
  let reads = 0;
  const counted = (tail) => Object.defineProperty({ $: "Con", tail }, "head", { get: () => reads++ % 1 });
  let list = Array.from({ length: 100 }).reduce(counted, { $: "Nil" });
  for (let turn = 0; turn < 1000; turn++) list = push(turn, list);
  expect(reads).toBeLessThan(1000);
});

test("what generic code made leaves as a typed array, and an odd character as U+FFFD", () => {
  const { made, odd } = bend(`
def grown(-A: Data, n: Nat, +x: A) -> Array<A>:
  match n:
    case 0n: ALeaf{x}
    case 1n++p: ANode{grown(A, p, x), grown(A, p, x)}
def made(n: Nat) -> Array<F32> & Maybe<Array<U32>>: (grown(F32, n, 1.5), Some{grown(U32, 1n, 7)})
def odd(code: U32) -> String: SCon{Chr{code}, "!"}`);
  expect(made(1)).toEqual({
    $: "Tuple",
    fst: Float32Array.of(1.5, 1.5),
    snd: { $: "Some", value: Uint32Array.of(7, 7) },
  });
  expect([odd(0xd800), odd(0x1f600)]).toEqual(["\ufffd!", "😀!"]);
});

test("only what has a run-time meaning is exported, without its erased parameters", () => {
  const exported = bend(`
def Pairs() -> Type: U32 & U32
def twice(~f: U32 -> U32, x: U32) -> U32: f(f(x))
def obvious(n: Nat) -> {n == n : Nat}: {==}
def first(-A: Type, -n: Nat, a: A, b: U32) -> A: a
def answer() -> U32: 42`);
  expect(Object.keys(exported)).toEqual(["first", "answer"]);
  expect([exported.first("a", 1), exported.answer()]).toEqual(["a", 42]);
});

test("calls inside the generated code skip the checks", () => {
  const text = built(
    "import Base\ndef count(n: Nat) -> U32:\n  match n:\n    case 0n: 0\n    case 1n+p: U32.mul(3, count(p))",
  );
  expect(text["main.ts"].match(/checkNat\(/g)).toHaveLength(1);
  expect(text["main.ts"].match(/\bcount\(/g)).toHaveLength(1);
});

test("a fatal error is an Error, and an action waits for runIO", async () => {
  const { square, greet } = bend(`
def square(+n: Nat) -> Nat: Nat.mul(n, n)
def greet(name: String) -> IO(U32):
  do IO<U32>:
    IO.print("hello " ++ name)
    IO.pure(U32, 7)`);
  expect(() => square(2 ** 30)).toThrow(FatalError);
  let printed = "";
  const action = greet("you");
  expect(await runIO(action, { stdout: (text) => (printed += text) })).toBe(7);
  expect(printed).toBe("hello you\n");
});

test("the comment says what is consumed, and what the caller must make true", () => {
  const text = built(`import Base
def Positive(n: Nat) -> Data:
  match n:
    case 0n: Empty
    case 1n+p: Unit
# Keeps the cells.
def keep(n: Nat, cells: Array<U32>, -even: {Nat.mod(n, 2n) == 0n : Nat}, some: Positive(n)) -> Array<U32>: cells`);
  expect(text["main.ts"]).toContain(`/**
 * Keeps the cells.
 * Consumes \`cells\`.
 * The caller must make \`{Nat.mod(n, 2n) == 0n : Nat}\` true; nothing checks it at run time.
 * The caller must make \`Positive(n)\` true for \`some\`; nothing checks it at run time.
 */`);
});

test("a recursive datatype of any depth has its arrays converted", () => {
  const { chain } = bend(`
type Rose is Type:
  Rose{__proto__: Array<U32>, children: List<Rose>}
def single(-A: Type, x: A) -> Array<A>: ALeaf{x}
def chain(n: Nat) -> Rose:
  match n:
    case 0n: Rose{single(U32, 0), []}
    case 1n++p: Rose{single(U32, U32.from_nat(p)), [chain(p)]}`);
  const cells: unknown[] = [];
  for (let rose = chain(30_000); rose !== undefined; rose = rose.children.head)
    cells.push(Object.getOwnPropertyDescriptor(rose, "__proto__")?.value);
  expect(cells).toHaveLength(30_001);
  expect(cells.every((array, at) => array instanceof Uint32Array && array[0] === Math.max(29_999 - at, 0))).toBe(true);
});

test("one array given for two parameters is two arrays", () => {
  const { both, plain } = bend(`
def both(a: Array<U32>, b: Array<U32>) -> Array<U32> & Array<U32>: (Array.set(U32, a, 0, 7), Array.set(U32, b, 1, 8))
def plain(a: Array<Nat>, b: Array<Nat>) -> Array<Nat> & Array<Nat>: (Array.set(Nat, a, 0, 7n), b)`);
  const [cells, numbers] = [Uint32Array.of(1, 2), [1, 2]];
  expect(both(cells, cells.subarray())).toEqual({ $: "Tuple", fst: Uint32Array.of(7, 2), snd: Uint32Array.of(1, 8) });
  expect(plain(numbers, numbers)).toEqual({ $: "Tuple", fst: [7, 2], snd: [1, 2] });
});

test("the parts of a long tuple are checked, and named by number", () => {
  const same = identity("U32 & Nat & Bool & String & Char & U32 & F32");
  const tuple = (...parts: unknown[]) => parts.reduceRight((snd, fst) => ({ $: "Tuple", fst, snd }));
  expect(same(tuple(1, 2, true, "s", "c", 3, 0.1))).toEqual(tuple(1, 2, true, "s", "c", 3, Math.fround(0.1)));
  expect(() => same(tuple(1, 2, true, "s", "c", -3, 0))).toThrow("same: expected x's part 6 to be a U32");
  expect(() => same(tuple(1, 2, true))).toThrow("same: expected x's part 3 to be a Bool");
});

test("a long type is declared once, under the name of a parameter that has it", () => {
  const type = Array(12).fill("Maybe<U32>").join(" & ");
  const source = `import Base\ndef none() -> Maybe<(${type})>: None{}\ndef same(scores: ${type}) -> ${type}: scores`;
  const { "main.ts": text } = built(source);
  expect(text).toContain("export function same(scores: Scores): Scores {");
  expect(text).toContain("export function none(): Maybe<Scores> {");
  expect(Math.max(...text.split("\n").map(({ length }) => length))).toBeLessThanOrEqual(120);
  expect(typeErrors({ "main.ts": text, "plain.d.ts": built(source, { js: true })["main.d.ts"] })).toBe("");
});

test("a caller's generator is only a value, also on the heap stack", () => {
  const { through, last } = bend(`
def through(-A: Type, n: Nat, x: A, f: A -> A) -> A:
  match n:
    case 0n: f(x)
    case 1n+p: through(A, p, x, y => f(y))
def last(-A: Type, n: Nat, x: A) -> A:
  match n:
    case 0n: x
    case 1n+p: through(A, 0n, last(A, p, x), y => y)`);
  const generator = (function* () {})();
  expect(through(20_000, generator, (x: unknown) => x)).toBe(generator);
  expect(last(20_000, generator)).toBe(generator);
});

test("the usual slips get errors that name them", async () => {
  const { main, same } = bend('def main() -> IO(Unit): IO.print("")\ndef same(x: Cmp) -> Cmp: x');
  await expect(runIO(main)).rejects.toThrow("as in runIO(main())");
  expect(() => same({ $: "Less" })).toThrow('but found an object whose $ is "Less"');
  expect(() => toArray([1, 2] as never)).toThrow("toArray: expected a list");
});

test.for(["List<U32>", "List<List<U32>>", "List<Maybe<U32>>", "List<Cmp> & U32"])(
  "a bad tail in a %s is named",
  (type) => {
    const same = identity(type);
    for (const tail of [undefined, null, [], { $: "Cons" }]) {
      const list = { $: "Con", head: 1, tail: { $: "Con", head: 2, tail } };
      const call = () => same(type.endsWith(">") ? list : { $: "Tuple", fst: list, snd: 1 });
      expect(call).toThrow(/^same: expected each tail of x(\.fst)? to be an object whose \$ is "Nil" or "Con"/);
    }
  },
);

test("the tails of a list that was checked are not walked again, and its elements still are", () => {
  const { count, sum } = bend(`def count(-A: Data, xs: List<A>) -> Nat: 0n
def sum(xs: List<U32>) -> Nat: 0n`);
  const list = toList(Array.from({ length: 64 }, () => -1));
  count(list);
  expect(() => sum(list)).toThrow(RangeError);
  Object.defineProperty(list, "tail", { get: () => expect.fail("walked again") });
  expect(count({ $: "Con", head: 1, tail: list })).toBe(0);
});
