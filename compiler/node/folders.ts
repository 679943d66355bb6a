// Finding the Bend files under a folder on disk.

import { accessSync, constants, readdirSync, statSync } from "node:fs";
import { join } from "pathe";

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

function isReadable(folder: string): boolean {
  try {
    accessSync(folder, constants.R_OK);
    return isFolder(folder);
  } catch {
    return false;
  }
}

/** Whether a search of a folder passes over what has this name. */
export function isSkipped(name: string): boolean {
  return name.startsWith(".") || name === "node_modules" || name === "bend_packages";
}

/** The `.bend` files under a folder, in order. Links to folders are not followed. */
export function sourcesUnder(folder: string, unreadable: "throw" | "skip" = "throw"): string[] {
  if (unreadable === "skip" && !isReadable(folder)) return [];
  const items = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !isSkipped(name));
  return items
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((item) => {
      const path = join(folder, item.name);
      if (item.isDirectory()) return sourcesUnder(path, unreadable);
      return item.name.endsWith(".bend") ? [path] : [];
    });
}
