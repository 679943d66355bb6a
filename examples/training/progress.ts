// A progress bar that shows the recent loss. It appears only on a terminal.

import { Presets, SingleBar } from "cli-progress";
import { mean } from "d3-array";

const RECENT = 20;

/** Takes `count` steps, each of which gives its loss, and returns the losses. */
export function withProgress(count: number, step: (index: number) => number): number[] {
  const format = "{bar} {value}/{total}  loss {loss}  {eta_formatted} left";
  const bar = new SingleBar({ format, clearOnComplete: true, etaBuffer: 100, linewrap: true }, Presets.shades_classic);
  const losses: number[] = [];
  bar.start(count, 0, { loss: "-" });
  try {
    for (let index = 0; index < count; index++) {
      losses.push(step(index));
      bar.increment({ loss: mean(losses.slice(-RECENT))?.toFixed(3) });
    }
  } finally {
    bar.stop();
  }
  return losses;
}
