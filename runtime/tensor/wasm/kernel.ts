// A compiled kernel: a wasm function `run(task, scratch)` that reads its arguments from memory and computes one part
// of the output. No two tasks write one element, so the bits cannot depend on which thread runs which.

import { encodeModule, type WasmFunction } from "./encoder.js";
import { ARGUMENTS, heap, MAIN_SCRATCH } from "./heap.js";
import { type Code, loadWord } from "./instructions.js";
import { runOnThreads } from "./threads.js";

export interface Kernel {
  readonly bytes: Uint8Array;
  readonly run: (task: number, scratch: number) => void;
}

export function compileKernel(functions: readonly WasmFunction[]): Kernel {
  const bytes = encodeModule(functions);
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes), { host: { memory: heap.memory } });
  return { bytes, run: exports.run as Kernel["run"] };
}

/** Sets one of the words that the next `launch` passes. */
export function setArgument(index: number, word: number): void {
  heap.words[ARGUMENTS / 4 + index] = word;
}

export function setArguments(words: readonly number[]): void {
  for (let index = 0; index < words.length; index++) setArgument(index, words[index]);
}

/** Reads one of those words. */
export const argument = (index: number): Code => loadWord(0, ARGUMENTS + 4 * index);

/** Runs every task and returns when all are done. */
export function launch(kernel: Kernel, tasks: number, threads: number): void {
  if (threads > 1 && tasks > 1 && runOnThreads(kernel, tasks, threads)) return;
  for (let task = 0; task < tasks; task++) kernel.run(task, MAIN_SCRATCH);
}
