// A twin must give what its def's equations give. Each result becomes a claim, which the checker proves by computing.

import fc from "fast-check";
import { test } from "vitest";
import * as core from "../../../runtime/core/index.js";
import { expectAccepted } from "../../support/check.js";

/** A type of Base: its text, values of it in JavaScript's form, and how to write one in Bend. */
type Form = { type: string; values?: fc.Arbitrary<unknown>; write: (value) => string };

const nat = (max: number): Form => ({ type: "Nat", values: fc.nat(max), write: (n) => `${n}n` });
const EDGES = [0, 1, 2, 0x7fffffff, 0x80000000, 0xffffffff];
const words = fc.oneof(fc.constantFrom(...EDGES), fc.noBias(fc.integer({ min: 0, max: 0xffffffff })));
const U32: Form = { type: "U32", values: words, write: String };
const BOOL: Form = { type: "Bool", write: (holds) => (holds ? "True{}" : "False{}") };
const CMP: Form = { type: "Cmp", write: (order) => `${order.$}{}` };

/** Codes on each side of every change of encoding, and a pair whose low half is the lead of an escape. */
const ODD_CODES = [0xe9, 0xa0, 0xd7ff, 0xd83d, 0xde00, 0xdc00, 0xe000, 0xffff, 0x1f600, 0x10ffff, 0x110000, 0xffffffff];
const codes = fc.oneof(fc.constantFrom(0, 10, 13, 32, 65, 97, 122), fc.constantFrom(...ODD_CODES));
const escaped = (text: string) => {
  if (text === "") return "";
  const code = core.codeAt(text, 0);
  return `\\u{${code.toString(16)}}${escaped(text.slice(core.codeWidth(code)))}`;
};
const CHAR: Form = { type: "Char", values: codes.map(core.charFromU32), write: (c) => `'${escaped(c)}'` };
const text = (values: fc.Arbitrary<string>): Form => ({ type: "String", values, write: (s) => `"${escaped(s)}"` });
const strings = (from: fc.Arbitrary<number>, maxLength: number) =>
  fc.array(from, { maxLength }).map(core.stringOfCodes);
const STRING = text(strings(codes, 6));
/** From so few codes that two texts often share a part. */
const few = fc.constantFrom(0xffff, 0x1f600, 0xde00, 0xffffffff);
const SIMILAR = text(strings(few, 4));
const PATTERN = text(strings(few, 2));
const numerals = (...more: string[]) =>
  text(fc.oneof(fc.stringMatching(/^[0-9 +.ex\n]{0,3}$/), fc.constantFrom(...more)));

const list = (of: Form): Form => ({
  type: `List<&2, ${of.type}>`,
  values: fc.array(of.values, { maxLength: 4 }).map(core.toList),
  write: (items) => `[${core.toArray(items).map(of.write).join(", ")}]`,
});
const maybe = (of: Form): Form => ({
  type: `Maybe<&2, ${of.type}>`,
  write: (found) => (found.$ === "Some" ? `Some{${of.write(found.value)}}` : "None{}"),
});

const NAT = nat(40);
const SMALL = nat(5);

/** For each def, its parameters and then its result. */
const TWINS: Record<string, Form[]> = {
  "Nat.sub": [NAT, NAT, NAT],
  "Nat.div": [NAT, SMALL, NAT],
  "Nat.mod": [NAT, SMALL, NAT],
  "Nat.pow": [SMALL, SMALL, NAT],
  "Nat.show": [nat(2000), STRING],
  "Nat.read": [numerals("007", "00000000000000000012", "281474976710656", "1000000000000000"), maybe(NAT)],
  "U32.mod": [U32, U32, U32],
  "U32.shln": [U32, NAT, U32],
  "U32.shrn": [U32, NAT, U32],
  "U32.pow": [U32, NAT, U32],
  "U32.log2": [U32, NAT],
  "U32.popcount": [U32, NAT],
  "U32.ctz": [U32, NAT],
  "U32.show": [U32, STRING],
  "U32.hex": [U32, STRING],
  "U32.read": [numerals("4294967295", "4294967296", "04294967295", "42949672950"), maybe(U32)],
  "Char.to_u32": [CHAR, U32],
  "Char.from_u32": [U32, CHAR],
  "String.length": [STRING, NAT],
  "String.take": [STRING, SMALL, STRING],
  "String.drop": [STRING, SMALL, STRING],
  "String.get": [STRING, SMALL, maybe(CHAR)],
  "String.reverse": [STRING, STRING],
  "String.to_list": [STRING, list(CHAR)],
  "String.from_list": [list(CHAR), STRING],
  "String.concat": [list(STRING), STRING],
  "String.join": [list(STRING), PATTERN, STRING],
  "String.repeat": [STRING, SMALL, STRING],
  "String.to_upper": [STRING, STRING],
  "String.to_lower": [STRING, STRING],
  "String.order": [SIMILAR, SIMILAR, CMP],
  "String.starts_with": [SIMILAR, PATTERN, BOOL],
  "String.ends_with": [SIMILAR, PATTERN, BOOL],
  "String.contains": [SIMILAR, PATTERN, BOOL],
  "String.split": [SIMILAR, { ...CHAR, values: few.map(core.charFromU32) }, list(STRING)],
  "String.trim_start": [STRING, STRING],
  "String.trim_end": [STRING, STRING],
  "Map.diff": [SIMILAR, SIMILAR, NAT],
};

test.each(Object.entries(TWINS))("the twin of %s agrees with its equations", (name, forms) => {
  const twin = Reflect.get(
    core,
    name.toLowerCase().replace(/[._](.)/g, (_, initial) => initial.toUpperCase()),
  );
  const [parameters, result] = [forms.slice(0, -1), forms.at(-1)];
  const samples = fc.sample(fc.tuple(...parameters.map(({ values }) => values)), { seed: 1, numRuns: 60 });
  const claims = samples.map((args, index) => {
    const call = `${name}(${args.map((argument, place) => parameters[place].write(argument)).join(", ")})`;
    return `def claim${index}() -> {${call} == ${result.write(twin(...args))} : ${result.type}}:\n  {==}\n`;
  });
  expectAccepted(`import Base\n${claims.join("")}`);
});
