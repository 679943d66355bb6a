// `bendts add`

import { isatty } from "node:tty";
import { resolve } from "pathe";
import { Hub } from "../hub/client.js";
import { HubError } from "../hub/error.js";
import { fetchPackages, install, isPackage } from "../hub/install.js";
import { Store } from "../hub/store.js";
import { shippedPackages } from "../program/locator.js";
import type { Workspace } from "../program/workspace.js";
import { plural } from "../report/wording.js";
import { entriesOf } from "./paths.js";
import { commandWorkspace } from "./programs.js";
import { FAILURE, print, printError, SUCCESS, UsageError, write } from "./terminal.js";
import { uninterrupted } from "./uninterrupted.js";

const DEFAULT_HUB = "https://hub.bend-lang.com";

export async function add(given: string[]): Promise<number> {
  const malformed = given.find((text) => !isPackage(text));
  if (malformed !== undefined) {
    throw new UsageError(
      `${JSON.stringify(malformed)} is not a package: give name@version with four numbers, such as lists@1.0.0.0, ` +
        "or 0x and at least 32 hexadecimal digits",
    );
  }
  const workspace = commandWorkspace({});
  const shipped = shippedPackages(workspace.host);
  for (const name of given) if (shipped.includes(name)) print(`${name} ships with bendts`);

  const hub = new Hub({ url: process.env.BEND_HUB || DEFAULT_HUB });
  const store = new Store(workspace.host.bendLib);
  const onProgress = (name: string, done: number, total: number): void =>
    showProgress(`${name}: ${done} of ${total} files`);
  try {
    const wanted = given.length > 0 ? given : missingPackages(workspace);
    const added = await fetchPackages(wanted, { hub, store, shipped, onProgress }).finally(() => showProgress(""));
    await uninterrupted(() => install(store, added));
    for (const { name, files } of added) print(`added ${name}${files ? ` (${plural(files.length, "file")})` : ""}`);
    if (added.length === 0) print("nothing to download");
    return SUCCESS;
  } catch (error) {
    if (!(error instanceof HubError)) throw error;
    printError(`error: ${error.message}`);
    return FAILURE;
  }
}

/** Those that the files under the current folder import, directly or not, and that cannot be found. */
function missingPackages(workspace: Workspace): string[] {
  const findings = entriesOf(workspace, []).flatMap((entry) => workspace.check(resolve(entry)).findings);
  return findings.flatMap(({ problem }) =>
    problem.code === "missing-package" || problem.code === "damaged-package" ? [problem.name] : [],
  );
}

/** Rewrites one line of a terminal. */
function showProgress(text: string): void {
  if (isatty(2)) write(2, `\r\x1b[K${text}`);
}
