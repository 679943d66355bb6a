// The matrix product's wasm. A task packs a block of the right operand, then four rows of the left at a time, and
// multiplies them in tiles that fit the registers. Every sum takes its terms in order: between blocks of terms it
// waits in the output, which rounds nothing.

import { type Local, WasmFunction } from "./encoder.js";
import {
  atLeast,
  below,
  type Code,
  choose,
  equals,
  least,
  load,
  loadLanes,
  loadSplat,
  loadWord,
  mask,
  minus,
  plus,
  quotient,
  remainder,
  simd,
  store,
  times,
  type Value,
  vectorOf,
} from "./instructions.js";
import { argument } from "./kernel.js";
import { each, LANES, storeUpTo, transpose } from "./vectors.js";

export const ROW_TILE = 4;
/** A packed block of the right operand is 512 KB, and is read in order; four rows of the left fit the first cache. */
export const COLUMN_BLOCK = 256;
const TERM_BLOCK = 512;
const PACKED_LEFT = 4 * COLUMN_BLOCK * TERM_BLOCK;
/** Where terms lie far apart, packing takes so many from every panel in turn: no more lines than share a cache set. */
const TERM_RUN = 8;
const UNROLLED_TERMS = 4;

/** In the order in which product.ts passes them. */
const ARGUMENTS = [
  "rows",
  "columns",
  "terms",
  "rowsPerTask",
  "columnsPerTask",
  "tasksDown",
  "tasksAcross",
  // Whether each term lies just after the one before.
  "leftIsDense",
  "rightIsDense",
  // The addresses of tables.
  "leftBatches",
  "rightBatches",
  "outputBatches",
  "leftRows",
  "outputRows",
  "rightColumns",
  "leftTerms",
  "rightTerms",
] as const;

const named = (name: (typeof ARGUMENTS)[number]): Code => argument(ARGUMENTS.indexOf(name));
const entry = (table: Value, index: Value): Value => plus(table, times(index, 4));

// Engines switch a function to its optimised code only between calls, so the hot loops are functions of their own.
const PACK_LEFT = 1;
const PACK_RIGHT = 2;
const STRIP = 3;

export const writeProduct = (): WasmFunction[] => [
  writeTask(),
  writePack(1, named("leftIsDense")),
  writePack(2, named("rightIsDense")),
  writeStrip(),
];

function writeTask(): WasmFunction {
  const f = new WasmFunction(2);
  const [task, packedRight] = f.parameters;
  const packedLeft = plus(packedRight, PACKED_LEFT);
  const firstRow = f.word(times(remainder(task, named("tasksDown")), named("rowsPerTask")));
  const endRow = f.word(least(plus(firstRow, named("rowsPerTask")), named("rows")));
  const block = f.word(quotient(task, named("tasksDown")));
  const column = f.word(times(remainder(block, named("tasksAcross")), named("columnsPerTask")));
  const width = f.word(least(named("columnsPerTask"), minus(named("columns"), column)));
  const batch = f.word(quotient(block, named("tasksAcross")));
  const left = f.word(loadWord(entry(named("leftBatches"), batch)));
  const right = f.word(loadWord(entry(named("rightBatches"), batch)));
  const output = f.word(entry(loadWord(entry(named("outputBatches"), batch)), column));

  f.range(0, named("terms"), TERM_BLOCK, (term) => {
    const count = f.word(least(TERM_BLOCK, minus(named("terms"), term)));
    const columns = entry(named("rightColumns"), column);
    f.call(PACK_RIGHT, packedRight, right, columns, width, entry(named("rightTerms"), term), count);
    f.range(firstRow, endRow, ROW_TILE, (row) => {
      const rows = entry(named("leftRows"), row);
      f.call(PACK_LEFT, packedLeft, left, rows, ROW_TILE, entry(named("leftTerms"), term), count);
      f.call(STRIP, packedLeft, packedRight, output, entry(named("outputRows"), row), width, count, term);
    });
  });
  return f;
}

/** The bytes of one packed panel, which holds `vectors` vectors for each term. */
const panelBytes = (terms: Value, vectors: number): Value => times(mask(plus(terms, 3), -4), 16 * vectors);

/** Whether a table's next offsets, enough for `vectors` vectors, are those of neighbouring floats. */
function adjacent(table: Value, vectors: number): Code {
  const agree = each(vectors, (index) => {
    const expected = simd("i32x4.add", loadSplat(table), vectorOf(LANES.map((lane) => 16 * index + 4 * lane)));
    return simd("i32x4.eq", load(table, 16 * index), expected);
  });
  return simd(
    "i32x4.all_true",
    agree.reduce((all, next) => simd("v128.and", all, next)),
  );
}

type Move = (to: Local, places: Local[]) => void;

/** Copies an operand into panels that hold `vectors` vectors for each term. Tables place its lanes and its terms. */
function writePack(vectors: 1 | 2, isDense: Value): WasmFunction {
  const f = new WasmFunction(6);
  const [packed, source, laneTable, lanes, termTable, terms] = f.parameters;
  const termBytes = 16 * vectors;
  const endLanes = f.word(entry(laneTable, lanes));
  const run = f.word(vectors === 1 ? TERM_BLOCK : choose(isDense, TERM_BLOCK, TERM_RUN));

  f.range(0, terms, run, (first) => {
    const from = f.word(entry(termTable, first));
    const end = f.word(entry(termTable, least(plus(first, run), terms)));
    const panel = f.word(plus(packed, times(first, termBytes)));

    /** Fills the panel from its `index`th vector on, `step` terms at a time, from the next `count` lanes of a table. */
    const sweep = (table: Local, index: number, count: number, step: number, move: Move): void => {
      const lines = each(count, (lane) => f.word(plus(source, loadWord(table, 16 * index + 4 * lane))));
      const to = f.word(plus(panel, 16 * index));
      const term = f.word(from);
      const turn = (): void => {
        const offset = f.word(loadWord(term));
        const places = lines.map((line) => f.word(plus(line, offset)));
        move(to, places);
        f.advance(term, 4 * step);
        f.advance(to, step * termBytes);
      };
      f.doWhile(turn, below(term, end));
    };
    const copy = (width: number, to: Local, place: Local): void => {
      for (let index = 0; index < width; index++) f.emit(store(to, load(place, 16 * index), 16 * index));
    };
    const turnSquare: Move = (to, places) => {
      const square = places.map((place) => load(place));
      for (const [term, vector] of transpose(f, square).entries()) f.emit(store(to, vector, term * termBytes));
    };
    const scattered = (table: Local, index: number): void =>
      f.when(
        isDense,
        () => sweep(table, index, 4, 4, turnSquare),
        () => sweep(table, index, 4, 1, (to, places) => f.emit(store(to, loadLanes(places)))),
      );
    /** Packs `width` vectors from the `index`th on: together if their lanes are neighbours, or else each apart. */
    const pack = (table: Local, index: number, width: number): void =>
      f.when(
        adjacent(plus(table, 16 * index), width),
        () => sweep(table, index, 1, 1, (to, [place]) => copy(width, to, place)),
        () => {
          if (width === 1) return scattered(table, index);
          pack(table, 0, 1);
          f.when(below(plus(table, 16), endLanes), () => pack(table, 1, 1));
        },
      );

    f.range(laneTable, endLanes, termBytes, (table) => {
      pack(table, 0, vectors);
      f.advance(panel, panelBytes(terms, vectors));
    });
  });
  return f;
}

/** Four rows of the output, in tiles of eight columns and then of up to four. Rows past the end repeat the last. */
function writeStrip(): WasmFunction {
  const f = new WasmFunction(7);
  const [packedLeft, panel, output, rowTable, width, terms, resumes] = f.parameters;
  const endLeft = f.word(plus(packedLeft, times(terms, 16)));

  const tile = (vectors: number, write: (address: Value, sum: Local, index: number) => void): void => {
    const rowAt = (row: number): Local => f.word(plus(output, loadWord(rowTable, 4 * row)));
    const sums = each(ROW_TILE, () => each(vectors, () => f.vector(vectorOf([0, 0, 0, 0]))));
    f.when(resumes, () => {
      for (const [row, line] of sums.entries()) {
        const address = rowAt(row);
        for (const [index, sum] of line.entries()) f.set(sum, load(address, 16 * index));
      }
    });
    const a = f.word(packedLeft);
    const b = f.word(panel);
    const addTerm = (): void => {
      // The order of these loads is worth a tenth on some processors.
      const lefts = [0, 1].map((row) => f.vector(loadSplat(a, 4 * row)));
      const rights = each(vectors, (index) => f.vector(load(b, 16 * index)));
      lefts.push(...[2, 3].map((row) => f.vector(loadSplat(a, 4 * row))));
      for (const [row, line] of sums.entries()) {
        for (const [index, sum] of line.entries()) {
          f.set(sum, simd("f32x4.add", sum, simd("f32x4.mul", lefts[row], rights[index])));
        }
      }
      f.advance(a, 16);
      f.advance(b, 32);
    };
    f.unrolled(UNROLLED_TERMS, addTerm, equals(a, endLeft));
    for (const [row, line] of sums.entries()) {
      const address = rowAt(row);
      for (const [index, sum] of line.entries()) write(address, sum, index);
    }
    f.advance(output, 16 * vectors);
  };

  f.while(atLeast(width, 8), () => {
    tile(2, (address, sum, index) => f.emit(store(address, sum, 16 * index)));
    f.advance(panel, panelBytes(terms, 2));
    f.advance(width, -8);
  });
  f.while(below(0, width), () => {
    tile(1, (address, sum) => storeUpTo(f, address, sum, width));
    f.advance(panel, 16);
    f.set(width, minus(width, least(width, 4)));
  });
  return f;
}
