// Which rows of a booting DSH really started. DSH 0.2 only warns about one that failed, and runs on without it.
import { writeFileSync } from 'node:fs'

/** The state of a Cordis fiber whose plugin is running. */
const ACTIVE = 2

/** Waits for every row to settle, then gives `{id, name, state}` for each: 'active', 'disabled' or 'failed'. */
export async function settledRows(ctx) {
  const loader = ctx.get('loader')
  await loader.await()
  return Array.from(loader.entries(), ({ options: { id, name }, disabled, fiber }) => ({
    id, name, state: disabled ? 'disabled' : fiber?.state === ACTIVE ? 'active' : 'failed',
  }))
}

/** As a plugin, for `cargo xtask install`: writes the rows to `report`, and ends DSH. */
export function apply(ctx, { report }) {
  const exit = ctx.get('appExit')
  settledRows(ctx).then(rows => {
    writeFileSync(report, JSON.stringify(rows))
    // A moment for DSH to say why a row failed.
    setTimeout(exit, 500, 0)
  }, () => { /* DSH reports its own failure to boot. */ })
}
