import { beforeEach, expect, test } from "vitest";
import * as runtime from "../../../runtime/tensor/index.js";
import { configure, tensor } from "../../../runtime/tensor/public.js";
import { heap, NO_ADDRESS } from "../../../runtime/tensor/wasm/heap.js";
import { expectBits, generator } from "./support.js";

const { elementwise, f32, u32, position, get, enterRegion, leaveRegion, sweepRegion, keepBuffers } = runtime;
const { wrapTensor, unwrapTensor } = runtime;

const counting = elementwise((first, at) => f32.add(first, u32.toF32(at)));
const add = elementwise(f32.add);
const make = (length, first = 0) => counting(length, first, position());
const counted = (length, first) => Array.from({ length }, (_, at) => first + at);
const expectFreed = (buffer) => expect(() => get(buffer, 0)).toThrow("read after its memory was freed");
const megabytes = () => heap.words.byteLength / 2 ** 20;

beforeEach(() => void configure({ backend: "wasm", threads: 1, memoryBudget: "auto" }));

test("results that are never freed do not fill the memory", () => {
  const first = make(1 << 18);
  let latest = first;
  for (let step = 0; step < 200; step++) latest = add(1 << 18, latest, 1);
  expect(megabytes()).toBeLessThan(24);
  expect([get(first, 7), get(latest, 7)]).toEqual([7, 207]);
});

test("a loop that is a region works in the same few blocks, and evicts nothing", () => {
  const region = enterRegion();
  const addresses = new Set();
  let state = { $: "Tuple", fst: make(5000), snd: 0 };
  for (let step = 0; step < 5000; step++) {
    state = { $: "Tuple", fst: add(5000, add(5000, state.fst, 2), -1), snd: step };
    addresses.add(state.fst.address);
    sweepRegion(region, step, state);
  }
  expect(addresses.size).toBeLessThan(8);
  expectBits(leaveRegion(region, state).fst.values, counted(5000, 5000));
});

test("under a tiny budget, buffers of changing sizes are evicted, brought back and read unchanged", () => {
  configure({ memoryBudget: 0 });
  const random = generator(1);
  const kept = [];
  for (let step = 0; step < 400; step++) {
    const region = enterRegion();
    const length = 17 + random.below(3000);
    const { buffer, first } = random.pick(kept) ?? { buffer: make(length), first: 0 };
    make(length, -1);
    kept.push(leaveRegion(region, { buffer: add(buffer.length, buffer, 1), first: first + 1 }));
    kept.push({ buffer: make(length, step), first: step });
  }
  expect(kept.filter(({ buffer }) => buffer.address !== NO_ADDRESS).length).toBeLessThan(3);
  for (const { buffer, first } of kept) expectBits(buffer.values, counted(buffer.length, first));
});

test("a region frees what it made and does not return, and nothing else", () => {
  const argument = make(100);
  const outer = enterRegion();
  const local = make(100);
  const inner = enterRegion();
  const [temporary, returned] = [add(100, argument, local), make(100, 5)];
  leaveRegion(inner, { $: "Con", head: [returned], tail: { $: "Nil" } });
  expectFreed(temporary);
  expect(() => add(100, temporary, 1)).toThrow("read after its memory was freed");
  expect([argument, local, returned].map((buffer) => get(buffer, 1))).toEqual([1, 1, 6]);

  leaveRegion(outer, 0);
  expectFreed(local);
  expectFreed(returned);
  expect(get(argument, 1)).toBe(1);
});

test.each([
  ["a memoised constant", (buffer) => void keepBuffers(buffer)],
  ["a closure", (buffer) => () => buffer],
  ["a list too long to walk", (buffer) => counted(1e5, 0).reduce((tail, head) => ({ head, tail }), buffer)],
  ["a tensor", (buffer) => void wrapTensor(buffer)],
])("a region spares a buffer that is held by %s", (_, holder) => {
  const outer = enterRegion();
  const region = enterRegion();
  const buffer = make(100);
  const result = leaveRegion(region, holder(buffer));
  leaveRegion(outer, result);
  make(100, -1);
  expectBits(buffer.values, counted(100, 0));
});

test("disposing frees a block once no other tensor or compiled value can hold it", () => {
  const x = tensor(counted(100, 0));
  const buffer = unwrapTensor(x, undefined, "f", "x");
  const reshaped = wrapTensor(buffer, [10, 10]);
  x.dispose();
  x.dispose();
  expect(() => x.data()).toThrow("this tensor of shape [100] was disposed");
  expectBits(reshaped.data(), counted(100, 0));
  reshaped.dispose();
  expectFreed(buffer);

  const y = tensor(counted(100, 0));
  const captured = keepBuffers(unwrapTensor(y, undefined, "f", "y"));
  y.dispose();
  expectBits(captured.values, counted(100, 0));
});

test.each(["wasm", "scalar"])(
  "on %s, a tensor too large is a RangeError with its size, and work goes on",
  (backend) => {
    configure({ backend });
    const x = make(100);
    const tooLarge = () => add([100_000, 100_000], 1, 2);
    expect(tooLarge).toThrow(RangeError);
    expect(tooLarge).toThrow("no room for a tensor of 10000000000 elements (37.25 GiB)");
    expect(() => runtime.tabulate(2 ** 40, () => 0)).toThrow("1099511627776 elements");
    expectBits(add(100, x, 1).values, counted(100, 1));
  },
);

test("a tensor that wasm memory cannot grow to hold is refused likewise", () => {
  const x = make(100);
  expect(() => make(2 ** 30 - 1)).toThrow("1073741823 elements (4.00 GiB)");
  expectBits(add(100, x, 1).values, counted(100, 1));
});

test("kernels work at addresses past 2 GiB", () => {
  // Pages that are never touched cost nothing.
  const bytes = 2 ** 31 + 2 ** 20;
  const low = [heap.takeOrGrow(bytes), bytes];
  const taken = [low];
  for (let size = 2 ** 24; size >= 64; size /= 2) {
    for (let at = heap.take(size); at !== NO_ADDRESS; at = heap.take(size)) taken.push([at, size]);
  }
  const compute = () => {
    const x = make(40 * 40);
    const product = runtime.contract([40, 40], 40, [1, 0], x, [0, 2], runtime.view([40, 40], [1, 0], x));
    return runtime.reducing(f32.add)(0, [20], 1, 40, runtime.gather(20, [40], make(20), 40, product));
  };
  const high = compute();
  expect(high.address).toBeGreaterThan(2 ** 31);
  for (const block of taken) heap.release(...block);
  configure({ backend: "scalar" });
  expectBits(high.values, compute().values);
});
