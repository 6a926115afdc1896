// `ast_grep` beside the ast-grep CLI, on real code: the JavaScript that the pinned DSH host installs.
import assert from 'node:assert/strict'
import { globSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { runAstGrep } from '../harness/ast-grep.mjs'
import { startDsh, toolsDir } from '../harness/index.mjs'
import { interleave, report } from '../harness/measure.mjs'

const CONFINED = ['bwrap', '--ro-bind', '/', '/', '--dev', '/dev', '--proc', '/proc', '--die-with-parent', '--']
const THROWS = 'throw new Error($$$A)'
const modules = join(toolsDir, 'dsh-0.1/node_modules')
const stats = globSync('**/*.js', { cwd: modules }).toSorted().map(name => [name, statSync(join(modules, name))])
const sized = (least, most) => stats.filter(([, stat]) => stat.isFile() && stat.size >= least && stat.size <= most).map(([name]) => name)
const source = name => readFileSync(join(modules, name), 'utf8')

await using dsh = await startDsh({ plugins: ['tools'], config: { 'dsh-coding-tools': { approvals: { processStart: false } } } })

/** Times both sides, which must find equally many matches. `ours(round)` gives the result of a call. */
async function compare(name, goal, peerName, rounds, { ours, peer, floor }) {
  const counts = { ours: [], peer: [] }
  const sides = {
    async ours(round) {
      const { ok, text, value, ms } = await ours(round)
      assert(ok, text)
      counts.ours.push(value.total + value.omitted)
      return ms
    },
    peer(round) {
      const { lines, ms } = peer(round)
      counts.peer.push(lines.length)
      return ms
    },
  }
  const medians = await interleave({ ...sides, ...(floor && { floor }) }, rounds)
  assert.deepEqual(counts.ours, counts.peer, name)
  report({ feature: 'ast_grep', case: name, ...medians, peerName, goal })
}

const session = await dsh.session()
const withThrows = names => names.map(source).filter(text => text.includes('throw new Error'))
const confinedCli = input => runAstGrep(['--pattern', THROWS, '--lang', 'javascript', '--stdin'], { wrapper: CONFINED, input })

const small = [...new Set(withThrows(sized(9000, 11_000)))].slice(0, 71)
dsh.write(Object.fromEntries(small.map((text, index) => [`small/${index}.js`, text])))
await compare('first search of 10 KB', 4, 'ast-grep CLI, confined', { rounds: small.length - 10, warmUp: 10 }, {
  ours: round => session.call('ast_grep', { pattern: THROWS, paths: [`small/${round}.js`] }),
  peer: round => confinedCli(small[round]),
})

const [large] = withThrows(sized(180_000, 220_000))
dsh.write({ 'large.js': large })
await compare('repeated search of 200 KB', 5, 'ast-grep CLI, confined', { rounds: 15 }, {
  ours: () => session.call('ast_grep', { pattern: THROWS, paths: ['large.js'] }),
  peer: () => confinedCli(large),
})

const candidates = sized(2000, 60_000)
const tree = Array.from({ length: 2000 }, (_, index) => candidates[Math.floor((index * candidates.length) / 2000)])
dsh.write(Object.fromEntries(tree.map(name => [`tree/${name}`, source(name)])))
const onTree = (own, pattern) => own.call('ast_grep', { pattern, paths: ['tree'] })
const cliOnTree = pattern => runAstGrep(['--pattern', pattern, 'tree'], { cwd: dsh.work })

/** A change of settings leaves nothing cached, and the worker's start is part of the time. */
let asksBeforeEdits = true
async function cold(pattern) {
  await dsh.updateSettings('dsh-coding-tools', { requireEditApproval: (asksBeforeEdits = !asksBeforeEdits) })
  await sleep(200)
  return onTree(session, pattern)
}

/** Runs inside DSH: the time to list the tree through `ctx.fs`, and with `reads` to read its files too. It parses nothing. */
async function walkTree({ ctx, work }, reads) {
  const [fs, started] = [ctx.get('fs'), performance.now()]
  const visit = ({ type, target }) => (type === 'directory' ? fs.listDir(target).then(entries => Promise.all(entries.map(visit))) : reads && fs.readText(target))
  await visit({ type: 'directory', target: await fs.resolve('tree', { cwd: work }) })
  return performance.now() - started
}

for (const [name, goal, pattern] of [['a rare name', 3, 'clearTimeout($A)'], ['no literal', 0.8, '$A ? $B : $B']]) {
  await compare(`2,000 files, first search for ${name}`, goal, 'ast-grep CLI', { rounds: 5, warmUp: 0 }, {
    ours: () => cold(pattern),
    peer: () => cliOnTree(pattern),
    floor: () => dsh.inside(walkTree, true),
  })
}

await onTree(session, '$A ? $B : $B')
const seconds = [THROWS, '$A.push($B)', '$A instanceof $B', 'typeof $A === $B', 'new Map($$$)']
await compare('2,000 files, a second pattern', 5, 'ast-grep CLI', { rounds: seconds.length, warmUp: 0 }, {
  ours: round => onTree(session, seconds[round]),
  peer: round => cliOnTree(seconds[round]),
  floor: () => dsh.inside(walkTree, false),
})
