// A workspace as the commands, the language server and the plugins use it: with the snapshot, and within limits.

import { DEFAULT_STEP_LIMIT } from "../kernel/budget.js";
import type { Host } from "../program/host.js";
import { Workspace, type WorkspaceOptions } from "../program/workspace.js";
import { DiskHost } from "./disk-host.js";
import { installation } from "./installation.js";
import { guardMemory } from "./memory.js";

export type OpenOptions = Pick<WorkspaceOptions, "overflow" | "interrupt"> &
  Readonly<{
    /** The disk, by default. */
    host?: Host;
    /** Multiplies the limits on steps and memory. */
    budget?: number;
  }>;

export function openWorkspace({ host = new DiskHost(), budget = 1, overflow, interrupt }: OpenOptions = {}): Workspace {
  const workspace: Workspace = new Workspace(host, {
    snapshot: `${installation}/dist/snapshot`,
    stepLimit: DEFAULT_STEP_LIMIT * budget,
    overflow,
    interrupt,
    poll: () => {
      interrupt?.();
      guardMemory(budget, workspace.files.characters);
    },
  });
  return workspace;
}
