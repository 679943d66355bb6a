// Random programs that use every form of the grammar, with careless spacing and comments in unlikely places.

import fc from "fast-check";

/** In a form, `T` is a term, `B` a body, `S` a `do` statement, and a space any gap. */
const FORMS = {
  T: `f( T , T )|f( T T T )|f!( T )|twice( ~ T , T )|K{ T }|K{ T , T , }|( B )|( T , B )|( T : T )|[ T , T ]
    |[ T : t * 2n ]|{ T : T }|{ T == T : T }|{ T != T : T }|\\{ K : T ; L : T ; T }|\\{ K : T L : T }|x => B
    |+x => y => B|T -> T|T + T|T - T|T * T|T % T|T <> T|T & T|T && T|T < T|a<T|T > T|T >= T|T >> T|D< T>|D< T , T ,>
    |D< T , T>|1n+T|+ T|@x : T -> T|&x : T -> T|a[ T ]|a[ T ] <- T|%T : T ; B|%h@ T : T B|do M< T>: S|do M<>: S
    |Kind( T )|T ( T )`,
  B: `T|T|T|x = T B|+x = T ; B|-x : T = T ; B|x y = T T B|( x , y ) = T ; B|a[ i ] <- T ; B|match T :
    |match a b : case T T : B|match a : case T : B case T : B`,
  S: "T|return T|T ; S|x : T <- T S|+x : t = T ; S|T <- T ; S",
};
const LEAVES = [
  "a",
  "a_name_that_is_long_enough_to_make_lines_break",
  "1",
  "2n",
  "&2",
  "{==}",
  "?h",
  '"s"',
  '"a\n"',
  "[]",
];
const GAPS = [
  " ",
  " ",
  " ",
  " ",
  " ",
  " ",
  " ",
  " ",
  " ",
  " ",
  " ",
  "\n",
  "\n      ",
  "\n\n  ",
  " # note\n  ",
  "\n # note\n    ",
];
const HEADS = [
  "def f( x : t , y ) -> T : B",
  "@unsafe def f( ) : B",
  "law l : for +x : T where T exs y : t B",
  "type D< q , -x : T> is Data : K { x : T } L{ }",
];

export const programs: fc.Arbitrary<string> = fc.infiniteStream(fc.noBias(fc.nat())).map((numbers) => {
  const pick = (choices: readonly string[]): string => choices[numbers.next().value % choices.length];
  const expand = (form: string, depth: number): string =>
    form.replace(/\b[TBS]\b| /g, (hole) => {
      if (hole === " ") return pick(GAPS);
      if (depth === 0 || pick(["leaf", "", ""])) return pick(LEAVES);
      return expand(pick(FORMS[hole as keyof typeof FORMS].split("|")).trim(), depth - 1);
    });
  return expand(` ${pick(HEADS)} `, 3);
});
