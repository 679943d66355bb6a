// Finds the shortest way through a maze, breadth first. That is right only if the queue keeps its order.

import { empty, pop, push } from "./out/queue.js";

const MAZE = `
S..#....
.#.#.##.
.#...#..
.####.#.
.......E`;
const ROW = 9;

type Visit = { cell: number; steps: number };

function shortestWay(): number | undefined {
  const seen = new Set<number>();
  let next = pop(push(empty<Visit>(), { cell: MAZE.indexOf("S"), steps: 0 }));
  while (next.$ === "Oldest") {
    const { cell, steps } = next.item;
    if (MAZE[cell] === "E") return steps;
    seen.add(cell);
    const open = [cell + 1, cell - 1, cell + ROW, cell - ROW].filter(
      (to) => /[.E]/.test(MAZE[to] ?? "") && !seen.has(to),
    );
    next = pop(open.reduce((queue, to) => push(queue, { cell: to, steps: steps + 1 }), next.rest));
  }
  return undefined;
}

console.log(`${shortestWay()} steps`);
