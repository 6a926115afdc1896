// Each default limit from just above, and each feature at ten times its usual size, in one host under a cap on memory.
import assert from 'node:assert/strict'
import { readFileSync, writeFileSync } from 'node:fs'
import { after, before, test } from 'node:test'
import { startDsh } from '../harness/index.mjs'
import { fakeServer } from '../harness/lsp.mjs'
import { assertLands, assertRefused, bash, edit, editLine, lines } from './calls.mjs'

const MIB = 2 ** 20
const MAX_GROWTH_MIB = 400
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index))
const ofSize = bytes => `line 1;\n${'x'.repeat(99).concat('\n').repeat(bytes / 100 + 1)}`.slice(0, bytes)

let dsh
before(async () => {
  const config = { 'dsh-coding-tools': { lsp: { servers: { fake: fakeServer() } } } }
  dsh = await startDsh({ plugins: ['bridge', 'tools'], config, approve: 'allowed-once' })
})
after(() => dsh.close())

/** Gives `body` a new session in a new folder that holds `files`. */
function capped(name, files, body) {
  test(name, { timeout: 120_000 }, async t => {
    const folder = crypto.randomUUID()
    dsh.write(Object.fromEntries(Object.entries(files()).map(([file, text]) => [`${folder}/${file}`, text])))
    const session = await dsh.session({ cwd: dsh.path(folder) })
    const mebibytes = field => new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${dsh.pid}/status`, 'utf8'))[1] / 1024
    writeFileSync(`/proc/${dsh.pid}/clear_refs`, '5') // restarts the peak
    const resident = mebibytes('VmRSS')
    const refuses = async (pattern, ...call) => assert.match((await session.call(...call)).text, pattern)
    const value = async (...call) => {
      const result = await session.call(...call)
      assert(result.ok, result.text)
      return result.value
    }
    await body({ session, refuses, value })
    const growth = Math.round(mebibytes('VmHWM') - resident)
    t.diagnostic(`grew by ${growth} MiB`)
    assert(growth < MAX_GROWTH_MIB)
    await session.close()
  })
}

capped('maxSourceBytes', () => ({ at: ofSize(8 * MIB), over: ofSize(8 * MIB + 1) }), async ({ session }) => {
  await assertLands(session, bash('head -n 1 at'), bash('head -n 1 over'), editLine('at', 1))
  await assertRefused(session, editLine('over', 1))
})

const manyFiles = (count, text) => Object.fromEntries(times(count, index => [`src/${index % 50}/${index}.js`, text(index)]))

capped('maxEvidenceFiles, with ten times as many', () => manyFiles(2000, () => 'a\n'), async ({ session }) => {
  const shown = (await session.call(...bash('grep -rn a src'))).text.match(/^[^:\n]+/gm)
  await assertLands(session, edit(shown[199], 'a', 'b'))
  await assertRefused(session, edit(shown[200], 'a', 'b'))
})

capped("a command's length and nesting", () => ({ f: lines(2), g: lines(3) }), async ({ session }) => {
  const padded = (command, bytes) => bash(`${command} #`.padEnd(bytes, 'x'))
  await assertLands(session, padded('cat g', 32 * 1024), editLine('g', 1))
  await assertLands(session, padded('cat f', 32 * 1024 + 1), bash(`${'( '.repeat(25)}cat f${' )'.repeat(25)}`))
  await assertRefused(session, editLine('f', 1))
})

capped('code_read', () => ({ at: ofSize(16 * MIB), over: ofSize(16 * MIB + 1), short: 'a\n'.repeat(8 * MIB), wide: 'é'.repeat(4 * MIB) }), async ({ refuses, value }) => {
  await refuses(/maxFileBytes/, 'code_read', { file: 'over' })
  assert.equal((await value('code_read', { file: 'short', limit: 2001 })).nextOffset, 2001)
  assert.equal((await value('code_read', { file: 'short', offset: 8 * MIB })).lines, `${8 * MIB}:a\n`)
  assert.equal((await value('code_read', { file: 'wide' })).unobservedPreview.bytes, 8 * MIB)
  await value('code_read', { file: 'at' })
  await refuses(/would grow past/, 'edit_ranges', { file: 'at', operations: [{ op: 'append', text: 'x' }] })
})

capped('edit_ranges', () => ({ f: lines(2000), same: 'a\n'.repeat(4 * MIB) }), async ({ refuses, value }) => {
  const { version } = await value('code_read', { file: 'f', limit: 2000 })
  const inserts = (count, text) => ({ file: 'f', version, operations: times(count, index => ({ op: 'insert_after', start: index + 1, text })) })
  await refuses(/maxOperations/, 'edit_ranges', inserts(101, 'x'))
  await refuses(/maxOperations/, 'edit_ranges', inserts(50_000, 'x'))
  await refuses(/maxChangedBytes/, 'edit_ranges', inserts(1, 'x'.repeat(MIB + 1)))
  await refuses(/maxChangedBytes/, 'edit_ranges', inserts(1, 'x'.repeat(10 * MIB)))
  assert.equal((await value('edit_ranges', inserts(100, '\n'.repeat(10_000)))).totalLines, 1_002_000)

  await value('code_read', { file: 'same' })
  const misses = times(100, index => ({ op: 'delete', start: index + 1, expect: `absent ${index}` }))
  await refuses(/does not match expect; no line does/, 'edit_ranges', { file: 'same', operations: misses })
})

capped('ast_grep', () => ({ 'at.js': `f(1)//${'x'.repeat(2 * MIB - 6)}`, 'over.js': `f(1)//${'x'.repeat(2 * MIB - 5)}`, 'many.js': 'f(1)\n'.repeat(5001) }), async ({ refuses, value }) => {
  const search = (paths, more) => ['ast_grep', { pattern: 'f($A)', paths, ...more }]
  assert.equal((await value(...search(['at.js']))).total, 1)
  await refuses(/too large/, ...search(['over.js']))
  await refuses(/1 to 256/, ...search(times(257, () => 'at.js')))
  await refuses(/over the limit of 16384/, ...search(['at.js'], { pattern: 'x'.repeat(16 * 1024 + 1) }))
  const { total, omitted, matches } = await value(...search(['many.js'], { limit: 51 }))
  assert.deepEqual([total, omitted, matches.length], [5000, 1, 50])
})

capped('ast_grep over 20,000 files', () => manyFiles(20_000, index => `f(${index})\n`), async ({ value }) => {
  const { total, omitted, filesSearched } = await value('ast_grep', { pattern: 'f($A)', paths: ['src'] })
  assert.deepEqual([total + omitted, filesSearched], [20_000, 20_000])
})

capped('lsp', () => ({ 'at.x': ofSize(16 * MIB), 'over.x': ofSize(16 * MIB + 1), 'bad.x': 'bad\n'.repeat(5001) }), async ({ refuses, value }) => {
  const hover = (file, symbol = 'line') => ['lsp', { action: 'hover', file, line: 1, symbol }]
  await refuses(/maxDocumentBytes/, ...hover('over.x'))
  await refuses(/1024 bytes/, ...hover('at.x', 'x'.repeat(1025)))
  assert.equal((await value(...hover('at.x'))).total, 1)
  const { total, complete, counts } = await value('lsp', { action: 'diagnostics', file: 'bad.x' })
  assert.deepEqual([total, counts.omitted, complete], [5000, 1, false])
})
