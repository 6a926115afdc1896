import { setTimeout as sleep } from 'node:timers/promises'

/** Repeats `check` until it stops throwing, and throws its last error after ten seconds. */
export async function eventually(check) {
  const deadline = Date.now() + 10_000
  for (;;) {
    try {
      return await check()
    } catch (error) {
      if (Date.now() > deadline) throw error
      await sleep(50)
    }
  }
}
