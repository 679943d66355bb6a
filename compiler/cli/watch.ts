// `--watch`: runs a command again whenever a Bend file or a foreign script that it may depend on changes.

import { once } from "node:events";
import { stat } from "node:fs/promises";
import { setTimeout } from "node:timers/promises";
import { FSWatcher } from "chokidar";
import { basename, dirname, resolve } from "pathe";
import { isFolder, isSkipped } from "../node/folders.js";
import type { Workspace } from "../program/workspace.js";
import { printError, readerHasLeft, SUCCESS, UsageError, usesColour, WRONG_CALL, write } from "./terminal.js";

/** Editors save in several steps, and tools change several files at once. */
const SETTLE_MS = 50;
const POLL_MS = 200;
const CLEAR_SCREEN = "\u001b[2J\u001b[H";

type Round = () => Promise<number>;

/** Ends at a wrong call in the first round, or a closed pipe. `paths` are the files and folders of the command line. */
export async function watch(workspace: Workspace, paths: readonly string[], round: Round): Promise<number> {
  const changes = new Changes();
  try {
    const named = (paths.length > 0 ? paths : ["."]).map((path) => resolve(path));
    const [folders, entries] = [named.filter(isFolder), named.filter((path) => !isFolder(path))];
    for (const folder of folders) await changes.watchFolder(folder);
    // A `LAWS.bend` that appears beside an entry file can change its verdict.
    for (const folder of new Set(entries.map((path) => dirname(path)))) await changes.watchFolder(folder, 0);
    if ((await round()) === WRONG_CALL) return WRONG_CALL;
    while (!readerHasLeft()) {
      const files = [...entries, ...workspace.files.requested];
      const stamp = await stampOf(files);
      printError("Watching for changes. Press Ctrl-C to stop.");
      if (!workspace.files.haveChanged()) await changes.next(files, stamp);
      workspace.files.requested.clear();
      if (usesColour(2)) write(2, CLEAR_SCREEN);
      await round().catch(reportWrongCall);
    }
    return SUCCESS;
  } finally {
    await changes.close();
  }
}

/** A file that was deleted may well come back. */
function reportWrongCall(error: unknown): void {
  if (!(error instanceof UsageError)) throw error;
  printError(`error: ${error.message}`);
}

/** Differs once one of the files has been written, replaced, made or removed. */
async function stampOf(files: readonly string[]): Promise<string> {
  const stats = await Promise.all(files.map((path) => stat(path).catch(() => undefined)));
  return stats.map((file) => file && `${file.ino} ${file.size} ${file.ctimeMs}`).join();
}

/**
 * Folders are watched for entry files that come and go. The files that were read are polled, since a watcher loses
 * track of one whose folder does not exist yet, or is replaced.
 */
class Changes {
  private readonly watchers: FSWatcher[] = [];
  private pending = false;
  private wake: (() => void) | undefined;

  async watchFolder(folder: string, depth?: number): Promise<void> {
    const ignored = (found: string): boolean => resolve(found) !== folder && isSkipped(basename(found));
    const settings = { ignoreInitial: true, followSymlinks: false, ignorePermissionErrors: true, ignored, depth };
    const watcher = new FSWatcher(settings).on("all", (event, path) => {
      if (!path.endsWith(".bend") && event !== "unlinkDir") return;
      this.pending = true;
      this.wake?.();
    });
    this.watchers.push(watcher);
    await once(watcher.add(folder), "ready");
  }

  async next(files: readonly string[], stamp: string): Promise<void> {
    while (!this.pending && (await stampOf(files)) === stamp) {
      await Promise.race([setTimeout(POLL_MS), new Promise<void>((wake) => (this.wake = wake))]);
    }
    await setTimeout(SETTLE_MS);
    this.pending = false;
  }

  async close(): Promise<void> {
    await Promise.all(this.watchers.map((watcher) => watcher.close()));
  }
}
