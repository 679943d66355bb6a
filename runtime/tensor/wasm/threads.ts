// Workers that claim a kernel's tasks from a counter in shared memory. The caller claims tasks too, so it never waits
// for a worker to start. Kernels reach workers as bytes in that memory, because a blocked worker receives no message.

import { heap, MAIN_SCRATCH, NO_ADDRESS, SCRATCH_BYTES } from "./heap.js";
import type { Kernel } from "./kernel.js";

// Control words. Those that threads fight over are a cache line apart.
const UNCLAIMED = 0;
export const UNFINISHED = 16;
/** Counts launches; idle workers sleep on it. */
const LAUNCHES = 32;
const SLEEPERS = 33;
const THREADS = 34;
const TASKS = 35;
const MODULE_ADDRESS = 36;
const MODULE_LENGTH = 37;
const FAILED = 38;
/** Lets specs tell that workers took part. */
export const TASKS_BY_WORKERS = 48;

/** Polls before sleeping, about 50 µs: kernels come in runs, and waking a sleeper costs the caller a system call. */
const SPINS = 5000;

// The worker is text, so that it survives any bundler and needs no file of its own.
// It reads the launch only after it holds a task, since until then the caller may move on to the next.
const workerSource = (): string => `
function work({ memory, scratch, number }) {
  const control = new Int32Array(memory.buffer, 0, 64);
  const kernels = new Map();
  const hasWork = () => Atomics.load(control, ${UNCLAIMED}) > 0 && number < control[${THREADS}];
  for (;;) {
    const launches = Atomics.load(control, ${LAUNCHES});
    let spins = number < control[${THREADS}] ? ${SPINS} : 0;
    while (spins > 0 && !hasWork()) spins--;
    if (spins === 0) {
      Atomics.add(control, ${SLEEPERS}, 1);
      Atomics.wait(control, ${LAUNCHES}, launches);
      Atomics.sub(control, ${SLEEPERS}, 1);
      continue;
    }
    const left = Atomics.sub(control, ${UNCLAIMED}, 1);
    if (left <= 0) continue;
    try {
      const address = control[${MODULE_ADDRESS}] >>> 0;
      if (!kernels.has(address)) {
        memory.grow(0);
        const bytes = new Uint8Array(memory.buffer, address, control[${MODULE_LENGTH}]).slice();
        kernels.set(address, new WebAssembly.Instance(new WebAssembly.Module(bytes), { host: { memory } }).exports.run);
      }
      kernels.get(address)(control[${TASKS}] - left, scratch);
      Atomics.add(control, ${TASKS_BY_WORKERS}, 1);
    } catch {
      Atomics.store(control, ${FAILED}, 1);
    }
    if (Atomics.sub(control, ${UNFINISHED}, 1) === 1) Atomics.notify(control, ${UNFINISHED});
  }
}
if (typeof process === "object") work(process.getBuiltinModule("node:worker_threads").workerData);
else onmessage = (event) => work(event.data);
`;

let workers = 0;
let hostRefusedWorker = false;
let isUnderWay = false;
/** Tasks that the caller has claimed, and not yet counted as finished. */
let callersTasks = 0;
let moduleAddresses: Map<Kernel, number> | undefined;

const nodeThreads = (): typeof import("node:worker_threads") | undefined =>
  globalThis.process?.getBuiltinModule?.("node:worker_threads");

/** How many threads can share the memory here. */
export function availableThreads(): number {
  const cores = globalThis.process?.getBuiltinModule?.("node:os").availableParallelism();
  return cores ?? (globalThis.crossOriginIsolated ? navigator.hardwareConcurrency : 1);
}

export const canShareMemory = (): boolean => nodeThreads() !== undefined || globalThis.crossOriginIsolated === true;

/** Runs all the tasks; or none, giving false, if no worker can be had. */
export function runOnThreads(kernel: Kernel, tasks: number, threads: number): boolean {
  while (workers < threads - 1 && !hostRefusedWorker) startWorker();
  const address = workers > 0 ? publish(kernel) : NO_ADDRESS;
  if (address === NO_ADDRESS) return false;

  const control = heap.words;
  control[THREADS] = threads;
  control[TASKS] = tasks;
  control[MODULE_ADDRESS] = address;
  control[MODULE_LENGTH] = kernel.bytes.length;
  control[UNFINISHED] = tasks;
  control[FAILED] = 0;
  isUnderWay = true;
  Atomics.store(control, UNCLAIMED, tasks);
  Atomics.add(control, LAUNCHES, 1);
  if (Atomics.load(control, SLEEPERS) > 0) Atomics.notify(control, LAUNCHES);

  for (;;) {
    const left = Atomics.sub(control, UNCLAIMED, 1);
    if (left <= 0) break;
    callersTasks++;
    kernel.run(tasks - left, MAIN_SCRATCH);
  }
  endLaunch();
  if (control[FAILED] !== 0) {
    throw new Error("a worker thread failed to run a tensor kernel; call configure({ threads: 1 }) to do without");
  }
  return true;
}

/**
 * Withdraws the tasks that nobody claimed, and waits for the workers. A stack overflow can cut a launch short, and
 * would cut a `finally` short too, so this is called again before any memory is reused.
 */
export function endLaunch(): void {
  if (!isUnderWay) return;
  const control = heap.words;
  Atomics.sub(control, UNFINISHED, callersTasks + Math.max(0, Atomics.exchange(control, UNCLAIMED, 0)));
  callersTasks = 0;
  // A browser's main thread may not block, so there the caller only polls.
  for (let spins = 0; isUnderWay; spins++) {
    const unfinished = Atomics.load(control, UNFINISHED);
    if (unfinished === 0) isUnderWay = false;
    else if (spins > SPINS && nodeThreads()) Atomics.wait(control, UNFINISHED, unfinished);
  }
}

/** The address of the kernel's bytes, which also names it. */
function publish(kernel: Kernel): number {
  moduleAddresses ??= new Map();
  const known = moduleAddresses.get(kernel);
  if (known !== undefined) return known;
  const address = heap.takeOrGrow(kernel.bytes.length);
  if (address !== NO_ADDRESS) {
    new Uint8Array(heap.words.buffer, address, kernel.bytes.length).set(kernel.bytes);
    moduleAddresses.set(kernel, address);
  }
  return address;
}

// A worker that fails to start later claims nothing, so its error needs no answer.
function startWorker(): void {
  const scratch = heap.takeOrGrow(SCRATCH_BYTES);
  hostRefusedWorker = scratch === NO_ADDRESS;
  if (hostRefusedWorker) return;
  const setup = { memory: heap.memory, scratch, number: workers + 1 };
  const node = nodeThreads();
  try {
    if (node) {
      const url = new URL(`data:text/javascript,${encodeURIComponent(workerSource())}`);
      new node.Worker(url, { workerData: setup, execArgv: [], env: {} }).on("error", () => {}).unref();
    } else {
      new Worker(URL.createObjectURL(new Blob([workerSource()], { type: "text/javascript" }))).postMessage(setup);
    }
    workers++;
  } catch {
    hostRefusedWorker = true;
  }
}
