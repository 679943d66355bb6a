// `npm run bench:codegen [-- NAME...]`: compiled programs against their hand-written twins, then the compiler's own
// speed. docs/performance.md states the method.

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { bestTimes, printTable, timeNode } from "../checker/measure.mjs";

const beside = (name) => fileURLToPath(new URL(name, import.meta.url));
const BENDTS = beside("../../../bin/bendts.js");
const ROUNDS = 7;

// Inside the project, the output's imports of `bendts` resolve to the project itself.
mkdirSync(beside("../../../dist"), { recursive: true });
const folder = mkdtempSync(beside("../../../dist/codegen-"));

const target = (what, found, limit) => ({
  met: found <= limit,
  line: `${what}: ${found.toFixed(2)} (target: at most ${limit})`,
});

function timePair(name) {
  const [out, bundle] = [join(folder, name), join(folder, `${name}.mjs`)];
  timeNode([BENDTS, "build", beside(`programs/${name}.bend`), "-o", out]);
  buildSync({ entryPoints: [join(out, `${name}.ts`)], outfile: bundle, bundle: true, platform: "node", format: "esm" });
  return JSON.parse(
    execFileSync(process.execPath, [beside("measure.mjs"), bundle, beside(`programs/${name}.twin.mjs`)]),
  );
}

function twins(names) {
  const times = names.map(timePair);
  const ratios = times.map(([compiled, twin]) => compiled / twin);
  printTable([
    ["program", "compiled ms", "twin ms", "ratio"],
    ...names.map((name, at) => [name, ...times[at].map((time) => time.toFixed(1)), ratios[at].toFixed(2)]),
  ]);
  const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
  return [
    target("time against the twins, geometric mean", mean, 1.25),
    target("time against a twin, at worst", Math.max(...ratios), 2),
  ];
}

/** A program of `count` recursive defs, each of which calls the last. With one, it has ten lines. */
function program(count) {
  const def = (index) => `def sum${index}(xs: List<U32>) -> U32:
  match xs:
    case []:
      ${index === 0 ? "0" : `sum${index - 1}([${index}])`}
    case x <> rest:
      (x - sum${index}(rest) : U32)
`;
  const file = join(folder, `defs-${count}.bend`);
  const defs = Array.from({ length: count }, (_, index) => def(index));
  writeFileSync(
    file,
    `import Base\n\n${defs.join("")}def main() -> IO(Unit):\n  IO.print(U32.show(sum0([3, 2, 1])))\n`,
  );
  return file;
}

function compiler() {
  const build = (count) => ["build", program(count), "-o", join(folder, `out-${count}`)];
  const commands = {
    "check, ten lines": ["check", program(1)],
    "run, ten lines": ["run", program(1)],
    "build, 300 defs": build(300),
    "build, 3,000 defs": build(3000),
  };
  const times = bestTimes(
    Object.values(commands).map((args) => [BENDTS, ...args]),
    ROUNDS,
  );
  printTable([["command", "ms"], ...Object.keys(commands).map((name, at) => [name, times[at].toFixed(0)])]);
  const [check, run, small, large] = times;
  return [target("run against check", run / check, 1.5), target("building ten times the source", large / small, 12)];
}

try {
  const chosen = process.argv.slice(2);
  const all = readdirSync(beside("programs"))
    .filter((file) => file.endsWith(".bend"))
    .map((file) => basename(file, ".bend"));
  const targets = chosen.length > 0 ? twins(chosen) : [...twins(all), ...compiler()];
  for (const { met, line } of targets) console.log(`${met ? "PASS" : "FAIL"} ${line}`);
  process.exitCode = targets.every(({ met }) => met) ? 0 : 1;
} finally {
  rmSync(folder, { recursive: true, force: true });
}
