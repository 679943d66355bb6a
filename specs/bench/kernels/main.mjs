// `npm run bench:kernels [-- --rounds N] [--quick] [--data FOLDER] [PATTERN]`. docs/performance.md states the method.
// A pattern picks rows by name, with "threads", "loops" and "memory" among them. `--quick` leaves out the slow parts.

import { execFileSync, execSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { chart } from "./chart.mjs";
import { epochTask } from "./epoch.mjs";
import { peakLoop } from "./peak.mjs";
import { ROWS, randomInput } from "./rows.mjs";
import { bestTimes } from "./timing.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: "string" },
    quick: { type: "boolean", default: false },
    data: { type: "string", default: "/usr/share/datasets/fashion-mnist" },
  },
});
const rounds = Number(values.rounds ?? (values.quick ? 6 : 20));
const isPicked = (name) => new RegExp(positionals[0] ?? "").test(name);
const isWhole = positionals.length === 0 && !values.quick;

const here = import.meta.dirname;
const root = join(here, "../../..");
const node = (...args) => execFileSync(process.execPath, args, { cwd: root, stdio: ["ignore", "pipe", "inherit"] });

if (!existsSync(join(here, "../node_modules/onnxruntime-web"))) {
  execSync("npm ci --ignore-scripts --no-audit --no-fund", { cwd: join(here, ".."), stdio: "inherit" });
}
node("bin/bendts.js", "build", join(here, "operations.bend"), "-o", "out/bench-kernels", "--js");

const contenders = [];
for (const name of ["bendts", "tfjs", "jax", "onnx"]) contenders.push(await import(`./contenders/${name}.mjs`));
const [bendts, ...peers] = contenders;
bendts.configure({ backend: "wasm", threads: 1 });

const results = [];
const targets = [];
const remarks = [];
/** In GFLOP/s. */
const rates = new Map();
let peakRate = 0;
const figure = (value) => (value >= 1000 ? value.toFixed(0) : value.toPrecision(3));
const printRow = ([name, ...cells]) => console.log(name.padEnd(26) + cells.map((cell) => cell.padStart(17)).join(""));
const inputsOf = (row) => row.shapes.map((shape, seed) => randomInput(shape, seed));
const rowNamed = (wanted) => ROWS.find(({ name }) => name === wanted);

function target(what, found, bound, limit) {
  const met = { "at most": found <= limit, "at least": found >= limit, under: found < limit }[bound];
  targets.push({ met, line: `${what}: ${figure(found)} (target: ${bound} ${limit})` });
}

/** Peers add in other orders and have other `exp`s, so they agree with us only so far. */
function expectClose(what, found, expected, tolerance) {
  const scale = expected.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const differs = expected.findIndex((value, at) => !(Math.abs(value - found[at]) <= tolerance * scale));
  if (found.length !== expected.length || differs >= 0) {
    throw new Error(`${what} differs from bendts at element ${differs}: ${found[differs]}, not ${expected[differs]}`);
  }
}

/** `times` has one entry for each contender; one that does not take part has infinity. */
function record(name, times) {
  const [ours, ...theirs] = times;
  const fastest = Math.min(...theirs);
  const ratio = ours / fastest;
  results.push({ name, ratio, peer: peers[theirs.indexOf(fastest)].name });
  printRow([name, ...times.map((time) => (time < Infinity ? figure(time) : "")), ratio.toFixed(2)]);
  return ratio;
}

async function measureRow(row, peak) {
  const inputs = inputsOf(row);
  const entries = [];
  for (const contender of contenders) {
    for (const spelling of await contender.prepare(row, inputs)) entries.push({ contender, ...spelling });
  }
  const expected = entries[0].read();
  for (const { contender, read } of entries)
    expectClose(`${contender.name}'s ${row.name}`, await read(), expected, 1e-3);

  const runs = entries.map(({ run }) => run);
  // The peak is the best that any row's rounds see, so that one noisy stretch cannot lower the bar.
  const times = await bestTimes([...runs, peak.run], rounds);
  peakRate = Math.max(peakRate, peak.flops / times.at(-1) / 1e6);
  const bestOf = (wanted) => Math.min(...times.filter((_, index) => entries[index]?.contender === wanted));
  const ratio = record(row.name, contenders.map(bestOf));
  if (row.name === "add 16") target("add 16, over the fastest peer", ratio, "at most", 0.25);
  if (["matmul 256", "matmul 1024"].includes(row.name)) {
    target(`${row.name}, over the fastest peer`, ratio, "under", 1);
    rates.set(row.name, row.flops / times[0] / 1e6);
  }
}

async function measureEpoch() {
  const { name, batches, weights } = epochTask(values.data);
  const trainers = contenders.filter(({ train }) => train);
  const start = batches.slice(0, 20);
  const expected = bendts.train(start, weights);
  for (const { name, train } of trainers) expectClose(`${name}'s weights`, await train(start, weights), expected, 1e-3);
  const times = await bestTimes(
    trainers.map((trainer) => () => trainer.train(batches, weights)),
    rounds,
  );
  const timeOf = (contender) => times[trainers.indexOf(contender)] ?? Infinity;
  target(`${name}, over the fastest peer`, record(name, contenders.map(timeOf)), "at most", 0.65);
}

/** How many times as fast a row is under the second of two settings, which must give the same bits. */
async function speedUp(rowName, ...settings) {
  const [{ run, read }] = bendts.prepare(rowNamed(rowName), inputsOf(rowNamed(rowName)));
  const under = (action) => (setting) => () => bendts.configure(setting) && action();
  const [first, second] = settings.map(under(read));
  expectClose(JSON.stringify(settings), first(), second(), 0);
  const [slow, fast] = await bestTimes(settings.map(under(run)), rounds);
  bendts.configure({ backend: "wasm", threads: 1 });
  return slow / fast;
}

function measureMemory(language) {
  const { early, late } = JSON.parse(node(join(here, "memory.mjs"), language));
  target(`10,000 steps of 4 MB in ${language}, most MB resident`, late, "under", 512);
  target(`the same over the most in the first thousand, ${figure(early)} MB`, late / early, "at most", 1.25);
}

printRow(["milliseconds", ...contenders.map(({ name }) => name), "bendts / fastest"]);
const peak = peakLoop();
for (const row of ROWS.filter(({ name }) => isPicked(name))) await measureRow(row, peak);
for (const [name, rate] of rates) {
  target(`${name}, ${figure(rate)} GFLOP/s over a peak of ${figure(peakRate)}`, rate / peakRate, "at least", 0.8);
}
if (!values.quick && isPicked("MLP epoch")) await measureEpoch();
if (isPicked("loops")) {
  const gain = await speedUp("matmul 256", { backend: "scalar" }, { backend: "wasm" });
  target("matmul 256, times as fast as the TypeScript loops", gain, "at least", 10);
}
if (!values.quick && isPicked("threads")) {
  const gain = await speedUp("matmul 1024", { threads: 1 }, { threads: 2 });
  remarks.push(`matmul 1024, times as fast on two threads: ${figure(gain)} (aim, on two idle cores: 1.6)`);
}
if (!values.quick && isPicked("memory")) for (const language of ["TypeScript", "Bend"]) measureMemory(language);

if (results.length > 0) {
  const ratios = results.map(({ ratio }) => ratio);
  const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
  target("time over the fastest peer, worst row", Math.max(...ratios), "at most", 1.75);
  target("time over the fastest peer, geometric mean", mean, "at most", 0.75);
}
if (isWhole)
  writeFileSync(join(root, "docs/kernels.svg"), chart(results, `${cpus()[0].model}, Node ${process.version}.`));
console.log();
for (const remark of remarks) console.log(`NOTE ${remark}`);
for (const { met, line } of targets) console.log(`${met ? "PASS" : "FAIL"} ${line}`);
process.exitCode = targets.every(({ met }) => met) ? 0 : 1;
