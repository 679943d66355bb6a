// `node measure.mjs COMPILED TWIN` prints the best time of each, in milliseconds. Each pair gets a process of its own.

import { pathToFileURL } from "node:url";

const ROUNDS = 7;
const [compiled, twin] = await Promise.all(process.argv.slice(2).map((file) => import(pathToFileURL(file))));

function time(program, size, expected) {
  const start = performance.now();
  const checksum = program.run(size);
  if (checksum !== expected) throw new Error(`at size ${size} the checksum is ${checksum}, and the twin's ${expected}`);
  return performance.now() - start;
}

time(compiled, twin.smallSize, twin.run(twin.smallSize));
const expected = twin.run(twin.size);
time(compiled, twin.size, expected);
const rounds = Array.from({ length: ROUNDS }, () => [compiled, twin].map((one) => time(one, twin.size, expected)));
console.log(JSON.stringify([0, 1].map((side) => Math.min(...rounds.map((round) => round[side])))));
