// V8's defaults suit a program that runs for minutes. A check is over in a second, while V8 is still optimising.
// Flags differ between versions, and these were measured on Node 20. They are for a process that does nothing but
// check, as compiled Bend runs best with the defaults.

import type { Unreadable } from "../program/host.js";
import { DiskHost } from "./disk-host.js";

/** Terms and values come in more than the four shapes that V8 tells apart, and its costliest passes gain nothing. */
const OPTIMISER = `--max-valid-polymorphic-map-count=24 --max-inlined-bytecode-size-cumulative=200
  --no-turbo-escape --no-turbo-loop-peeling --no-turbo-move-optimization --no-turbo-store-elimination`;
const COLLECTOR = "--semi-space-growth-factor=16 --no-allocation-site-pretenuring --no-incremental-marking";

/** What pays in a check of at least so many characters. The first stage costs 3 ms, and the last 6 ms. */
const STAGES = [
  { from: 5_000, tune: () => setFlags(`${OPTIMISER} ${COLLECTOR}`) },
  // In between, much code runs, but little of it for long enough to repay being optimised.
  { from: 10_000, tune: () => setFlags("--interrupt-budget=200000") },
  { from: 100_000, tune: () => setFlags("--interrupt-budget=67584") },
  { from: 1_000_000, tune: postponeFullCollection },
];

const stagesLeft = process.versions.v8.startsWith("11.") ? [...STAGES] : [];

export function tuneForChecking(characters: number): void {
  while (stagesLeft.length > 0 && stagesLeft[0].from <= characters) stagesLeft.shift()?.tune();
}

/** All terms stay alive, so a full collection would free nothing. Each one sets the size at which the next is due. */
function postponeFullCollection(): void {
  setFlags("--heap-growing-percent=2000");
  collectGarbage();
  setFlags("--heap-growing-percent=0");
}

export function collectGarbage(): void {
  setFlags("--expose-gc");
  process.getBuiltinModule("node:vm").runInNewContext("gc()");
}

function setFlags(flags: string): void {
  process.getBuiltinModule("node:v8").setFlagsFromString(flags);
}

/** For a run that will save a code cache, which V8 accepts only under the flags that it was saved with. */
export function keepDefaultFlags(): void {
  stagesLeft.length = 0;
}

/** Tunes the engine as the user's sources come in. The shipped ones are checked already. */
export class TuningHost extends DiskHost {
  private characters = 0;

  override read(path: string): string | Unreadable {
    const text = super.read(path);
    if (typeof text === "string" && path.endsWith(".bend") && !path.startsWith(this.stdlib)) {
      this.characters += text.length;
      tuneForChecking(this.characters);
    }
    return text;
  }
}
