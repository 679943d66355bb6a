import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { compileEntry } from "../../compiler/emit/entry.js";
import { runIO, tensor, toList } from "../../runtime/index.js";
import { built, exportsOf, typeErrors } from "../support/built.js";
import { check } from "../support/check.js";

const source = readFileSync(`${import.meta.dirname}/fixtures/tensors.bend`, "utf8");
const model = exportsOf(source);
const ones = (...shape: number[]) => tensor(new Float32Array(shape.reduce((a, b) => a * b, 1)).fill(1), shape);

test("a result gets its shape from the arguments", () => {
  const y = model.layer(1, tensor([1, 2, 3], [1, 3]), ones(3, 2));
  expect([y.shape, [...y.data()]]).toEqual([
    [1, 2],
    [6, 6],
  ]);
  expect(model.slide(5, 2).shape).toEqual([4, 4]);
});

test("a wrong shape throws at the call, and names the way to it", () => {
  expect(() => model.layer(2, ones(1, 3), ones(3, 2))).toThrow(
    new RangeError("layer: expected a tensor of shape [2, 3] for x, found one of shape [1, 3]"),
  );
  expect(() => model.layer(1, [1, 2, 3], ones(3, 2))).toThrow(TypeError);
  const params = model.start();
  expect(() => model.decay({ ...params, snd: params })).toThrow(/shape \[2\] for params\.snd\.fst/);
  expect(() => model.batch(toList([ones(2), ones(3)]))).toThrow(/shape \[2\] for xs\[…\]/);
  expect(() => model.through(() => ones(2))).toThrow(/shape \[1, 2\] for f\(…\)/);
});

test("parameters that a type-level def lays out can be fed back", () => {
  const params = model.decay(model.decay(model.start()));
  expect([params.fst.shape, params.fst.data()[0], params.snd.fst.shape]).toEqual([[3, 2], 0.25, [2]]);
  const { fst: state, snd: head } = model.begin();
  expect(model.advance(model.advance(state, head), head).params.fst.data()[0]).toBe(0.25);
  const made = model.ones(toList([toList([2, 1]), toList([])]));
  expect([made.fst.shape, made.snd.fst.shape]).toEqual([[2, 1], []]);
});

test("an erased size is read from the first tensor that has it", () => {
  expect(model.second(ones(2, 5), ones(5, 2)).shape).toEqual([5, 2]);
  expect(() => model.second(ones(2, 5), ones(2, 5))).toThrow(/shape \[5, 2\] for b/);
  expect(() => model.second(ones(2), ones(2, 5))).toThrow(/shape \[_, _\] for a/);
  expect(model.anything(ones(1, 2, 3), ones(1, 2, 3)).shape).toEqual([1, 2, 3]);
  expect(() => model.anything(ones(1, 2), ones(2, 1))).toThrow(RangeError);
  expect(model.batch(toList([ones(4)])).value.shape).toEqual([4]);
  expect(model.batch(toList([]))).toEqual({ $: "None" });
  expect(model.weights(model.dense(4, 7)).shape).toEqual([4, 7]);
});

test("sizes follow the fields of a recursive record", () => {
  const net = (last) => ({ $: "Hidden", width: 5, weights: ones(2, 5), rest: { $: "Last", weights: last } });
  expect(model.net(ones(2, 3), net(ones(5, 3))).rest.weights.shape).toEqual([5, 3]);
  expect(() => model.net(ones(2, 3), net(ones(4, 3)))).toThrow(/shape \[5, 3\] for value\.rest\.weights/);
});

test("tensors cross through callbacks and actions", async () => {
  expect([...model.through((x) => tensor(x.data(), [1, ...x.shape])).data()]).toEqual([3, 3]);
  expect((await runIO(model.later())).shape).toEqual([2, 1]);
});

test("a shape that cannot be computed is [length], with a warning", () => {
  expect(model.forged(ones(4)).shape).toEqual([4]);
  const { warnings } = compileEntry(check(source), {});
  expect(warnings.map(({ code, message }) => [code, message.split(" ")[0]])).toEqual([["unknown-shape", "`forged`"]]);
});

test("a wrong literal shape fails in tsc, and nothing else does", () => {
  const use = `import { tensor } from "bendts/runtime";
import { advance, begin, decay, layer, start } from "./main.js";
export const y: readonly [number, 2] = layer(1, tensor([1, 2, 3], [1, 3]), decay(start()).fst).shape;
layer(1, tensor([1, 2], [1, 2]), start().fst);
export const w: readonly [3, 2] = advance(advance(begin().fst, begin().snd), begin().snd).params.fst.shape;
advance(begin().fst, { $: "Dense", weights: tensor([1, 2], [1, 2]), rate: 1 });
`;
  expect(typeErrors({ ...built(source), "use.ts": use }).match(/^\S+\(\d+/gm)).toEqual(["use.ts(4", "use.ts(6"]);
});

test("tensors that are only passed through a computed type are still checked", () => {
  const types = source.slice(0, source.indexOf("type Dense"));
  const { same } = exportsOf(`${types}type State<-shapes: +List<+List<Nat>>> is Data:
  State{params: Tensors(shapes)}
def same(state: State<Model()>) -> State<Model()>: state`);
  expect(same({ $: "State", params: model.start() }).params.fst.shape).toEqual([3, 2]);
  expect(() => same({ $: "State", params: model.start().snd })).toThrow(/shape \[3, 2\] for state\.params\.fst/);
});

test("a computed type may depend on an argument that is itself converted", () => {
  const types = source.slice(0, source.indexOf("type Dense"));
  const { count } = exportsOf(`${types}type Sample is Data:
  Sample{shapes: +List<+List<Nat>>, input: T.Tensor<[2n]>}
def shapes(sample: Sample) -> +List<+List<Nat>>:
  Sample{all, input} = sample
  all
def count(sample: Sample, params: Tensors(shapes(sample))) -> Nat: 1n`);
  const sample = { $: "Sample", shapes: toList([toList([3])]), input: ones(2) };
  const params = (size: number) => ({ $: "Tuple", fst: ones(size), snd: { $: "Unit" } });
  expect(count(sample, params(3))).toBe(1);
  expect(() => count(sample, params(4))).toThrow(/shape \[3\] for params\.fst/);
});

test("a shape cannot be changed, so it cannot get a tensor past a check", () => {
  const x = ones(3, 1);
  expect(() => (x.shape as number[]).reverse()).toThrow(TypeError);
  expect(() => Object.assign(x, { shape: [1, 3] })).toThrow(TypeError);
  expect(() => model.layer(1, x, ones(3, 2))).toThrow("found one of shape [3, 1]");
  expect(() => model.slide(5, 2).shape.pop()).toThrow(TypeError);
  expect(() => model.batch({ $: "Con", head: ones(2) })).toThrow("batch: expected each tail of xs");
});

test("each element of an Indices is a whole number below its bound", () => {
  const text = `import Base
import bendts-tensor@1.0.0.0/tensor.bend as T
import bendts-tensor@1.0.0.0/indices.bend as Ids
def fixed(ids: Ids.Indices<3n, [2n]>) -> Ids.Indices<3n, [2n]>: ids
def rows(+v: Nat, ids: Ids.Indices<v, [2n]>, table: T.Tensor<[v]>) -> T.Tensor<[2n]>:
  Ids.gather([2n], v, [], ids, table)
def read(-v: Nat, batches: List<Ids.Indices<v, [2n]>>, table: T.Tensor<[v]>) -> Nat: 0n
def erased(-v: Nat, ids: Ids.Indices<v, [2n]>) -> T.Tensor<[2n]>: Ids.values(v, [2n], ids)`;
  const { fixed, rows, read, erased } = exportsOf(text);
  const ids = (last: number) => ({ $: "Indices", values: tensor([0, last]) });
  expect([...fixed(fixed(ids(2))).values.data()]).toEqual([0, 2]);
  for (const wrong of [3, -1, 0.5, Number.NaN, Infinity]) expect(() => fixed(ids(wrong))).toThrow(RangeError);
  expect([...rows(2, ids(1), tensor([5, 7])).data()]).toEqual([5, 7]);
  expect(() => rows(2, ids(2), tensor([5, 7]))).toThrow(
    "rows: expected a whole number from 0, below 2, for each element of ids.values, found 2 at position 1",
  );
  expect(() => read(toList([ids(3), ids(4)]), ones(4))).toThrow("below 4, for each element of batches[…].values");
  expect(erased(ids(1000)).data()[1]).toBe(1000);
  expect(() => erased(ids(-1))).toThrow("erased: expected a whole number from 0 for each element");
});
