import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { TASKS_BY_WORKERS } from "../../runtime/tensor/wasm/threads.js";
import { openPage } from "../support/browser.js";
import { bendts } from "../support/command.js";
import { folderWith } from "../support/folder.js";

const MODEL = `import Base
import bendts-tensor@1.0.0.0/tensor.bend as T
import bendts-tensor@1.0.0.0/elementwise.bend as E
import bendts-tensor@1.0.0.0/nn.bend as NN

def model(+n: Nat, +x: T.Tensor<[n, n]>) -> T.Tensor<[n, n]>:
  NN.softmax([n], 1n, n, E.gelu([n, n], T.matmul(n, n, n, x, T.transpose(n, n, E.tanh([n, n], x)))))
`;

// The first row has an infinity, and so makes NaNs.
const DRIVER = `
import { configure, tensor } from "bendts/runtime";
import { model } from "./out/model.js";

globalThis.compute = (settings) => {
  const { backend, threads } = configure(settings);
  const data = new Float32Array(251 * 251).map((_, at) => (at === 5 ? Infinity : ((at * 7919) % 2003) / 4000 - 0.25));
  const result = model(251, tensor(data, [251, 251])).data();
  const words = new Uint32Array(result.buffer);
  const hash = words.reduce((sum, word, at) => Math.imul(sum, 31) + (Number.isNaN(result[at]) ? 1 : word), 0);
  return { backend, threads, hash, positive: result.filter((share) => share > 0).length };
};
if (globalThis.process) console.log(JSON.stringify(compute({})));
`;

// Sees the runtime's memory, whose control words count the tasks that workers ran.
const SPY = `
const { Memory } = WebAssembly;
WebAssembly.Memory = function (limits) { return (globalThis.memory = new Memory(limits)); };
`;

async function site() {
  const folder = folderWith({
    "model.bend": MODEL,
    "main.js": DRIVER,
    "package.json": '{ "type": "module" }',
    "spy.js": SPY,
    "index.html": '<script src="spy.js"></script><script type="module" src="bundle.js"></script>',
  });
  expect(bendts(folder, "build", "model.bend", "-o", "out", "--js").status).toBe(0);
  const outfile = join(folder, "bundle.js");
  const alias = { "bendts/runtime": join(import.meta.dirname, "../../dist/runtime") };
  await build({ entryPoints: [join(folder, "main.js")], bundle: true, minify: true, format: "esm", alias, outfile });
  const { hash, positive } = JSON.parse(execFileSync(process.execPath, [outfile], { encoding: "utf8" }));
  expect(positive).toBe(250 * 251);
  return { folder, inNode: { hash, positive } };
}

const ISOLATED = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

test.each([
  ["a plain page", {}, { backend: "wasm", threads: 1 }],
  ["a page whose policy forbids wasm", { "Content-Security-Policy": "default-src 'self'" }, { backend: "scalar" }],
  [
    "an isolated page whose policy forbids workers",
    { ...ISOLATED, "Content-Security-Policy": "script-src 'self' 'wasm-unsafe-eval'; worker-src 'none'" },
    { backend: "wasm" },
  ],
])("%s gives the bits that Node gives", async (_, headers, settings) => {
  const { folder, inNode } = await site();
  const page = await openPage(folder, headers);
  expect(await page.evaluate("compute({ threads: 2 })")).toMatchObject({ ...inNode, ...settings });
});

test("an isolated page gives them with the help of a worker", async () => {
  const { folder, inNode } = await site();
  const page = await openPage(folder, ISOLATED);
  const computeAndCount = async () => {
    expect(await page.evaluate("compute({ threads: 2 })")).toEqual({ ...inNode, backend: "wasm", threads: 2 });
    return page.evaluate(`Atomics.load(new Int32Array(memory.buffer), ${TASKS_BY_WORKERS})`);
  };
  await expect.poll(computeAndCount, { timeout: 60_000 }).toBeGreaterThan(0);
});
