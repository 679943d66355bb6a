// Does one of the library's jobs under Node, on either thread.

import { DiskHost } from "../node/disk-host.js";
import { openWorkspace } from "../node/workspace.js";
import { MemoryHost } from "../program/memory-host.js";
import type { Overflow } from "../program/mishaps.js";
import type { BuildOptions, BuildResult, CheckOptions, CheckResult } from "./api.js";
import { type BundleResult, bundle } from "./bundling.js";
import { build, check, type Open } from "./jobs.js";

export type Job =
  | Readonly<{ name: "check"; entry: string; options: CheckOptions }>
  | Readonly<{ name: "build"; entry: string | readonly string[]; options: BuildOptions }>
  | Readonly<{ name: "bundle"; entry: string; kernels: boolean }>;

export function perform(job: Job, overflow: Overflow): Promise<CheckResult | BuildResult | BundleResult> {
  const open: Open = (sources, budget) =>
    openWorkspace({ host: new MemoryHost(sources, new DiskHost()), budget, overflow });
  if (job.name === "bundle") return bundle(open({}, 1), job.entry, job.kernels);
  return job.name === "check" ? check(open, job.entry, job.options) : build(open, job.entry, job.options);
}
