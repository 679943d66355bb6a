// A snapshot of the real stdlib, written from its sources into memory.

import { DiskHost } from "../../compiler/node/disk-host.js";
import type { Host } from "../../compiler/program/host.js";
import { MemoryHost } from "../../compiler/program/memory-host.js";
import { type WrittenSnapshot, writeSnapshot } from "../../compiler/program/snapshot/writer.js";

export const SNAPSHOT = "/snapshot";

let written: WrittenSnapshot | undefined;

export function freshSnapshot(): WrittenSnapshot {
  written ??= writeSnapshot(new DiskHost());
  return written;
}

/** The disk, with that snapshot in the folder `SNAPSHOT`. */
export function snapshotHost(): Host {
  const files = [...freshSnapshot().files].map(([path, text]) => [`${SNAPSHOT}/${path}`, text]);
  return new MemoryHost(Object.fromEntries(files), new DiskHost());
}
