// The choices that a user may override. None of them changes a result's bits.

import { openHeap } from "./wasm/heap.js";
import { availableThreads, canShareMemory } from "./wasm/threads.js";

export interface Settings {
  /** `"wasm"` for SIMD kernels, where the host allows them; `"scalar"` for TypeScript loops. */
  readonly backend: "wasm" | "scalar";
  /** The most threads that one kernel uses, the caller's included. */
  readonly threads: number;
  /** A tensor leaves wasm memory once this many bytes of others are made after its last use. */
  readonly memoryBudget: number | "auto";
}

const NAMES = ["backend", "threads", "memoryBudget"];
const DEFAULT_THREADS = 8;
const MOST_THREADS = 64;

let current: Settings | undefined;

export function settings(): Settings {
  return current ?? configure();
}

/** Changes the given settings, and returns those now in force: a host may allow less than was asked for. */
export function configure(changes: Partial<Settings> = {}): Settings {
  const stray = Object.keys(changes).find((name) => !NAMES.includes(name));
  if (stray !== undefined) throw new RangeError(`there is no setting ${stray}; there are ${NAMES.join(", ")}`);
  const backend = changes.backend ?? current?.backend ?? environment("BENDTS_BACKEND") ?? "wasm";
  const threads = changes.threads ?? current?.threads ?? environment("BENDTS_THREADS") ?? defaultThreads();
  const memoryBudget = changes.memoryBudget ?? current?.memoryBudget ?? environment("BENDTS_MEMORY_BUDGET") ?? "auto";
  if (backend !== "wasm" && backend !== "scalar") {
    throw invalid("backend (BENDTS_BACKEND)", '"wasm" or "scalar"', backend);
  }
  if (!isWhole(threads) || threads < 1) throw invalid("threads (BENDTS_THREADS)", "a whole number from 1", threads);
  if (memoryBudget !== "auto" && !isWhole(memoryBudget)) {
    throw invalid("memoryBudget (BENDTS_MEMORY_BUDGET)", 'a number of bytes or "auto"', memoryBudget);
  }
  current = Object.freeze({
    backend: backend === "wasm" && openHeap() ? "wasm" : "scalar",
    threads: canShareMemory() ? Math.min(threads, MOST_THREADS) : 1,
    memoryBudget,
  });
  return current;
}

const defaultThreads = (): number => Math.min(availableThreads(), DEFAULT_THREADS);
const isWhole = (value: unknown): value is number => Number.isSafeInteger(value) && Number(value) >= 0;

function environment(name: string): string | number | undefined {
  const text = globalThis.process?.env?.[name] || undefined;
  return text !== undefined && /^\d+$/.test(text) ? Number(text) : text;
}

function invalid(name: string, expected: string, found: unknown): RangeError {
  return new RangeError(`the setting ${name} must be ${expected}, but it is ${JSON.stringify(found)}`);
}
