// `bendts` in a browser, with the functions of index.ts. It carries the stdlib's sources, and checks them on first use.

import { DEFAULT_STEP_LIMIT } from "../kernel/budget.js";
import { MemoryHost } from "../program/memory-host.js";
import { Workspace } from "../program/workspace.js";
import type { BuildOptions, BuildResult, CheckOptions, CheckResult } from "./api.js";
import * as jobs from "./jobs.js";

/** Texts by their paths, which start with `/stdlib/`. The build defines it. */
declare const STDLIB_SOURCES: Readonly<Record<string, string>>;

const host = new MemoryHost({}, new MemoryHost(STDLIB_SOURCES));
let last: Readonly<{ budget: number; workspace: Workspace }> | undefined;

/** One workspace serves call after call, so that Base is checked once. */
const open: jobs.Open = (sources, budget) => {
  host.files.clear();
  for (const [path, text] of Object.entries(sources)) host.files.set(path, text);
  if (last?.budget !== budget)
    last = { budget, workspace: new Workspace(host, { stepLimit: DEFAULT_STEP_LIMIT * budget }) };
  return last.workspace;
};

export function check(entry: string, options: CheckOptions = {}): Promise<CheckResult> {
  return jobs.check(open, entry, options);
}

export function build(entry: string | readonly string[], options: BuildOptions = {}): Promise<BuildResult> {
  return jobs.build(open, entry, options);
}
