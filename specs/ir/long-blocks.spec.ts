import { expect, test } from "vitest";
import { built } from "../support/built.js";
import { printed } from "./support.js";

/** Every variable is needed at the end, and the first is also matched, far from where it is bound. */
function block(steps: number): string {
  const names = Array.from({ length: steps }, (_, index) => `x${index}`);
  return `
def main() -> IO(Unit):
  do IO<Unit>:
    first : Maybe<String> <- IO.pure(Maybe<String>, Some{"first"})
${names.map((name, index) => `    ${name} : String <- IO.pure(String, "${index}")\n`).join("")}\
    IO.print(String.join([Maybe.default(&1, String, first, ""), ${names.join(", ")}], " "))
`;
}

test("a long block keeps all its variables", async () => {
  expect(await printed(block(140))).toBe(["first", ...Array(140).keys()].join(" "));
});

test("its code grows as its source does", () => {
  const [short, long] = [80, 240].map((steps) => built(`import Base\n${block(steps)}`)["main.ts"].length);
  expect(long / short).toBeLessThan(3.5);
});
