// Checks entry files over one host, sharing the work between entries and between edits.

import type { KernelOptions } from "../kernel/kernel.js";
import type { Host } from "./host.js";
import type { Program } from "./program.js";

export declare class Workspace {
  readonly host: Host;
  constructor(host: Host, options?: KernelOptions);
  /** Reads every file afresh, so nothing has to announce an edit. A file that cannot be read is a finding. */
  check(entryPath: string): Program;
}
