// Draws, for each row, how many times as fast bendts is as the fastest peer.

const [WIDTH, LEFT, RIGHT, TOP, ROW] = [760, 190, 170, 64, 24];
const TICKS = [0.5, 1, 2, 4, 8, 16, 32];

const text = (x, y, content, attributes = "") => `<text x="${x.toFixed(1)}" y="${y}"${attributes}>${content}</text>`;

/** `results` have a `name`, the `ratio` of our time to the fastest peer's, and that `peer`'s name. */
export function chart(results, machine) {
  const span = Math.log2(TICKS.at(-1) / TICKS[0]);
  const xOf = (speed) => LEFT + (WIDTH - LEFT - RIGHT) * Math.min(Math.max(Math.log2(speed / TICKS[0]) / span, 0), 1);
  const bottom = TOP + ROW * results.length;
  const grid = TICKS.flatMap((tick) => [
    `<path d="M${xOf(tick).toFixed(1)} ${TOP - 4}V${bottom}" stroke="${tick === 1 ? "#57606a" : "#d8dee4"}"/>`,
    text(xOf(tick), bottom + 16, `${tick}×`, ' text-anchor="middle" fill="#57606a"'),
  ]);
  const bars = results.flatMap(({ name, ratio, peer }, index) => {
    const y = TOP + ROW * index;
    const [from, to] = [xOf(1), xOf(1 / ratio)].sort((a, b) => a - b);
    const fill = ratio <= 1 ? "#0969da" : "#cf222e";
    return [
      text(LEFT - 8, y + 14, name, ' text-anchor="end"'),
      `<rect x="${from.toFixed(1)}" y="${y + 2}" width="${(to - from).toFixed(1)}" height="16" fill="${fill}"/>`,
      text(to + 6, y + 14, `${(1 / ratio).toFixed(1)}× <tspan fill="#57606a">${peer}</tspan>`),
    ];
  });
  const size = `viewBox="0 0 ${WIDTH} ${bottom + 28}" width="${WIDTH}"`;
  return `${[
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="12" fill="#1f2328">`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    text(16, 24, "Speed of bendts over the fastest JavaScript peer", ' font-size="16" font-weight="bold"'),
    text(16, 43, `One thread, best of interleaved rounds, logarithmic scale. ${machine}`, ' fill="#57606a"'),
    ...grid,
    ...bars,
    "</svg>",
  ].join("\n")}\n`;
}
