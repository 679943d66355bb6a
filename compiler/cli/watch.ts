// `--watch`: runs a command again whenever a Bend file or a foreign script that it may depend on changes.

import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { type ChokidarOptions, FSWatcher } from "chokidar";
import { basename, dirname, resolve } from "pathe";
import { isFolder, isSkipped } from "../node/folders.js";
import type { Workspace } from "../program/workspace.js";
import { printError, readerHasLeft, SUCCESS, UsageError, usesColour, WRONG_CALL, write } from "./terminal.js";

/** Editors save in several steps, and tools change several files at once. */
const SETTLE_MS = 50;
const CLEAR_SCREEN = "\u001b[2J\u001b[H";

type Round = () => Promise<number>;

/** Ends at a wrong call in the first round, or a closed pipe. `paths` are the files and folders of the command line. */
export async function watch(workspace: Workspace, paths: readonly string[], round: Round): Promise<number> {
  const changes = new Changes((path) => path.endsWith(".bend") || workspace.files.requested.has(resolve(path)));
  try {
    for (const path of (paths.length > 0 ? paths : ["."]).filter(isFolder)) {
      const folder = resolve(path);
      await changes.watch(folder, { ignored: (found) => resolve(found) !== folder && isSkipped(basename(found)) });
    }
    if ((await round()) === WRONG_CALL) return WRONG_CALL;
    while (!readerHasLeft()) {
      // An import may lie anywhere, or not exist yet, so it is its folder that is watched.
      for (const path of workspace.files.requested) await changes.watch(dirname(path), { depth: 0 });
      printError("Watching for changes. Press Ctrl-C to stop.");
      if (!workspace.files.haveChanged()) await changes.next();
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

class Changes {
  private readonly watchers = new Map<string, FSWatcher>();
  private pending = false;
  private wake: (() => void) | undefined;

  constructor(private readonly matters: (path: string) => boolean) {}

  async watch(folder: string, options: ChokidarOptions): Promise<void> {
    if (this.watchers.has(folder)) return;
    const settings = { ignoreInitial: true, followSymlinks: false, ignorePermissionErrors: true, ...options };
    const watcher = new FSWatcher(settings).on("all", (event, path) => {
      if (!this.matters(path) && event !== "unlinkDir") return;
      this.pending = true;
      this.wake?.();
    });
    this.watchers.set(folder, watcher);
    await once(watcher.add(folder), "ready");
  }

  async next(): Promise<void> {
    if (!this.pending) await new Promise<void>((wake) => (this.wake = wake));
    await setTimeout(SETTLE_MS);
    this.pending = false;
  }

  async close(): Promise<void> {
    await Promise.all([...this.watchers.values()].map((watcher) => watcher.close()));
  }
}
