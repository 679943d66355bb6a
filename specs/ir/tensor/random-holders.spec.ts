// Random programs pass tensors through branches, loops, closures and containers. None is written over or freed while
// something can still read it, so they give the bits of `--no-kernels`, which reuses nothing.

import { afterAll, expect, test } from "vitest";
import { configure, tensor } from "../../../runtime/index.js";
import { expectBits, generator } from "../../runtime/tensor/support.js";
import { withAndWithoutKernels } from "./support.js";

const FIRST = Number(process.env.FIRST_HOLDER ?? 0);
const PROGRAMS = Number(process.env.HOLDERS ?? 24);

const V = "T.Tensor<[n, n]>";
const HELPERS = `
type Tree<-n: Nat> is Data:
  Leaf{x: ${V}}
  Fork{left: Tree<n>, right: Tree<n>}

type Sealed is Type:
  Sealed{-A: Data, value: A, read: A -> F32}

def mix(+n: Nat, a: ${V}, b: ${V}) -> ${V}: E.sub([n, n], E.scale([n, n], 0.5, a), b)

def either(test: Bool, +n: Nat, a: ${V}, b: ${V}) -> ${V}:
  match test:
    case True{}: a
    case False{}: mix(n, a, b)

def later(test: Bool, +n: Nat, a: ${V}) -> ${V} -> ${V}:
  match test:
    case True{}: b => mix(n, a, b)
    case False{}: b => a

def swapping(steps: Nat, +n: Nat, +a: ${V}, b: ${V}) -> Shape.Both(${V}, ${V}):
  match steps:
    case 0n: (a, b)
    case 1n+left: swapping(left, n, mix(n, a, b), a)

def first(-n: Nat, pair: Shape.Both(${V}, ${V})) -> ${V}:
  (a, b) = pair
  a

def second(-n: Nat, pair: Shape.Both(${V}, ${V})) -> ${V}:
  (a, b) = pair
  b

def nested(steps: Nat, +inner: Nat, +n: Nat, +a: ${V}, +b: ${V}) -> ${V}:
  match steps:
    case 0n: a
    case 1n+left: nested(left, inner, n, second(n, swapping(inner, n, E.neg([n, n], a), b)), b)

def unwinding(steps: Nat, +n: Nat, +a: ${V}) -> ${V}:
  match steps:
    case 0n: a
    case 1n+left:
      +b = E.shift([n, n], 1.0, a)
      mix(n, unwinding(left, n, b), b)

def trail(steps: Nat, +n: Nat, +a: ${V}) -> +List<${V}>:
  match steps:
    case 0n: []
    case 1n+left: a <> trail(left, n, E.shift([n, n], 1.0, a))

def folded(+n: Nat, xs: +List<${V}>, start: ${V}) -> ${V}:
  match xs:
    case []: start
    case x <> rest: folded(n, rest, mix(n, start, x))

def grown(depth: Nat, +n: Nat, +a: ${V}) -> Tree<n>:
  match depth:
    case 0n: Leaf{a}
    case 1n++less: Fork{grown(less, n, a), grown(less, n, E.neg([n, n], a))}

def gathered(+n: Nat, tree: Tree<n>) -> ${V}:
  match tree:
    case Leaf{x}: x
    case Fork{left, right}: mix(n, gathered(n, left), gathered(n, right))

def piled(steps: Nat, +n: Nat, +a: ${V}, then: ${V} -> ${V}) -> ${V}:
  match steps:
    case 0n: then(a)
    case 1n+left: piled(left, n, E.shift([n, n], 1.0, a), b => then(mix(n, a, b)))

def sealed(steps: Nat, +n: Nat, +a: ${V}, boxes: List<Sealed>) -> List<Sealed>:
  match steps:
    case 0n: boxes
    case 1n+left: sealed(left, n, E.neg([n, n], a), Sealed{${V}, a, x => T.at([n, n], x, [0n, 1n])} <> boxes)

def opened(boxes: List<Sealed>) -> F32:
  match boxes:
    case []: 0.0
    case Sealed{A, value, read} <> rest: F32.add(read(value), opened(rest))

def stored(steps: Nat, +n: Nat, +a: ${V}, slots: Array<${V}>) -> Array<${V}>:
  match steps:
    case 0n: slots
    case 1n++left: stored(left, n, E.neg([n, n], a), Array.set(${V}, slots, U32.from_nat(left), a))

def fetched(-n: Nat, found: Array<${V}> & ${V}) -> ${V}:
  (slots, x) = found
  x

def repeated(-A: Data, steps: Nat, +value: A) -> +List<A>:
  match steps:
    case 0n: []
    case 1n+left: value <> repeated(A, left, value)

def iterated(~A: Data, ~f: A -> A, steps: Nat, value: A) -> A:
  match steps:
    case 0n: value
    case 1n+left: iterated(~A, ~f, left, f(value))

type Any is Data:
  Any{n: Nat, x: ${V}}

def Any.next(any: Any) -> Any:
  Any{+n, +x} = any
  Any{n, mix(n, T.transpose(n, n, x), x)}

def Any.as(-n: Nat, any: Any) -> ${V}:
  Any{m, x} = any
  T.relabel([m, m], [n, n], x)

def Any.total(any: Any, v: F32) -> F32:
  Any{+n, x} = any
  T.item(Reduce.sum_all([n, n], E.sin([n, n], E.shift([n, n], v, x))))

def slope(+n: Nat, a: ${V}, +b: ${V}) -> ${V}:
  first(n, slope.parts(n, Model.gradient([[n, n], [n, n]], (a, b, Unit{}), +v => +w =>
    do Ad.Graph<[]>:
      +product : [n, n] <- Ad.MatMul{n, v, w}
      +sum : [n, n] <- Ad.Add{product, v}
      twice : [n, n] <- Ad.Add{sum, sum}
      Steps.sum_all([n, n], twice)
  )))
`.replace(
  "def slope(",
  `def slope.parts(-n: Nat, all: Model.Tensors([[n, n], [n, n]])) -> Shape.Both(${V}, ${V}):
  (a, b, end) = all
  (a, b)

def slope(`,
);

/** `#` is a tensor, `@` a count and `?` a test. */
const OPERATIONS = [
  ...["mix(n, #, #)", "mix(n, #, #)", "E.neg([n, n], #)", "E.sin([n, n], #)", "T.transpose(n, n, #)"],
  ...["T.matmul(n, n, n, #, E.tanh([n, n], #))", "T.view([n, n], [0n, 1n], #)", "T.set([n, n], #, [@, 1n], 2.0)"],
  ...["T.relabel([Shape.size([n, n])], [n, n], Reduce.flatten([n, n], #))", "NN.softmax([n], 1n, n, #)"],
  "T.view([n, n], [1n], T.sum([n], 0n, n, #))",
  "Layout.slice([n], 0n, Nat.add(n, n), @, n, 1n, Layout.concat([n], 0n, n, #, n, #))",
  "E.shift([n, n], T.at([n, n], #, [0n, @]), #)",
  "T.map_with(~Any, ~Any.total, Any{n, #}, [n, n], #)",
  "T.Tensor{Buffer.Buffer{T.values([n, n], #)}}",
  ...[`Bool.pick(${V}, ?, #, #)`, "either(?, n, #, #)", "later(?, n, #)(#)"],
  ...["first(n, swapping(@, n, #, #))", "second(n, swapping(@, n, #, #))", "nested(@, @, n, #, #)"],
  ...["unwinding(@, n, #)", "folded(n, trail(@, n, #), #)", "folded(n, [#, #, #], #)", "gathered(n, grown(@, n, #))"],
  ...["gathered(n, Fork{Leaf{#}, Leaf{#}})", "piled(@, n, #, z => mix(n, z, #))", "slope(n, #, #)"],
  "E.shift([n, n], opened(sealed(@, n, #, [])), #)",
  `fetched(n, Array.get(${V}, stored(@, n, #, Array.new(${V}, 2n, #)), 1))`,
  `folded(n, repeated(${V}, @, #), #)`,
  "Any.as(n, iterated(~Any, ~Any.next, @, Any{n, #}))",
];

function program(seed: number): string {
  const { below, pick, uniform } = generator(seed);
  const names = ["x", "y"];
  const operand = (): string => (uniform() < 0.5 ? (names.at(-1) as string) : pick(names));
  const part = { "#": operand, "@": () => pick(["k", "k", "0n", "2n"]), "?": () => pick(["test", "test", "True{}"]) };
  const lines = Array.from({ length: 3 + below(6) }, (_, index) => {
    const value = pick(OPERATIONS).replace(/[#@?]/g, (mark) => part[mark]());
    names.push(`v${index}`);
    return `  +v${index} : ${V} = ${value}\n`;
  });
  const head = `def f${seed}(+n: Nat, +k: Nat, +test: Bool, +x: ${V}, +y: ${V}) -> Shape.Both(${V}, ${V}):\n`;
  return `\n${head}${lines.join("")}  (${names.at(-1)}, ${pick(names)})\n`;
}

const seeds = Array.from({ length: PROGRAMS }, (_, index) => FIRST + index);
const { fast, plain } = withAndWithoutKernels(
  `import bendts-tensor@1.0.0.0/buffer.bend as Buffer\n${HELPERS}${seeds.map(program).join("")}`,
);

afterAll(() => void configure({ backend: "wasm", memoryBudget: "auto" }));

test.each(seeds)("program %i reads no tensor that was reused", (seed) => {
  const { float, list, pick } = generator(1000 + seed);
  for (const settings of [{ memoryBudget: "auto" }, { memoryBudget: 0 }, { backend: "scalar" }] as const) {
    for (const k of [0, 1, 3]) {
      configure({ backend: "wasm", threads: 1, ...settings });
      const n = pick([0, 3, 5, 6, 9]);
      const data = list(2, () => Float32Array.from(list(n * n, () => float(0))));
      const [x, y] = data.map((values) => tensor(values, [n, n]));
      const args = [n, k, pick([true, false]), x, pick([x, y, y])];
      const [expected, found] = [plain, fast].map((module) => module[`f${seed}`](...args));
      const label = `${JSON.stringify([settings, ...args])}${program(seed)}`;
      expectBits(x.data(), data[0], label);
      const wanted = [expected.fst.data(), expected.snd.data()];
      for (const other of [x, y, expected.fst, expected.snd]) other.dispose();
      expectBits(found.fst.data(), wanted[0], label);
      found.fst.dispose();
      expectBits(found.snd.data(), wanted[1], label);
      expect(found.snd.shape).toEqual([n, n]);
    }
  }
});
