// Runs inside DSH. A shell call varies by more than the bridge costs, so the bridge's share of each call is timed directly.
import { utimesSync } from 'node:fs'
import { join } from 'node:path'
import { interleave, median } from '../harness/measure.mjs'

/** Medians of the whole call, of the part of it that follows the tool's own work, and of reading `names` through `ctx.fs`. */
export default async function measure({ ctx, newSession, work }, command, names, rounds) {
  const [session, fs] = [await newSession(), ctx.get('fs')]
  const shares = []
  let [innerEnd, credited] = [0, 0]
  const disposers = [
    // The innermost listener returns just before the bridge starts, and the last `tools/result` listener runs after it has ended.
    ctx.on('tools/post-execute', (_exec, _result, next) => next().finally(() => (innerEnd = performance.now()))),
    ctx.on('tools/result', () => void shares.push(performance.now() - innerEnd)),
    ctx.on('sightline/seen', (_session, event) => void (credited = event.seen.length)),
  ]
  const timed = action => async round => {
    // A new version of each file, so that nothing comes from the bridge's cache.
    for (const name of names) utimesSync(join(work, name), round, round)
    const started = performance.now()
    await action()
    return performance.now() - started
  }
  const medians = await interleave({
    call: timed(() => session.call('bash', { command, description: 'Look at the code' })),
    reading: timed(() => Promise.all(names.map(async name => fs.readText(await fs.resolve(name, { cwd: work }))))),
  }, { rounds })
  for (const dispose of disposers) dispose()
  return { ...medians, bridge: median(shares), credited }
}
