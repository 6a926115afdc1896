// A short seeded run by default. `SIGHTLINE_STRESS=full` makes it 10,000 calls over 50 sessions.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { needs, startDsh } from '../harness/index.mjs'
import { eventually } from '../harness/wait.mjs'
import { toolProcesses } from './stress-run.mjs'

const isFull = process.env.SIGHTLINE_STRESS === 'full'
const size = isFull ? { sessions: 50, calls: 10_000, kills: 20 } : { sessions: 8, calls: 600, kills: 3 }

test('under mixed load no edit is misplaced, no reported write is lost and no process is left', needs('clangd'), async t => {
  await using dsh = await startDsh({ plugins: ['bridge', 'tools', 'guard'], approve: 'allowed-once' })
  const { problems, outcomes, memory } = await dsh.inside(new URL('stress-run.mjs', import.meta.url), { ...size, seed: 7 })
  t.diagnostic(`resident MB at each tenth: ${memory.join(', ')}`)
  t.diagnostic(JSON.stringify(Object.entries(outcomes).toSorted()))
  assert.deepEqual(problems, [])
  for (const tool of ['code_read', 'bash', 'edit_ranges', 'edit', 'ast_grep', 'lsp']) assert(outcomes[`${tool} ok`] > 0, tool)
  if (isFull) assert(Math.max(...memory.slice(5)) < 1.25 * Math.max(...memory.slice(0, 5)), 'memory keeps growing')
  await eventually(() => assert.deepEqual(toolProcesses(dsh.pid), []))
})

test('when DSH is killed in mid-edit, the file is wholly old or wholly new', async () => {
  const content = round => `round ${round}\n${'a line of filler, é\n'.repeat(200_000)}round ${round}\n`
  await using dsh = await startDsh({ plugins: ['tools'], files: { 'f.txt': content(0) }, env: { DSH_PERMISSION_MODE: 'danger-full-access' } })
  let round = 0
  for (let kill = 0; kill < size.kills; kill++) {
    const session = await dsh.session()
    for (const offset of [1, 200_002]) await session.call('code_read', { file: 'f.txt', offset, limit: 1 })
    async function edit() {
      const operations = [1, 200_002].map(start => ({ op: 'replace', start, expect: `round ${round}`, text: `round ${round + 1}` }))
      assert((await session.call('edit_ranges', { file: 'f.txt', operations })).ok)
      round++
    }
    await edit()
    const editing = (async () => {
      for (;;) await edit()
    })().catch(error => error)
    await sleep(20 + ((kill * 17) % 50))
    await dsh.restart('SIGKILL')
    assert(!((await editing) instanceof assert.AssertionError))
    if (dsh.read('f.txt') !== content(round)) assert(dsh.read('f.txt') === content(++round), 'the file is torn')
  }
})
