// The `lsp` tool in DSH: approvals, confinement, faults, the end of its processes, and diagnostics after edits.
import assert from 'node:assert/strict'
import { readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { host, scratchDir, startDsh } from '../harness/index.mjs'
import { fakeServer, servers } from '../harness/lsp.mjs'
import { processes } from '../harness/processes.mjs'
import { eventually } from '../harness/wait.mjs'

const TRICKS = ['uptime', 'write', 'silence', 'garbage', 'huge', 'flood', 'die']
const files = { 'tricks.x': TRICKS.join('\n') }
const trick = (word, file = 'tricks.x') => ({ action: 'hover', file, line: TRICKS.indexOf(word) + 1, symbol: word })
const start = (lsp, options) => startDsh({ plugins: ['tools'], files, config: { 'dsh-coding-tools': { lsp } }, approve: 'allowed-once', ...options })

/** A server that forks, and ignores both `shutdown` and SIGTERM. `alive` counts it and its child. */
function stubbornServer() {
  const mark = crypto.randomUUID()
  const isOurs = ({ argv }) => argv[0] === process.execPath && argv.includes(mark)
  return { fake: fakeServer('--stubborn', mark), alive: () => processes().filter(isOurs).length }
}

test('a server starts with approval, once for each session, and cannot write', async () => {
  const withScratch = { ...fakeServer(), extensions: ['.y'], scratch: true }
  await using dsh = await start({ servers: { fake: fakeServer(), withScratch } }, { approve: undefined })
  dsh.write({ 'tricks.y': files['tricks.x'] })
  const session = await dsh.session()
  assert.match((await session.call('lsp', trick('uptime'))).text, /nobody can be asked.*approvals\.processStart/)
  dsh.approve = 'rejected'
  assert.match((await session.call('lsp', trick('uptime'))).text, /the user rejected the request to start the language server fake/)

  dsh.approve = 'allowed-once'
  assert.deepEqual((await session.call('lsp', { ...trick('uptime'), line: 99 })).approvals, [])
  const [first, second] = [await session.call('lsp', trick('uptime')), await session.call('lsp', trick('uptime'))]
  assert.deepEqual([first.approvals.length, second.approvals.length, second.text], [1, 0, first.text])
  const other = await (await dsh.session()).call('lsp', trick('uptime'))
  assert(other.approvals.length === 1 && other.text !== first.text)

  for (const file of ['tricks.x', 'tricks.y']) assert.match((await session.call('lsp', trick('write', file))).text, /^(EROFS|EACCES)$/)
  assert(!readdirSync(dsh.work).includes('written-by-server'))
})

test('under danger-full-access nobody is asked, and the server still cannot write', async () => {
  await using dsh = await start({ servers: { fake: fakeServer() } }, { env: { DSH_PERMISSION_MODE: 'danger-full-access' } })
  const { text, approvals } = await (await dsh.session()).call('lsp', trick('write'))
  assert.deepEqual([/^(EROFS|EACCES)$/.test(text), approvals], [true, []], text)
})

test('each fault gives a clear error, and the next call works', async () => {
  await using dsh = await start({ servers: { fake: fakeServer() }, timeoutMs: 3000, maxDiagnosticBytes: 1 << 20 })
  const session = await dsh.session()
  const faults = {
    silence: /fake did not answer textDocument\/hover in time \(lsp\.timeoutMs\)/,
    garbage: /fake sent something that is not LSP: "Segmentation fault/,
    huge: /fake sent a message of 4000000000 bytes, over the limit of 16777216 \(lsp\.maxMessageBytes\)/,
    flood: /fake sent a flood of diagnostics/,
    die: /fake closed its connection \(exit status 3\), saying "fatal error: out of memory"/,
  }
  for (const [fault, message] of Object.entries(faults)) {
    const { ok, text } = await session.call('lsp', trick(fault))
    assert.match(text, message)
    assert(!ok && text.length < 400)
    assert.match((await session.call('lsp', trick('uptime'))).text, /^\d+/)
  }
})

test('a stubborn server and its child are gone after the session, and after DSH', async () => {
  const { fake, alive } = stubbornServer()
  await using dsh = await start({ servers: { fake } })
  const ends = [session => session.close(), () => dsh.stop()]
  for (const end of ends) {
    const session = await dsh.session()
    assert((await session.call('lsp', trick('uptime'))).ok)
    await eventually(() => assert.equal(alive(), 2))
    await end(session)
    await eventually(() => assert.equal(alive(), 0))
  }
})

test('an idle server and its child are stopped, and the next call works', async () => {
  const { fake, alive } = stubbornServer()
  await using dsh = await start({ servers: { fake }, idleTimeoutMs: 500 })
  const session = await dsh.session()
  const first = await session.call('lsp', trick('uptime'))
  assert(alive() > 0)
  await eventually(() => assert.equal(alive(), 0))
  const second = await session.call('lsp', trick('uptime'))
  assert(second.ok && second.text !== first.text)
})

test('edits report what they broke, and what lsp shows can be edited', servers['typescript-language-server'].needs, async () => {
  const source = { 'a.ts': 'export function f() {\n  g()\n}\nfunction g() {}\nexport const old: string = 1\n', 'b.ts': "import { f } from './a'\nf()\n" }
  await using dsh = await start({ editTimeoutMs: 20_000 }, { files: source })
  await (await dsh.session()).turn(async model => {
    await model.call('read', { file_path: 'a.ts' })
    const edit = (old_string, new_string) => model.call('edit', { file_path: 'a.ts', old_string, new_string })
    assert.doesNotMatch((await edit('= 1', '= 2')).text, /Diagnostics/)
    assert.deepEqual(dsh.approvals, [])

    const references = await model.call('lsp', { action: 'references', file: 'a.ts', line: 1, symbol: 'f' })
    assert.equal(references.text, "3 references\na.ts\n1:export function f() {\nb.ts\n1:import { f } from './a'\n2:f()")
    const sighted = await model.call('edit_ranges', { file: 'b.ts', operations: [{ op: 'replace', start: 2, expect: 'f()', text: 'f(); f()' }] })
    assert.match(sighted.text, /\nDiagnostics \(fresh\): 0 problems$/)

    assert.doesNotMatch((await edit('= 2', '= 3')).text, /Diagnostics/)
    assert.match((await edit('  g()', '  g(1)')).text, /\nDiagnostics \(fresh\): 2 problems, 1 new\na\.ts\n2: {2}g\(1\)\n {2}\^ new error at column 5: Expected 0/)
    assert.match((await model.call('write', { file_path: 'c.ts', content: 'export const c = missing\n' })).text, /1 problem, 1 new/)
    assert.doesNotMatch((await model.call('write', { file_path: 'd.ts', content: 'export {}\n' })).text, /Diagnostics/)

    // A range one line short leaves a stray brace.
    const operations = [{ op: 'replace', start: 1, end: 2, expect: 'export', expectEnd: 'g(1)', text: 'export function f() {\n  g()\n}' }]
    const { text, value } = await model.call('edit_ranges', { file: 'a.ts', operations })
    assert.match(text, /2 problems, 1 new\na\.ts\n4:}\n {2}\^ new error/)
    assert.deepEqual(value.diagnostics.items.map(item => [item.line, item.new]), [[4, true], [6, false]])
  })
})

test('a program in code mode gets the items', async () => {
  await using dsh = await start({ servers: { fake: fakeServer() } }, { files: { 'a.x': 'bad\n' }, env: { DSH_TOOLS_MODE: host.codeMode } })
  await (await dsh.session()).turn(async model => {
    const code = "const { items, freshness } = await tools.lsp({ action: 'diagnostics', file: 'a.x' }); return `${freshness} ${items[0].line}`"
    assert.match((await model.call('run_code', { code, description: 'Check' })).text, /fresh 1/)
  })
})

for (const [when, delay] of [['before', 0], ['after', 700]]) {
  test(`another plugin that registers lsp ${when} ours keeps the name`, async () => {
    const plugin = join(scratchDir(), 'other.mjs')
    writeFileSync(plugin, `
      export const inject = ['tools']
      export async function apply(ctx) {
        if (${delay}) await new Promise(resolve => setTimeout(resolve, ${delay}))
        const output = { schema: { type: 'string' }, render: (_args, text) => [{ type: 'text', text }] }
        ctx.tools.register({ name: 'lsp', description: 'Theirs', parameters: { type: 'object' }, output, execute: async () => 'theirs' })
      }`)
    await using dsh = await start({}, { patch: [{ insert: [{ id: 'other', name: pathToFileURL(plugin).href }] }] })
    const session = await dsh.session()
    assert.equal((await session.call('lsp', {})).text, 'theirs')
    assert((await session.call('code_read', { file: 'tricks.x' })).ok)
    assert.match(dsh.stderr, /another plugin has a tool named lsp/)
  })
}
