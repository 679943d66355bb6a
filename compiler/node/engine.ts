// V8's defaults suit a program that runs for minutes. A long check is over in a second, while V8 is still optimising.

/** Setting a flag costs 7 ms, which a shorter check does not win back. */
const LONG_CHECK_BYTES = 100_000;

/** They save about a fifth of the processor time. Flags differ between versions, and these were measured on Node 20. */
const FLAGS = "--max-inlined-bytecode-size-cumulative=200 --semi-space-growth-factor=16";

/** Only for a process that does nothing but check, as compiled Bend runs best with the defaults. */
export function tuneForChecking(sourceBytes: number): void {
  if (sourceBytes < LONG_CHECK_BYTES || !process.versions.v8.startsWith("11.")) return;
  process.getBuiltinModule("node:v8").setFlagsFromString(FLAGS);
}
