// How a file is named to the user.

import { isAbsolute, relative, resolve } from "pathe";

/** A path from the current folder if it lies under it, and otherwise whole. In a browser, that folder is `/`. */
export function displayPath(path: string): string {
  const near = relative(resolve(), path);
  return near === ".." || near.startsWith("../") || isAbsolute(near) ? path : near || ".";
}
