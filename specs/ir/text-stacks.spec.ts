import fc from "fast-check";
import { expect, test } from "vitest";
import { charFromU32, codeAt, codeOnTop, codeWidth, popText, pushText } from "../../runtime/core/index.js";
import { codeOf, printed } from "./support.js";

const BRACKETS = `
def step(c: Char, stack: String) -> String:
  match c stack:
    case ')' SCon{'(', below}: below
    case other rest: SCon{other, rest}
def unmatched(text: String, stack: String) -> String:
  match text:
    case SNil{}: stack
    case SCon{c, rest}: unmatched(rest, step(c, stack))
`;

test("a string that is pushed and popped is never joined with `+`", async () => {
  const { words } = codeOf(BRACKETS, "unmatched");
  expect(words).toEqual(expect.arrayContaining(["pushText", "popText", "codeOnTop"]));
  expect(words).not.toContain("String.append");
  const text = `String.repeat("(😀(", 400n) ++ String.repeat("(()", 900n) ++ String.repeat(")", 901n)`;
  const main = `def main() -> String: unmatched(${text}, "")`;
  expect(await printed(BRACKETS + main)).toBe(`"😀(${"(😀(".repeat(399)}"`);
});

test("a string that is only built, or only read, is left alone", () => {
  const source = `
def flip(text: String, flipped: String) -> String:
  match text:
    case SNil{}: flipped
    case SCon{c, rest}: flip(rest, SCon{c, flipped})`;
  expect(codeOf(source, "flip").words.filter((word) => /Text|OnTop/.test(word))).toEqual([]);
});

test("pushes, pops and looks give what plain strings give, on any string made so far", () => {
  const top = fc.array(fc.constantFrom(97, 98, 0x1f600, 0xd800), { maxLength: 3 });
  const move = fc.record({ back: fc.nat(5), tops: fc.array(top, { maxLength: 50, size: "max" }), depth: fc.nat(80) });
  const property = fc.property(fc.array(move, { minLength: 20, maxLength: 40 }), (moves) => {
    const texts = ["x", "y", "z", "w", "v", "u"].map((letter) => letter.repeat(600));
    for (const { back, tops, depth } of moves) {
      let [text, plain] = [texts[back], texts[back]];
      for (const top of tops.map((codes) => codes.map(charFromU32).join("")))
        [text, plain] = [pushText(top, text), top + plain];
      let offset = 0;
      for (let left = depth; left > 0 && offset < plain.length - 4; left--) offset += codeWidth(codeAt(plain, offset));
      const popped = popText(text, offset);
      const looks = [codeOnTop(text, offset), codeOnTop(popped, 0)];
      expect([text, popped, ...looks]).toEqual([plain, plain.slice(offset), ...looks.map(() => codeAt(plain, offset))]);
      texts.unshift(popped);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});
