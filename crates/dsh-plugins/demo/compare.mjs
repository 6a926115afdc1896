// Runs one task without and with the plugins, and measures what passes between the model and DSH.
import { execFileSync } from 'node:child_process'
import { cpSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { packages, repoDir, startDsh, tarballOf, toolsDir } from '../harness/index.mjs'

const bytes = text => Buffer.byteLength(text)

/** Node, TypeScript and the machine's own programs, whatever else the tests have fetched. */
const PATH = [dirname(process.execPath), join(toolsDir, 'js/node_modules/.bin'), '/usr/bin', '/bin'].join(delimiter)

/**
 * A task is `{prompt, plugins, stock(reply), sightline(reply), check(dsh)}`. The two scripts play the model:
 * `reply(...calls)` sends one model reply of `[tool, args]` calls and gives their results. `check` throws unless the job is done.
 */
export async function compare(task) {
  return { stock: await measure(task, task.stock, []), sightline: await measure(task, task.sightline, task.plugins) }
}

/** The sample project, and in its folder `dsh` a repository that stands for the checkout that DSH runs from. Gives that folder. */
function layOutWorkspace(work) {
  cpSync(join(repoDir, 'fixtures/demo'), work, { recursive: true })
  execFileSync('git', ['init', '--quiet', '--initial-branch', 'main', 'dsh'], { cwd: work })
  return join(work, 'dsh')
}

async function measure(task, play, plugins) {
  await using dsh = await startDsh({
    plugins: plugins.map(short => tarballOf(packages[short])),
    config(work) {
      const protectedCheckout = layOutWorkspace(work)
      return plugins.includes('guard') ? { 'source-guard': { protectedCheckout } } : {}
    },
    approve: 'allowed-once',
    env: { PATH },
  })
  const replies = []
  const session = await dsh.session()
  const { fixedBytes, ms } = await session.turn(async model => {
    const started = performance.now()
    await play(async (...calls) => {
      const results = await model.calls(calls)
      replies.push(calls.map(([tool, args], index) => ({
        tool, args, ...results[index], written: bytes(tool + JSON.stringify(args)), read: bytes(results[index].text),
      })))
      return results
    })
    const { system, tools } = model.request
    return { fixedBytes: bytes(system + JSON.stringify(tools)), ms: performance.now() - started }
  }, task.prompt)
  const outcome = await task.check(dsh)
  const calls = replies.flat()
  const sum = field => calls.reduce((total, call) => total + call[field], 0)
  return {
    replies, outcome, fixedBytes, ms,
    calls: calls.length,
    refusals: calls.filter(call => !call.ok).length,
    approvals: dsh.approvals.length,
    written: sum('written'),
    read: sum('read'),
  }
}
