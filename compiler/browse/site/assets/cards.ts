// How a site hands its definitions to its search script: in another script, as a page on `file://` cannot fetch.

import type { Card } from "../../search.js";

export const CARDS_SCRIPT = "definitions.js";
export const CARDS_VARIABLE = "bendtsDefinitions";

/** `path` is that of its page, from the top of the site. */
export type LinkedCard = Card & Readonly<{ path: string; file: string; status: string; statusWords: string }>;
