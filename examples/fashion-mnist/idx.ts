// Reads gzipped IDX files of bytes: four bytes that give the type and the rank, a 32-bit size for each axis, and then
// the data. A file is unpacked as a stream, so memory follows what it really holds and never what its header claims.

import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";

const UNSIGNED_BYTES = 0x0800;
const MOST_ITEMS = 1_000_000;

/** How many items the header promises. */
function countIn(header: Buffer, item: readonly number[]): number {
  const rank = 1 + item.length;
  if (header.readUInt32BE(0) !== UNSIGNED_BYTES + rank)
    throw new Error(`it is not an IDX file of bytes of rank ${rank}`);
  const [count, ...sizes] = Array.from({ length: rank }, (_, axis) => header.readUInt32BE(4 + 4 * axis));
  if (String(sizes) !== String(item)) throw new Error(`its items are ${sizes.join(" by ")}, not ${item.join(" by ")}`);
  if (count < 1 || count > MOST_ITEMS)
    throw new Error(`it claims ${count} items, and may have from 1 to ${MOST_ITEMS}`);
  return count;
}

async function dataIn(chunks: AsyncIterable<Buffer>, item: readonly number[]): Promise<Uint8Array> {
  const headerSize = 8 + 4 * item.length;
  const itemSize = item.reduce((product, size) => product * size, 1);
  const parts: Buffer[] = [];
  let found = -headerSize;
  let promised: number | undefined;
  for await (const chunk of chunks) {
    parts.push(chunk);
    found += chunk.length;
    if (found >= 0) promised ??= itemSize * countIn(Buffer.concat(parts), item);
    if (promised && found > promised)
      throw new Error(`it holds more than the ${promised} bytes that its header promises`);
  }
  if (promised === undefined) throw new Error("it ends inside its header");
  if (found < promised) throw new Error(`it holds ${found} of the ${promised} bytes that its header promises`);
  return Buffer.concat(parts).subarray(headerSize);
}

/** The bytes of all the items, each of which must have the shape `item`. */
export async function readIdx(path: string, item: readonly number[]): Promise<Uint8Array> {
  try {
    // An error at any stage also ends the last stream, and is thrown where that is read.
    return await dataIn(
      pipeline(createReadStream(path), createGunzip(), () => {}),
      item,
    );
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new Error(
      `cannot read ${path}: ${code?.startsWith("Z_") ? `it is not a whole gzip file (${message})` : message}`,
    );
  }
}
