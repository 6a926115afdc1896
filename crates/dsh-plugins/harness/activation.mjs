// Which rows of a booting DSH really started. DSH 0.2 only warns about one that failed, and runs on without it.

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
