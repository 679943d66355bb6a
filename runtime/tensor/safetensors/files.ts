// Safetensors on disk. Node's modules are asked for at the call, so that a browser's bundle imports none.

import { encodeInParts, type NamedTensors, readSafetensors, type Safetensors } from "./codec.js";
import type { Metadata } from "./header.js";

type FileSystem = typeof import("node:fs");

/** Node moves less than 2 GiB in one call. */
const MOST_AT_ONCE = 1 << 30;

function fileSystem(callee: string, instead: string): FileSystem {
  const fs = globalThis.process?.getBuiltinModule?.("node:fs");
  if (!fs) throw new Error(`${callee} needs Node's files; here, use ${instead} on bytes`);
  return fs;
}

/** Reads a whole file, after checking its header against its size. */
export function loadSafetensors(path: string | URL): Safetensors {
  const fs = fileSystem("loadSafetensors", "decodeSafetensors");
  const file = fs.openSync(path, "r");
  const read = (begin: number, end: number): Uint8Array => {
    const bytes = new Uint8Array(end - begin);
    for (let done = 0; done < bytes.length; ) {
      const count = fs.readSync(file, bytes, done, Math.min(bytes.length - done, MOST_AT_ONCE), begin + done);
      if (count === 0) throw new Error(`${path} was truncated while it was being read`);
      done += count;
    }
    return bytes;
  };
  try {
    const status = fs.fstatSync(file);
    if (!status.isFile()) throw new Error(`${path} is not a file`);
    return readSafetensors({ label: String(path), size: status.size, read });
  } finally {
    fs.closeSync(file);
  }
}

/** Writes the tensors as F32. Whatever happens, the path holds either the old file or all of the new. */
export function saveSafetensors(path: string | URL, tensors: NamedTensors, metadata?: Metadata): void {
  const fs = fileSystem("saveSafetensors", "encodeSafetensors");
  const given = typeof path === "string" ? path : process.getBuiltinModule("node:url").fileURLToPath(path);
  const old = fs.statSync(given, { throwIfNoEntry: false });
  if (old && !old.isFile()) throw new Error(`cannot save ${given}: it is not a file`);
  const target = old ? fs.realpathSync(given) : given;
  const draft = `${target}.${crypto.randomUUID().slice(0, 8)}.tmp`;
  let file: number;
  try {
    file = fs.openSync(draft, "wx", old?.mode);
  } catch (cause) {
    throw new Error(`cannot save ${given}: its folder is missing or cannot be written`, { cause });
  }
  try {
    try {
      for (const part of encodeInParts("saveSafetensors", tensors, metadata)) {
        for (let done = 0; done < part.length; ) {
          done += fs.writeSync(file, part, done, Math.min(part.length - done, MOST_AT_ONCE));
        }
      }
      fs.fsyncSync(file);
    } finally {
      fs.closeSync(file);
    }
    fs.renameSync(draft, target);
  } catch (cause) {
    const isSystemError = cause instanceof Error && "syscall" in cause;
    throw isSystemError ? new Error(`cannot save ${given}: ${cause.message}`, { cause }) : cause;
  } finally {
    fs.rmSync(draft, { force: true });
  }
}
