// `node memory.mjs TypeScript|Bend`: 10,000 steps that each make 4 MB, with no `dispose`, in one synchronous loop in
// that language. Prints the most megabytes resident after a thousand steps, and after them all.

import { configure, emitted, tensor } from "./contenders/bendts.mjs";

const LENGTH = 1 << 20;
const peak = () => process.resourceUsage().maxRSS / 1024;

function expectSteps(x, steps) {
  if (x.data()[LENGTH - 1] !== steps) throw new Error(`the loop did not take ${steps} steps`);
}

configure({ threads: 1 });
const zeros = tensor(new Float32Array(LENGTH));
let early;
if (process.argv[2] === "Bend") {
  // Nothing can look into the loop while it runs, so its first thousand steps are also run alone.
  expectSteps(emitted.churn(1000, LENGTH, zeros, zeros), 1000);
  early = peak();
  expectSteps(emitted.churn(10_000, LENGTH, zeros, zeros), 10_000);
} else {
  const ones = tensor(new Float32Array(LENGTH).fill(1));
  let x = zeros;
  for (let step = 1; step <= 10_000; step++) {
    x = emitted.add(LENGTH, x, ones);
    if (step === 1000) early = peak();
  }
  expectSteps(x, 10_000);
}
console.log(JSON.stringify({ early, late: peak() }));
