// V8's defaults suit a program that runs for minutes. A check is over in a second, while V8 is still optimising.
// Flags differ between versions, and these were measured on Node 20. They are for a process that does nothing but
// check, as compiled Bend runs best with the defaults.

import type { Unreadable } from "../program/host.js";
import { DiskHost } from "./disk-host.js";

const QUICK_OPTIMISER = [
  "--max-inlined-bytecode-size-cumulative=200",
  "--no-use-osr",
  "--no-turbo-escape",
  "--no-turbo-loop-peeling",
  "--no-turbo-move-optimization",
  "--no-turbo-store-elimination",
];
const FEW_COLLECTIONS = [
  "--semi-space-growth-factor=16",
  "--no-allocation-site-pretenuring",
  "--no-incremental-marking",
];
/** Terms and values come in more shapes than the four that V8 is prepared to tell apart. */
const MANY_SHAPES = "--max-valid-polymorphic-map-count=24";

/** The flags for a check of at least so many characters. Setting any costs 3 ms, which a short one does not win back. */
const STAGES = [
  // Little of such a check runs for long enough to repay being optimised.
  { from: 5_000, flags: [...QUICK_OPTIMISER, ...FEW_COLLECTIONS, MANY_SHAPES, "--interrupt-budget=150000"] },
  { from: 100_000, flags: ["--interrupt-budget=67584"] },
];

const stagesLeft = process.versions.v8.startsWith("11.") ? [...STAGES] : [];

export function tuneForChecking(characters: number): void {
  for (; stagesLeft.length > 0 && stagesLeft[0].from <= characters; stagesLeft.shift()) {
    process.getBuiltinModule("node:v8").setFlagsFromString(stagesLeft[0].flags.join(" "));
  }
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
