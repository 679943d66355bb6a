// `bendts doc`

import { join, resolve } from "pathe";
import { siteOf } from "../browse/site/site.js";
import { plural } from "../report/wording.js";
import { openCatalogue } from "./browsing.js";
import { OutputError, writeOutput } from "./output-folder.js";
import type { BudgetOption } from "./programs.js";
import { FAILURE, print, printError, SUCCESS } from "./terminal.js";

export type DocOptions = BudgetOption & Readonly<{ out: string }>;

export async function doc(path: string | undefined, { out, budget }: DocOptions): Promise<number> {
  const catalogue = await openCatalogue(path, { budget });
  try {
    writeOutput(resolve(out), siteOf(catalogue));
  } catch (error) {
    if (!(error instanceof OutputError)) throw error;
    printError(`error: ${error.message}`);
    return FAILURE;
  }
  print(`${plural(catalogue.definitions.length, "definition")}: open ${join(out, "index.html")}`);
  return SUCCESS;
}
