import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import * as runtime from "../../../runtime/tensor/index.js";
import { configure } from "../../../runtime/tensor/public.js";
import { heap } from "../../../runtime/tensor/wasm/heap.js";
import { TASKS_BY_WORKERS, UNFINISHED } from "../../../runtime/tensor/wasm/threads.js";
import { folderWith } from "../../support/folder.js";
import { bufferOf, expectBits, generator } from "./support.js";

const { f32, elementwise, along, consume, contract, view, position, u32 } = runtime;
const random = generator(7);
const floats = (length) => bufferOf(random.list(length, () => random.float(0.0002)));
const [a, b] = [floats(1 << 20), floats(1 << 20)];
const ids = bufferOf(random.list(3000, () => random.below(1100)));
const chain = elementwise((x, y, at) => f32.add(f32.div(x, y), u32.toF32(at)));
const span = (length, before, count, stride, taps) => ({ length, before, start: 0, count, stride, taps });

const tasksRunByWorkers = () => Atomics.load(heap.words, TASKS_BY_WORKERS);

const LARGE = {
  "a chain written in place": () => chain(999_983, consume(view([999_983], [0], a)), b, position()),
  "a broadcast with odd rows": () => chain([7, 301, 203], a, along([2, 0], b), position([1])),
  "a transpose": () => view([3, 501, 403], [0, 2, 1], a),
  "a product": () => contract([131, 270], 263, [1, 0], a, [2, 0], b),
  "a batch of products": () => contract([9, 50, 61], 90, [1, 0, 2], a, [1, 0, 3], b),
  "a matrix times a vector": () => contract([1021], 1003, [1, 0], a, [0], b),
  "column sums": () => runtime.reducing(f32.add)(0, [1021], 0, 1003, a),
  "row sums": () => runtime.reducing(f32.add)(0, [1021], 1, 1003, a),
  "a gather": () => runtime.gather(3000, [255], ids, 1024, a),
  windows: () => runtime.windows([span(700, 1, 700, 1, 2), span(1400, 1, 700, 2, 1)], -1, a),
  "added windows": () => runtime.windowsAdd([span(700, 1, 700, 1, 2), span(700, 0, 700, 1, 1)], a),
};

test.each(Object.entries(LARGE))("%s has the same bits in loops, on one thread and on three", (_, compute) => {
  configure({ backend: "scalar" });
  const expected = compute().values;
  configure({ backend: "wasm", threads: 1 });
  expectBits(compute().values, expected);

  // The caller never waits for a worker to start or wake, so repeat until one has taken part.
  configure({ threads: 3 });
  const deadline = Date.now() + 60_000;
  for (let helped = false; !helped; ) {
    expect(Date.now(), "no worker took a task").toBeLessThan(deadline);
    const region = runtime.enterRegion();
    const before = tasksRunByWorkers();
    const found = compute();
    helped = tasksRunByWorkers() > before;
    if (helped) expectBits(found.values, expected);
    runtime.leaveRegion(region, 0);
  }
});

test("kernels that overflow the stack at any point leave the workers fit for the next", () => {
  configure({ backend: "wasm", threads: 3 });
  const sum = elementwise((at, shift) => f32.add(u32.toF32(at), shift));
  let tasksLeftBehind = 0;
  const isRight = (shift) => {
    const region = runtime.enterRegion();
    // A kernel too small for the workers may reuse memory too, so none of them may still be writing.
    sum(32, position(), shift);
    tasksLeftBehind += Math.abs(heap.words[UNFINISHED]);
    const { values } = sum(1 << 20, position(), shift);
    let right = true;
    for (let at = 0; at < values.length; at += 4099) right &&= values[at] === at + shift;
    return runtime.leaveRegion(region, right);
  };
  for (const before = tasksRunByWorkers(); tasksRunByWorkers() === before; ) isRight(0);

  // Calls the kernel with ever more stack, from none, until it succeeds.
  let overflows = 0;
  const dive = () => {
    try {
      return dive();
    } catch {
      return isRight(++overflows);
    }
  };
  for (let round = 0; round < 30; round++) expect(dive()).toBe(true);
  expect(overflows).toBeGreaterThan(30);
  expect(tasksLeftBehind).toBe(0);
});

const PROGRAM = `
import { contract, tabulate } from "./tensor/index.js";
import { configure } from "./tensor/public.js";
import { heap } from "./tensor/wasm/heap.js";
const x = tabulate(1 << 16, (at) => Math.fround(Math.sin(at)));
const square = () => contract([256, 256], 256, [1, 0], x, [0, 2], x).values[777];
while (process.argv[2] === "wait" && (square(), Atomics.load(heap.words, ${TASKS_BY_WORKERS}) === 0));
console.log(configure({}).backend, square());
`;

test("a minified bundle uses threads and still exits, and gives the same bits without threads or wasm", () => {
  const bundle = join(folderWith({}), "bundle.mjs");
  const stdin = { contents: PROGRAM, resolveDir: join(import.meta.dirname, "../../../runtime") };
  buildSync({ stdin, bundle: true, minify: true, format: "esm", platform: "browser", outfile: bundle });
  const run = (flags, env, ...args) =>
    execFileSync(process.execPath, [...flags, bundle, ...args], { env, stdio: "pipe", timeout: 60_000 }).toString();

  const [backend, element] = run([], { BENDTS_THREADS: "2" }, "wait").split(" ");
  expect(backend).toBe("wasm");
  const permission = process.allowedNodeEnvironmentFlags.has("--permission") ? "permission" : "experimental-permission";
  expect(run([`--${permission}`, "--allow-fs-read=*"], { BENDTS_THREADS: "2" })).toBe(`wasm ${element}`);
  expect(run([], { BENDTS_BACKEND: "scalar" })).toBe(`scalar ${element}`);
  expect(run(["--import", "data:text/javascript,delete globalThis.WebAssembly"], {})).toBe(`scalar ${element}`);
  expect(() => run([], { BENDTS_THREADS: "many" })).toThrow("(BENDTS_THREADS) must be a whole number from 1");
});

test("a bundle that calls nothing keeps nothing of the tensor runtime", () => {
  const contents = `import * as all from "./tensor/index.js"; import { tensor } from "./tensor/public.js";
    const unused = /* @__PURE__ */ all.elementwise((x) => all.f32.neg(x));`;
  const stdin = { contents, resolveDir: join(import.meta.dirname, "../../../runtime") };
  const { outputFiles } = buildSync({ stdin, bundle: true, minify: true, format: "esm", write: false });
  expect(outputFiles[0].text).toBe("");
});

test("a misspelt setting is refused", () => {
  expect(() => configure({ thread: 1 })).toThrow("there is no setting thread; there are backend, threads");
});
