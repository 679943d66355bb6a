// `npm run bench:checker [-- --rounds N] [SECTION...]`. docs/performance.md states the method.

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { measureEditor } from "./editor.mjs";
import { beside, bestTimes, checking, peakMegabytes, printTable, timeNode } from "./measure.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: "string", default: "7" } },
});
const rounds = Number(values.rounds);
const GENERATED = ["defs", "generics", "proofs", "compute", "trees", "shared"];

const folder = mkdtempSync(join(tmpdir(), "checker-loads-"));
const load = (scale, name) => join(folder, `scale-${scale}`, `${name}.bend`);
const generate = (scale) => timeNode([beside("generate-loads.mjs"), join(folder, `scale-${scale}`), `${scale}`]);

function program(name, text) {
  writeFileSync(join(folder, `${name}.bend`), `import Base\n\n${text}\n`);
  return join(folder, `${name}.bend`);
}

const hello = program("hello", "def main() -> Nat:\n  Nat.add(1n, 2n)");

const target = (what, found, limit, digits = 2) => ({
  met: found <= limit,
  line: `${what}: ${found.toFixed(digits)} (target: at most ${limit})`,
});

/** The reference does not run here, so its recorded times are in units of calibrate.mjs, which does. */
function reference() {
  const { units } = JSON.parse(readFileSync(beside("reference-times.json"), "utf8"));
  const written = { hello, "tensor-sketch": beside("fixtures/tensor-sketch/examples.bend") };
  const names = Object.keys(units);
  const commands = names.map((name) => checking(written[name] ?? load(1, name)));
  const [unit, bare, ...times] = bestTimes([[beside("calibrate.mjs")], ["-e", "0"], ...commands], rounds);
  // Each twin has one fault near its end, which a checker that skipped work would miss.
  for (const name of GENERATED) timeNode(checking(load(1, `${name}.bad`)), 1);

  const ratios = names.map((name, index) => times[index] / (units[name] * unit));
  printTable([
    ["load", "bendts ms", "reference ms, scaled", "ratio"],
    ["(node -e 0)", bare.toFixed(0)],
    ...names.map((name, at) => [name, times[at].toFixed(0), (units[name] * unit).toFixed(0), ratios[at].toFixed(2)]),
  ]);
  const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
  return [
    target("time against the reference, geometric mean", mean, 0.75),
    target("time against the reference, worst load", Math.max(...ratios), 1.25),
  ];
}

function scale() {
  generate(10);
  const rows = GENERATED.map((name) => {
    const [small, large] = bestTimes([checking(load(1, name)), checking(load(10, name))], Math.ceil(rounds / 3));
    return { name, small, large, growth: large / small, peak: peakMegabytes(checking(load(10, name))) };
  });
  printTable([
    ["load", "scale 1 ms", "scale 10 ms", "growth", "peak MB"],
    ...rows.map(({ name, small, large, growth, peak }) => [
      name,
      ...[small.toFixed(0), large.toFixed(0), growth.toFixed(1), peak.toFixed(0)],
    ]),
  ]);
  return [
    target("growth in time at scale 10", Math.max(...rows.map(({ growth }) => growth)), 12, 1),
    target("peak memory at scale 10, MB", Math.max(...rows.map(({ peak }) => peak)), 2048, 0),
  ];
}

function literals() {
  const claims = ["U32.to_nat(1048576) == 1048576n", "Nat.mul(256n, 4096n) == 1048576n"];
  const files = claims.map((claim, index) => program(`literal-${index}`, `def claim() -> {${claim} : Nat}:\n  {==}`));
  const [baseline, ...times] = bestTimes([hello, ...files].map(checking), rounds);
  const added = times.map((time) => time - baseline);
  printTable([["proof by {==}", "ms added to hello"], ...claims.map((claim, at) => [claim, added[at].toFixed(0)])]);
  return [target("time added by a large literal, ms", Math.max(...added), 100, 0)];
}

async function editor() {
  const { cold, edit, firstEdits, heaps } = await measureEditor(folder, rounds);
  printTable([
    ["5,000 lines and the tensor laws", "median ms", "heap MB"],
    ["cold check", cold.toFixed(0)],
    ["an edit, of the first 10", firstEdits.toFixed(1)],
    ["an edit, of 2,000", edit.toFixed(1)],
    ["after 200 edits", "", heaps[0].toFixed(1)],
    ["after 2,000 edits", "", heaps[1].toFixed(1)],
  ]);
  return [
    target("an edit's diagnostics against a cold check", edit / cold, 0.2),
    target("growth in the server's memory from 200 to 2,000 edits", heaps[1] / heaps[0], 1.1),
  ];
}

/** One file holds every definition, and the first of them is used by all the others. */
function site() {
  const step = (index) => `# Step ${index}.\ndef f${index + 1}(x: Nat) -> Nat:\n  Nat.add(f0(x), f${index}(1n))`;
  const [small, large] = [5000, 50_000].map((count) => {
    const steps = Array.from({ length: count - 1 }, (_, index) => step(index));
    return program(`chain-${count}`, ["def f0(x: Nat) -> Nat:\n  x", ...steps].join("\n\n"));
  });
  const out = join(folder, "site");
  const timeDoc = (file) => {
    rmSync(out, { recursive: true, force: true });
    return timeNode([beside("../../../bin/bendts.js"), "doc", file, "-o", out]);
  };
  const times = Array.from({ length: Math.ceil(rounds / 3) }, () => {
    return [timeNode(checking(small)), timeDoc(small), timeDoc(large)];
  });
  const [checked, built, builtLarge] = [0, 1, 2].map((at) => Math.min(...times.map((round) => round[at])));
  printTable([
    ["definitions", "check ms", "doc ms"],
    ["5,000", checked.toFixed(0), built.toFixed(0)],
    ["50,000", "", builtLarge.toFixed(0)],
  ]);
  return [
    target("a site's time against a check's", built / checked, 10, 1),
    target("growth in a site's time at scale 10", builtLarge / built, 12, 1),
  ];
}

/** Each prints its table, and gives its targets. */
const SECTIONS = { reference, scale, literals, editor, site };

try {
  generate(1);
  const targets = [];
  for (const name of positionals.length > 0 ? positionals : Object.keys(SECTIONS))
    targets.push(...(await SECTIONS[name]()));
  for (const { met, line } of targets) console.log(`${met ? "PASS" : "FAIL"} ${line}`);
  process.exitCode = targets.every(({ met }) => met) ? 0 : 1;
} finally {
  rmSync(folder, { recursive: true, force: true });
}
