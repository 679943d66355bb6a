// A definition in brief: what a search reads, and what a list shows.

import { signatureSpan } from "../analysis/declared.js";
import { spanText } from "../source/source.js";
import type { Catalogue, Definition } from "./catalogue.js";
import { docOf } from "./facts.js";
import { namesOf } from "./lookup.js";
import type { Card } from "./search.js";

const LONGEST_SIGNATURE = 300;

export function cardOf(catalogue: Catalogue, definition: Definition): Card {
  const span = signatureSpan(definition.declaration);
  const mentioned = catalogue.usesIn(definition, span.end).filter((used) => used !== definition);
  const signature = spanText(span)
    .replace(/^\s*#.*$/gm, "")
    .replace(/\s+/g, " ")
    .replace(/(?<=\() |,? (?=\))/g, "");
  return {
    name: definition.name,
    members: namesOf(definition).slice(1).join(" "),
    doc: docOf(definition),
    mentions: mentioned.map(({ name }) => name).join(" "),
    signature: signature.length > LONGEST_SIGNATURE ? `${signature.slice(0, LONGEST_SIGNATURE)}...` : signature,
  };
}
