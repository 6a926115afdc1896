// What every bench shares. It imports nothing, so code that runs inside the host can use it too.

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b)
  return (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.ceil((sorted.length - 1) / 2)]) / 2
}

/**
 * Runs each of `sides`, `{name: round => cost}`, once per round, and gives `{name: median cost}`.
 * The order alternates, so that drift and each side's after-effects fall on all alike.
 */
export async function interleave(sides, { rounds = 21, warmUp = 2 } = {}) {
  const runs = Object.entries(sides).map(([name, run]) => ({ name, run, costs: [] }))
  for (let round = 0; round < warmUp + rounds; round++) {
    for (const { run, costs } of round % 2 ? runs.toReversed() : runs) costs.push(await run(round))
  }
  return Object.fromEntries(runs.map(({ name, costs }) => [name, median(costs.slice(warmUp))]))
}

/** Prints one case for `cargo xtask bench`: `{feature, case, ours, peer, peerName, goal?, floor?}`. The goal is the least peer/ours wanted. */
export function report(measurement) {
  console.log(JSON.stringify({ unit: 'ms', ...measurement }))
}
