// Times whole Node processes, from start to exit.

import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const beside = (name) => fileURLToPath(new URL(name, import.meta.url));

export const checking = (file) => [beside("../../../bin/bendts.js"), "check", file];

/** Milliseconds. A run with another status measures nothing, so it throws. */
export function timeNode(args, expectedStatus = 0) {
  const start = performance.now();
  const { status } = spawnSync(process.execPath, args, { stdio: "ignore", timeout: 120_000 });
  if (status !== expectedStatus) throw new Error(`${args.join(" ")} exited with ${status}, not ${expectedStatus}`);
  return performance.now() - start;
}

/** The best time of each command. They take turns, so that noise falls on all alike. */
export function bestTimes(commands, rounds) {
  const best = commands.map(() => Number.POSITIVE_INFINITY);
  for (let round = 0; round < rounds; round++) {
    for (const [index, args] of commands.entries()) best[index] = Math.min(best[index], timeNode(args));
  }
  return best;
}

export function peakMegabytes(args) {
  const { stderr } = spawnSync(process.execPath, ["--require", beside("report-memory.cjs"), ...args], {
    encoding: "utf8",
  });
  return Number(stderr.trim().split("\n").at(-1)) / 1024;
}

export function printTable(rows) {
  for (const [name, ...cells] of rows) console.log(name.padEnd(40) + cells.map((cell) => cell.padStart(22)).join(""));
  console.log();
}
