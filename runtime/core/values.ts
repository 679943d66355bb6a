// Base's datatypes as JavaScript holds them, and the constructors that the runtime builds.

/** A whole number from 0 to 2^48 − 1. */
export type Nat = number;
/** A whole number from 0 to 2^32 − 1. */
export type U32 = number;
/** A number that binary32 holds exactly. */
export type F32 = number;
/** A string of one code point. */
export type Char = string;

export type Unit = { $: "Unit" };
export type Cmp = { $: "LT" } | { $: "EQ" } | { $: "GT" };
export type Sigma<A, B> = { $: "Tuple"; fst: A; snd: B };
export type Pair<A, B> = Sigma<A, B>;
export type Maybe<A> = { $: "None" } | { $: "Some"; value: A };
export type Result<E, A> = { $: "Fail"; error: E } | { $: "Done"; value: A };
export type Poll<A, R> = { $: "Ready"; value: A } | { $: "Wait"; rest: R };
export type List<A> = { $: "Nil" } | { $: "Con"; head: A; tail: List<A> };

export const UNIT: Unit = { $: "Unit" };
export const NIL: List<never> = { $: "Nil" };
export const NONE: Maybe<never> = { $: "None" };
export const LT: Cmp = { $: "LT" };
export const EQ: Cmp = { $: "EQ" };
export const GT: Cmp = { $: "GT" };

export function pair<A, B>(fst: A, snd: B): Pair<A, B> {
  return { $: "Tuple", fst, snd };
}

export function some<A>(value: A): Maybe<A> {
  return { $: "Some", value };
}

export function done<A>(value: A): Result<never, A> {
  return { $: "Done", value };
}

export function fail<E>(error: E): Result<E, never> {
  return { $: "Fail", error };
}

/** The items in front of a list. */
export function listOf<A>(items: ArrayLike<A>, tail: List<A>): List<A> {
  let list = tail;
  for (let index = items.length - 1; index >= 0; index--) list = { $: "Con", head: items[index], tail: list };
  return list;
}

/** A Bend list of the items of an array, or of any other iterable. */
export function toList<A>(items: Iterable<A>): List<A> {
  return listOf(Array.isArray(items) ? items : [...items], NIL);
}

/** The elements of a Bend list, as an array. */
export function toArray<A>(list: List<A>): A[] {
  const items: A[] = [];
  let rest = list;
  for (; rest?.$ === "Con"; rest = rest.tail) items.push(rest.head);
  if (rest?.$ !== "Nil") throw new TypeError('toArray: expected a list, whose cells have the $ "Con" or "Nil"');
  return items;
}

export function mapList<A, B>(list: List<A>, change: (item: A) => B): List<B> {
  return listOf(
    toArray(list).map((item) => change(item)),
    NIL,
  );
}
