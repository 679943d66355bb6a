// Writes a file whole or not at all. write-file-atomic will not do: on a full disk it takes a short write for success.

import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";

/** A file or folder cannot be written, for a reason that the user can put right. */
export class WriteError extends Error {}

/** Runs `write`. If the system refuses, the error names `path`, and not some draft of it. */
export function writing(path: string, write: () => void): void {
  try {
    write();
  } catch (cause) {
    const { errno = 0 } = cause as NodeJS.ErrnoException;
    const reason = process.getBuiltinModule("node:util").getSystemErrorMap().get(errno)?.[1];
    throw reason === undefined ? cause : new WriteError(`cannot write ${path}: ${reason}`, { cause });
  }
}

/** Makes the file and its folder, or replaces the file and keeps its permissions. A symbolic link is followed. */
export function writeWhole(path: string, text: string): void {
  writing(path, () => {
    const old = fs.statSync(path, { throwIfNoEntry: false });
    const target = old ? fs.realpathSync(path) : path;
    // A rename would replace even a file that is marked read-only.
    if (old) fs.accessSync(target, fs.constants.W_OK);
    else fs.mkdirSync(dirname(target), { recursive: true });
    const draft = join(dirname(target), `.${basename(target)}.${crypto.randomUUID().slice(0, 8)}.tmp`);
    try {
      fs.writeFileSync(draft, text, { flag: "wx", flush: true, mode: old?.mode });
      if (old && process.getuid?.() === 0) fs.chownSync(draft, old.uid, old.gid);
      if (old) fs.chmodSync(draft, old.mode);
      fs.renameSync(draft, target);
    } finally {
      fs.rmSync(draft, { force: true });
    }
  });
}
