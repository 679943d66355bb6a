// `bendts doc`

import { join, resolve } from "pathe";
import { siteOf } from "../browse/site/site.js";
import { plural } from "../report/wording.js";
import { openCatalogue } from "./browsing.js";
import { writeOutput } from "./output-folder.js";
import type { BudgetOption } from "./programs.js";
import { print, SUCCESS } from "./terminal.js";

export type DocOptions = BudgetOption & Readonly<{ out: string }>;

export async function doc(path: string | undefined, { out, budget }: DocOptions): Promise<number> {
  const catalogue = await openCatalogue(path, { budget });
  writeOutput(resolve(out), siteOf(catalogue));
  print(`${plural(catalogue.definitions.length, "definition")}: open ${join(out, "index.html")}`);
  return SUCCESS;
}
