// Times contenders in turns, so that a noisy moment costs them all alike, and keeps each one's best turn.

const WARM_UP_MS = 150;
const TURN_MS = 4;
/** A call that takes longer than this evens the noise out by itself, and gets only a few turns. */
const SLOW_MS = 500;
const SLOW_ROUNDS = 4;

async function turn(run, calls) {
  const start = performance.now();
  for (let call = 0; call < calls; call++) {
    const pending = run();
    if (pending instanceof Promise) await pending;
  }
  return (performance.now() - start) / calls;
}

/** Gives engines time to optimise, and finds how many calls fill a turn. */
async function warmUp(run) {
  let calls = 1;
  for (const end = performance.now() + WARM_UP_MS; performance.now() < end; ) {
    calls = Math.ceil(TURN_MS / (await turn(run, calls)));
  }
  return calls;
}

/** Milliseconds for one call of each function. */
export async function bestTimes(runs, rounds) {
  const calls = [];
  for (const run of runs) calls.push(await warmUp(run));
  const best = runs.map(() => Infinity);
  for (let round = 0; round < rounds; round++) {
    for (const [index, run] of runs.entries()) {
      if (round >= SLOW_ROUNDS && best[index] > SLOW_MS) continue;
      best[index] = Math.min(best[index], await turn(run, calls[index]));
    }
  }
  return best;
}
