// Draws the loss of each step of a training as an SVG picture.

import { max, mean, nice, range, ticks } from "d3-array";

const [WIDTH, HEIGHT] = [720, 400];
const [LEFT, RIGHT, TOP, BOTTOM] = [56, WIDTH - 32, 40, HEIGHT - 48];
const MOST_POINTS = 300;

/** Each point is the mean of some neighbouring steps, so that a long training gives a small and smooth picture. */
export function lossCurve(losses: readonly number[]): string {
  const stride = Math.max(1, Math.ceil(losses.length / MOST_POINTS));
  const points = range(0, losses.length, stride)
    .map((step) => ({ step, loss: mean(losses.slice(step, step + stride)) ?? Number.NaN }))
    .filter(({ loss }) => Number.isFinite(loss));
  const lastStep = Math.max(1, losses.length);
  const [, highest] = nice(0, max(points, ({ loss }) => loss) || 1, 5);
  const x = (step: number): string => (LEFT + ((RIGHT - LEFT) * step) / lastStep).toFixed(1);
  const y = (loss: number): string => (BOTTOM - ((BOTTOM - TOP) * loss) / highest).toFixed(1);

  const levels = ticks(0, highest, 5).map(
    (loss) =>
      `<path d="M${LEFT} ${y(loss)}H${RIGHT}" stroke="#ddd"/>` +
      `<text x="${LEFT - 8}" y="${y(loss)}" dy="4" text-anchor="end">${loss}</text>`,
  );
  const steps = ticks(0, lastStep, Math.min(8, lastStep)).map(
    (step) => `<text x="${x(step)}" y="${BOTTOM + 18}" text-anchor="middle">${step}</text>`,
  );
  const line = points.map(({ step, loss }) => `${x(step)},${y(loss)}`).join(" ");
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}"
  font-family="sans-serif" font-size="13">
<rect width="${WIDTH}" height="${HEIGHT}" fill="white"/>
<text x="${LEFT}" y="24" font-weight="bold">Training loss, in nats</text>
<text x="${(LEFT + RIGHT) / 2}" y="${HEIGHT - 10}" text-anchor="middle">step</text>
${[...levels, ...steps].join("\n")}
<polyline points="${line}" fill="none" stroke="#1f6feb" stroke-width="1.5"/>
</svg>
`;
}
