// Where this copy of bendts is.

import { resolve } from "pathe";

/** The package's folder. The build keeps every bundle two folders below it, as this file is. */
export const installation: string = resolve(import.meta.dirname, "../..");
