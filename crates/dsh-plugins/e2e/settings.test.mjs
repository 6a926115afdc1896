// Saved settings of the coding tools, and what a live change does to work in flight.
import assert from 'node:assert/strict'
import { copyFileSync, readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { after, afterEach, before, describe, test } from 'node:test'
import { host, needs, repoDir, startDsh } from '../harness/index.mjs'
import { descendants, isRunning } from '../harness/processes.mjs'
import { eventually } from '../harness/wait.mjs'
import { hold } from './calls.mjs'

const ROW = 'dsh-coding-tools'
const TOOLS = ['code_read', 'edit_ranges', 'ast_grep', 'lsp']
const DEFAULTS = {
  codeReadEnabled: true,
  editRangesEnabled: true,
  astGrepEnabled: true,
  lspEnabled: true,
  requireEditApproval: true,
  requireProcessStartApproval: true,
  allowWindowsPartialReadOnlyProcessConfinement: false,
}
const files = { 'f.txt': 'one\ntwo\nthree\n', 'a.js': 'f(1)\nf(2)\nf(3)\n', 'a.py': 'def f():\n    pass\n' }
const append = { file: 'f.txt', operations: [{ op: 'append', text: 'more\n' }] }
const search = { pattern: 'f($A)', paths: ['a.js'], limit: 1 }

async function offered(session) {
  const names = (await session.schemas()).map(tool => tool.name)
  return TOOLS.filter(tool => names.includes(tool))
}

/** The switches as the card gets them. */
async function shown(dsh) {
  const value = await dsh.inside(({ ctx }, row) => ctx.get('settings').describe().find(({ ns }) => ns === row).value, ROW)
  return Object.fromEntries(Object.entries(value).filter(([, position]) => typeof position === 'boolean'))
}

async function asksBeforeEditing(dsh) {
  const session = await dsh.session()
  await session.call('read', { file_path: 'f.txt' })
  const edit = await session.call('edit_ranges', append)
  assert(edit.ok, edit.text)
  return edit.approvals.length > 0
}

describe('live settings', () => {
  let dsh
  const update = values => dsh.updateSettings(ROW, values)
  const windowsOptIn = { allowWindowsPartialReadOnlyProcessConfinement: true }
  const offers = (session, tools) => eventually(async () => assert.deepEqual(await offered(session), tools))
  before(async () => {
    dsh = await startDsh({ plugins: ['tools'], files, approve: 'allowed-once', config: { [ROW]: { codeRead: { defaultLines: 2 } } } })
  })
  afterEach(() => dsh.inside(({ ctx }, row) => ctx.get('settings').replace(row, {}), ROW))
  after(() => dsh?.close())

  test('each tool goes and comes back, by its flat name and by its key', async () => {
    const session = await dsh.session()
    assert.deepEqual(await shown(dsh), DEFAULTS)
    const nested = [{ codeRead: { enabled: false } }, { versionedEdit: { enabled: false } }, { ast: { grepEnabled: false } }, { lsp: { enabled: false } }]
    for (const [index, tool] of TOOLS.entries()) {
      const flat = Object.keys(DEFAULTS)[index]
      const others = TOOLS.filter(other => other !== tool)
      for (const [values, tools] of [[nested[index], others], [{ [flat]: true }, TOOLS], [{ [flat]: false }, others]]) {
        await update(values)
        await offers(session, tools)
        assert.equal((await shown(dsh))[flat], tools === TOOLS)
      }
      await update({ [flat]: true })
    }
  })

  test('the model loses a tool in the middle of a turn, and the others stay as they were registered', async () => {
    await dsh.inside(({ ctx }) => void (globalThis.registered = ctx.tools.get('code_read')))
    await (await dsh.session()).turn(async model => {
      await update({ lspEnabled: false })
      const [read, lost] = await model.calls([['code_read', { file: 'f.txt' }], ['lsp', { action: 'symbols', file: 'a.py' }]])
      assert.equal(read.value.nextOffset, 3, "the row's other keys still hold")
      assert.equal(lost.code, 'UNKNOWN_TOOL')
      assert(!model.request.tools.some(tool => tool.name === 'lsp'))
    })
    assert(await dsh.inside(({ ctx }) => globalThis.registered === ctx.tools.get('code_read')))
  })

  test('the two prompts are switched one by one', async () => {
    const asksBeforeSearching = async () => (await (await dsh.session()).call('ast_grep', search)).approvals.length > 0
    await update({ requireEditApproval: false })
    assert.deepEqual([await asksBeforeEditing(dsh), await asksBeforeSearching()], [false, true])
    await update({ requireEditApproval: true, approvals: { processStart: false } })
    assert.deepEqual([await asksBeforeEditing(dsh), await asksBeforeSearching()], [true, false])
    await update({ requireEditApproval: 'no' })
    assert(await asksBeforeEditing(dsh))
  })

  test('a change voids tokens and cursors, and saving the same values does not', async () => {
    const session = await dsh.session()
    const { version } = (await session.call('code_read', { file: 'a.js' })).value
    const { cursor } = (await session.call('ast_grep', search)).value
    await update(DEFAULTS)
    assert((await session.call('ast_grep', { ...search, cursor })).ok)

    await update(windowsOptIn)
    assert.match((await session.call('ast_grep', { ...search, cursor })).text, /^Error: .*cursor/)
    const edit = await session.call('edit_ranges', { ...append, file: 'a.js', version })
    assert(!edit.ok, edit.text)
    assert.equal(dsh.read('a.js'), files['a.js'])
  })

  test('a read in flight is cancelled', async () => {
    const [session, bytes] = [await dsh.session(), await hold(dsh, 'read')]
    dsh.write({ 'unread.txt': 'text\n' })
    const read = session.call('code_read', { file: 'unread.txt' })
    await bytes.reached()
    await update(windowsOptIn)
    assert.equal((await read).code, 'ABORTED')
    await bytes.release()
  })

  test('an edit that is being written finishes, although its tool is switched off', async () => {
    const [session, original] = [await dsh.session(), dsh.read('f.txt')]
    await session.call('code_read', { file: 'f.txt' })
    const write = await hold(dsh, 'write')
    const editing = session.call('edit_ranges', append)
    await write.reached()
    await update({ editRangesEnabled: false })
    await offers(session, ['code_read', 'ast_grep', 'lsp'])
    await write.release()
    const edit = await editing
    assert.equal(edit.value?.applied, true, edit.text)
    assert.equal(dsh.read('f.txt'), `${original}more\n`)
  })

  test('an edit that awaits approval is not written', async t => {
    const [session, original, answer] = [await dsh.session(), dsh.read('f.txt'), Promise.withResolvers()]
    await session.call('code_read', { file: 'f.txt' })
    t.after(() => (dsh.approve = 'allowed-once'))
    dsh.approve = async () => {
      await update({ editRangesEnabled: false })
      await offers(session, ['code_read', 'ast_grep', 'lsp'])
      answer.resolve()
      return 'allowed-once'
    }
    const [edit] = await Promise.all([session.call('edit_ranges', append), answer.promise])
    assert(!edit.ok, edit.text)
    assert.equal(dsh.read('f.txt'), original)
  })

  test('the worker and the language servers stop, and start again when needed', needs('pyright-langserver'), async () => {
    const session = await dsh.session()
    const use = async () => {
      for (const call of [['ast_grep', search], ['lsp', { action: 'symbols', file: 'a.py' }]]) {
        const result = await session.call(...call)
        assert(result.ok, result.text)
      }
    }
    await use()
    const started = [/sightline-ast-worker/, /pyright/].map(program => descendants(dsh.pid, program))
    assert(started.every(found => found.length > 0))
    await update(windowsOptIn)
    await eventually(() => assert.deepEqual(started.flat().filter(({ pid }) => isRunning(pid)), []))
    await use()
  })

  test('no program can be chosen through the settings', async () => {
    const program = dsh.path('program.sh')
    writeFileSync(program, '#!/bin/sh\necho "[]"\n', { mode: 0o755 })
    const saving = update({ ast: { executable: program }, lsp: { servers: { own: { command: program, extensions: ['.txt'], languageId: 'text' } } } })
    await (host.isNew ? assert.rejects(saving, /not volatile/) : saving)
    const session = await dsh.session()
    assert.equal((await session.call('ast_grep', search)).value.total, 3)
    assert.deepEqual((await session.call('lsp', { action: 'symbols', file: 'f.txt' })).approvals, [])
    const described = await dsh.inside(({ ctx }, row) => ctx.get('settings').describe().find(({ ns }) => ns === row).schema, ROW)
    assert.doesNotMatch(JSON.stringify(described), /executable|servers|"string"/)
  })
})

describe('saved settings', () => {
  let dsh
  const row = { ast: { grepEnabled: false }, approvals: { editRanges: false } }
  before(async () => (dsh = await startDsh({ plugins: ['tools'], files, approve: 'allowed-once', config: { [ROW]: row } })))
  after(() => dsh?.close())

  async function restartWith(saved) {
    await dsh.stop()
    writeFileSync(dsh.settingsFile, JSON.stringify(host.isNew ? [{ id: ROW, config: { ...row, ...saved } }] : { [ROW]: saved }))
    await dsh.restart()
  }

  test("the row's values are the base", async () => {
    assert.deepEqual(await shown(dsh), { ...DEFAULTS, astGrepEnabled: false, requireEditApproval: false })
    assert.deepEqual(await offered(await dsh.session()), ['code_read', 'edit_ranges', 'lsp'])
    assert.equal(await asksBeforeEditing(dsh), false)
  })

  test('a bad value is named, switches its prompt on, and leaves the good ones in force', async () => {
    const bad = { requireEditApproval: 'false', requireProcessStartApproval: 0, allowWindowsPartialReadOnlyProcessConfinement: 'yes' }
    await restartWith({ ...bad, astGrepEnabled: [true], codeRead: { enabled: null }, lspEnabled: false })
    assert.deepEqual(await shown(dsh), { ...DEFAULTS, astGrepEnabled: false, lspEnabled: false })
    assert(await asksBeforeEditing(dsh))
    assert.equal(dsh.stderr.match(/`requireEditApproval` must be true or false; using true/g).length, 1)
    await dsh.updateSettings(ROW, { requireEditApproval: false })
    assert.equal(await asksBeforeEditing(dsh), false)
  })

  test('a section that is no mapping switches the prompts on', { skip: host.isNew && '0.2 has no separate section' }, async () => {
    await restartWith('off')
    assert.match(dsh.stderr, /must be an object/)
    assert(await asksBeforeEditing(dsh))
  })

  // One folder for each release, with every switch away from its default. Never edit an old one.
  const releases = join(repoDir, 'fixtures/saved-settings')
  for (const release of readdirSync(releases)) {
    test(`what release ${release} saved still opens`, async () => {
      await dsh.stop()
      copyFileSync(join(releases, release, host.isNew ? 'cordis.patch.yml' : 'settings.yaml'), dsh.settingsFile)
      await dsh.restart()
      assert.deepEqual(await shown(dsh), Object.fromEntries(Object.entries(DEFAULTS).map(([name, position]) => [name, !position])))
      assert.deepEqual(await offered(await dsh.session()), [])
    })
  }

  test('0.2 takes over what was saved on 0.1', { skip: !host.isNew && 'an upgrade to 0.2' }, async () => {
    await restartWith({})
    copyFileSync(join(releases, '0.1.0/settings.yaml'), join(dsh.home, 'settings.yaml'))
    await dsh.restart()
    const session = await dsh.session()
    await eventually(async () => assert.deepEqual(await offered(session), []))
  })
})
