// Ranks definitions against a query. The command and the site's search page both run this.

import { distance } from "fastest-levenshtein";
import MiniSearch, { type SearchResult } from "minisearch";

/** `members` are a type's constructors, and `mentions` the definitions in the signature, with spaces between. */
export type Card = Readonly<{ name: string; members: string; doc: string; mentions: string; signature: string }>;

const BOOSTS = { name: 4, members: 2, mentions: 2, doc: 1 };
const WORD = /[\p{L}\p{N}_]+(?:\.[\p{L}\p{N}_]+)*/gu;
const FILLERS = new Set(["a", "an", "the", "of", "is", "to", "in", "for", "and", "that"]);
/** What a query's words begin with, so that `distributive` finds `distributes` and `distrib`. */
const STEM_LENGTH = 6;
/** Typos are not looked for in anything longer: that takes time and memory by the square. */
const LONGEST_FUZZY_WORD = 64;

export class SearchIndex<Item extends Card> {
  private readonly index = new MiniSearch<Card & { id: number }>({
    fields: Object.keys(BOOSTS),
    tokenize: (text, field) => (field === "mentions" ? wordsOf(text) : wordsOf(text).flatMap(formsOf)),
    searchOptions: { boost: BOOSTS, tokenize: (word) => [word] },
  });

  constructor(private readonly items: readonly Item[]) {
    this.index.addAll(items.map((item, id) => ({ ...item, id })));
  }

  /** Those that match the most words of the query. The very name that was asked for comes first. */
  find(query: string): Item[] {
    const words = [...new Set(wordsOf(query))];
    const telling = words.filter((word) => !FILLERS.has(word.toLowerCase()));
    const tallies = new Map<number, { words: number; score: number }>();
    for (const word of telling.length > 0 ? telling : words) {
      for (const { id, score } of this.matching(word)) {
        const tally = tallies.get(id) ?? { words: 0, score: 0 };
        tallies.set(id, { words: tally.words + 1, score: tally.score + score });
      }
    }
    const most = [...tallies.values()].reduce((best, tally) => Math.max(best, tally.words), 0);
    const found = [...tallies].filter(([, tally]) => tally.words === most);
    const ranked = found.map(([id, { score }]) => ({ id, score, likeness: likeness(this.items[id].name, words) }));
    return ranked.sort((a, b) => b.likeness - a.likeness || b.score - a.score).map(({ id }) => this.items[id]);
  }

  /** The results of the strictest way of reading `word` that has any. */
  private matching(word: string): SearchResult[] {
    const parts = partsOf(word);
    const isName = /[._]/.test(word);
    const stem = word.slice(0, STEM_LENGTH);
    const readings = [
      () => (isName ? this.index.search(word) : []),
      () => this.index.search({ queries: isName ? [word] : [...new Set([word, stem])], prefix: word.length > 2 }),
      () => this.index.search(word, { fuzzy: slipsIn }),
      // The first part may be an alias, which is no part of a name.
      () => this.index.search(word.slice(word.indexOf(".") + 1), { fuzzy: slipsIn }),
      () => this.index.search({ queries: parts, combineWith: "AND", prefix: true, fuzzy: slipsIn }),
    ];
    return readings.reduce<SearchResult[]>((found, read) => (found.length > 0 ? found : read()), []);
  }
}

function wordsOf(text: string): string[] {
  return text.match(WORD) ?? [];
}

function partsOf(word: string): string[] {
  return word.split(/[._]|(?<=\p{Ll})(?=\p{Lu})/u).filter((part) => part !== "");
}

/** `List.mapWith_index` is found whole, as `List` and `mapWith_index`, and as `map`, `With` and `index`. */
function formsOf(word: string): string[] {
  return [...new Set([word, ...word.split("."), ...partsOf(word)])];
}

/** Two swapped letters count as two slips. */
function slipsIn({ length }: string): number {
  if (length < 3 || length > LONGEST_FUZZY_WORD) return 0;
  return length < 5 ? 1 : 2;
}

/** How nearly the words spell out a name: exactly, or but for case, separators and order, a qualifier, or a typo. */
function likeness(name: string, words: readonly string[]): number {
  const plain = (text: string): string => text.toLowerCase().replaceAll(/[._]/g, "");
  const asked = words.join("");
  const [whole, last] = [plain(name), plain(name.slice(name.indexOf(".") + 1))];
  if (name === asked) return 4;
  if (whole === plain(asked) || whole === plain(words.toReversed().join(""))) return 3;
  if (last === plain(asked)) return 2;
  const slips = slipsIn(asked);
  if (slips === 0) return 0;
  const apart = Math.min(distance(whole, plain(asked)), distance(last, plain(asked)));
  return apart <= slips ? 1 / apart : 0;
}
