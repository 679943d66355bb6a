// A text file as numbers: each character is its place in the file's own alphabet.

import { readFileSync, statSync } from "node:fs";
import { Bigram } from "./bigram.js";

/** How many characters the network sees. It is the `64n` of `Text` in network.bend. */
export const CONTEXT = 64;

const MOST_BYTES = 200_000_000;
const FEWEST_CHARACTERS = 10 * (CONTEXT + 1);

/** The last tenth of the text is held out from training. */
export type Corpus = { alphabet: string[]; training: Uint32Array; heldOut: Uint32Array; bigram: Bigram };

function readText(path: string): string {
  const status = statSync(path, { throwIfNoEntry: false });
  if (!status?.isFile()) throw new Error(`there is no file ${path}`);
  if (status.size > MOST_BYTES) throw new Error(`${path} has ${status.size} bytes, and the limit is ${MOST_BYTES}`);
  const bytes = readFileSync(path);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${path} is not UTF-8 text; save it with that encoding`);
  }
}

export function readCorpus(path: string): Corpus {
  // However an editor ends lines and files or composes accents, the model learns the same text.
  const text = `${readText(path).normalize().replace(/\r\n?/g, "\n").trimEnd()}\n`;
  const alphabet = [...new Set(text)].sort();
  const places = new Map(alphabet.map((character, place) => [character, place]));
  const numbers = new Uint32Array(text.length);
  let length = 0;
  for (const character of text) numbers[length++] = places.get(character) ?? 0;
  if (length < FEWEST_CHARACTERS) throw new Error(`${path} is too short: it needs ${FEWEST_CHARACTERS} characters`);
  const boundary = length - Math.floor(length / 10);
  const training = numbers.subarray(0, boundary);
  return {
    alphabet,
    training,
    heldOut: numbers.subarray(boundary, length),
    bigram: new Bigram(alphabet.length, training),
  };
}
