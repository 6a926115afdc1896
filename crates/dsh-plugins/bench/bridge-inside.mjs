// Runs inside DSH. A shell call varies by more than the bridge costs, so the part that follows the command is timed apart.
import { utimesSync } from 'node:fs'
import { join } from 'node:path'

/** One call: its time, the time after the command, and the files credited. `reader` names a way to read the files in that time. */
export default async function measure({ ctx, session, work }, id, command, names, reader) {
  const fs = ctx.get('fs')
  const readers = {
    plain: target => fs.readText(target),
    snapshot: target => fs.stat(target).then(() => fs.readText(target)).then(() => fs.stat(target)),
  }
  let [commandEnd, after, credited] = [0, 0, 0]
  const disposers = [
    // The innermost listener returns just before the bridge starts, and the last `tools/result` listener runs after it has ended.
    ctx.on('tools/post-execute', async (_exec, _result, next) => {
      const decision = await next()
      commandEnd = performance.now()
      if (reader) await Promise.all(names.map(name => fs.resolve(name, { cwd: work }).then(readers[reader])))
      return decision
    }),
    ctx.on('tools/result', () => void (after = performance.now() - commandEnd)),
    ctx.on('sightline/seen', (_session, event) => void (credited = event.seen.length)),
  ]
  // A new version of each file, so that nothing comes from the bridge's cache.
  for (const name of names) utimesSync(join(work, name), new Date(), new Date())
  const { ms } = await session(id).call('bash', { command, description: 'Look at the code' })
  for (const dispose of disposers) dispose()
  return { ms, after, credited }
}
