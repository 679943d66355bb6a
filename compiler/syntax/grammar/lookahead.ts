// How the parser chooses: by a table from the next token's type, made when a choice is first met. Chevrotain's own
// strategy works out every choice at start-up, which takes longer than parsing most files.

import {
  Alternation,
  type BaseParser,
  type IOrAlt,
  type IProduction,
  type IToken,
  LLkLookaheadStrategy,
  NonTerminal,
  Option,
  Repetition,
  RepetitionMandatory,
  type Rule,
  Terminal,
} from "chevrotain";
import { vocabulary } from "../tokens.js";

type Parser = BaseParser & { LA_FAST(distance: number): IToken };
type Choice = Readonly<{ rule: Rule; prodOccurrence: number }>;

const optionalKinds = new Map<string, abstract new (...args: never[]) => IProduction>([
  ["Option", Option],
  ["Repetition", Repetition],
  ["RepetitionMandatory", RepetitionMandatory],
]);

/** It inherits the validation of a grammar for one token of lookahead. */
export class OneTokenLookahead extends LLkLookaheadStrategy {
  constructor() {
    super({ maxLookahead: 1 });
  }

  override buildLookaheadForAlternation({ rule, prodOccurrence }: Choice) {
    /** For each token type, the alternatives that can start with it, and then any that is empty. */
    let table: number[][] | undefined;
    return function (this: BaseParser, alternatives?: IOrAlt<unknown>[]): number | undefined {
      table ??= alternativesByToken(find(rule, Alternation, prodOccurrence) as Alternation);
      const candidates = table[(this as Parser).LA_FAST(1).tokenTypeIdx];
      for (let index = 0; index < candidates.length; index++) {
        const gate = (alternatives as IOrAlt<unknown>[])[candidates[index]].GATE;
        if (gate === undefined || gate.call(this)) return candidates[index];
      }
      return undefined;
    };
  }

  override buildLookaheadForOptional({ rule, prodOccurrence, prodType }: Choice & { prodType: string }) {
    let starts: Uint8Array | undefined;
    return function (this: BaseParser): boolean {
      starts ??= startsOf(
        partsOf(find(rule, optionalKinds.get(prodType) ?? Option, prodOccurrence) as IProduction),
      ).tokens;
      return starts[(this as Parser).LA_FAST(1).tokenTypeIdx] === 1;
    };
  }
}

/** Chevrotain numbers token types from one count for the whole process, which other grammars may share. */
const tokenTypeCount = Math.max(...vocabulary.map((type) => type.tokenTypeIdx as number)) + 1;

function alternativesByToken({ definition }: Alternation): number[][] {
  const table = Array.from({ length: tokenTypeCount }, (): number[] => []);
  for (const [index, alternative] of definition.entries()) {
    const { tokens, mayBeEmpty } = startsOf([alternative]);
    for (let type = 0; type < tokenTypeCount; type++) if (mayBeEmpty || tokens[type] === 1) table[type].push(index);
  }
  return table;
}

export function startsOf(sequence: readonly IProduction[]): { tokens: Uint8Array; mayBeEmpty: boolean } {
  const tokens = new Uint8Array(tokenTypeCount);
  const addSequence = (parts: readonly IProduction[]): boolean => parts.every(add);
  /** Notes the tokens that can start `part`, and gives whether it may be empty. */
  const add = (part: IProduction): boolean => {
    if (part instanceof Terminal) {
      tokens[part.terminalType.tokenTypeIdx as number] = 1;
      return false;
    }
    if (part instanceof Alternation) return part.definition.map(add).includes(true);
    return addSequence(partsOf(part)) || part instanceof Option || part instanceof Repetition;
  };
  return { tokens, mayBeEmpty: addSequence(sequence) };
}

function partsOf(production: IProduction): readonly IProduction[] {
  return (production as Option).definition;
}

/** The production of this kind and number in the text of `within`. */
function find(
  within: IProduction,
  kind: abstract new (...args: never[]) => IProduction,
  occurrence: number,
): IProduction | undefined {
  if (within instanceof kind && (within as Option).idx === occurrence) return within;
  if (within instanceof Terminal || within instanceof NonTerminal) return undefined;
  for (const part of partsOf(within)) {
    const found = find(part, kind, occurrence);
    if (found !== undefined) return found;
  }
  return undefined;
}
