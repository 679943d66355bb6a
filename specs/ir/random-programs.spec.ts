// `BENDTS_SEEDS=FROM:TO` tries other programs than these.

import { test } from "vitest";
import { randomProgram } from "./random-programs.js";
import { expectKernelAgrees } from "./support.js";

const [from, to] = (process.env.BENDTS_SEEDS ?? "1:25").split(":").map(Number);
const seeds = Array.from({ length: to - from + 1 }, (_, index) => from + index);

test.each(seeds)("random program %i gives the kernel's normal form", async (seed) => {
  const { source, type } = randomProgram(seed);
  await expectKernelAgrees(source, type);
});
