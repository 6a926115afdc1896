// `code_read` and `edit_ranges` with their package alone.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { chmodSync, readFileSync, statSync, symlinkSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { after, before, test } from 'node:test'
import { host, startDsh, writeFiles } from '../harness/index.mjs'
import { inject, lines } from './calls.mjs'

const replace = (start, text, expect) => [{ op: 'replace', start, text, ...(expect && { expect }) }]

let dsh
before(async () => (dsh = await startDsh({ plugins: ['tools'], approve: 'allowed-once' })))
after(() => dsh.close())

/** A new session that has read the start of a new file. */
async function opened(content, { on = dsh, file = `${crypto.randomUUID()} é.txt`, limit = 200 } = {}) {
  on.write({ [file]: content })
  const session = await on.session()
  const read = await session.call('code_read', { file, limit })
  const edit = (operations, extra, options) =>
    session.call('edit_ranges', { file, version: read.value.version, operations, ...extra }, options)
  async function refused(code, pattern, ...args) {
    const [bytes, result] = [on.read(file, null), await edit(...args)]
    assert.equal(result.code, code, result.text)
    assert.match(result.text, pattern)
    assert.deepEqual(on.read(file, null), bytes)
    return result
  }
  return { session, file, read, edit, refused }
}

test('in the agent loop, an edit keeps the BOM, mixed endings, the mode and a symlink', async () => {
  dsh.write({ 'real.txt': '\ufeffa\r\nb\nc\r\nd' })
  chmodSync(dsh.path('real.txt'), 0o751)
  symlinkSync('real.txt', dsh.path('link.txt'))
  await (await dsh.session()).turn(async model => {
    const [, version] = /version (\w{8})/.exec((await model.call('code_read', { file: 'link.txt' })).text)
    const edit = await model.call('edit_ranges', { file: 'link.txt', version, operations: [...replace(1, 'x\ny'), { op: 'delete', start: 3 }] })
    assert(edit.ok, edit.text)
    assert.match(edit.approvals[0], /link\.txt: replace 1, delete 3$/)
  })
  assert.equal(dsh.read('real.txt'), '\ufeffx\r\ny\r\nb\nd')
  assert.equal(statSync(dsh.path('real.txt')).mode & 0o777, 0o751)
})

test('DSH gets a read card and a diff card', async () => {
  const { file, read, edit } = await opened('a\nb:1\n')
  const edited = await edit(replace(1, 'x'))
  const cards = await dsh.inside(({ ctx }, results) => results.map(([tool, { text, meta }]) =>
    ctx.get('tools').get(tool).presentResult({}, { isError: false, content: [{ type: 'text', text }], meta })), [['code_read', read], ['edit_ranges', edited]])
  const path = dsh.path(file)
  assert.deepEqual(cards, [
    { card: 'read', path, offset: 1, totalLines: 2, lines: [{ number: 1, text: 'a' }, { number: 2, text: 'b:1' }] },
    { card: 'diff', diffs: [{ path, oldText: 'a\nb:1', newText: 'x\nb:1' }] },
  ])
})

test('a page is never spilled, and only full coverage is published as observed', async () => {
  const { session, file, read, edit } = await opened(`${'語'.repeat(20)}x\n`.repeat(1200), { limit: 2000 })
  assert(read.text.includes(read.value.lines) && read.value.nextOffset > 500)
  assert.deepEqual([read.observed, (await edit(replace(1, 'y'))).observed], [[], []])
  assert.equal((await session.call('write', { file_path: file, content: '' })).code, 'FS_NOT_OBSERVED')
  assert.equal((await session.call('code_read', { file, offset: read.value.nextOffset, limit: 2000 })).observed.length, 1)
  assert((await session.call('write', { file_path: file, content: '' })).ok)
})

test('the stock tools and these share one account of what was seen', async () => {
  dsh.write({ 'shared.txt': lines(100) })
  const session = await dsh.session()
  const edit = (...args) => session.call('edit_ranges', { file: 'shared.txt', operations: replace(...args) })
  await session.call('read', { file_path: 'shared.txt', offset: 10, limit: 5 })
  assert((await session.call('edit', { file_path: 'shared.txt', old_string: 'line 1;', new_string: 'one\ntwo' })).ok)
  assert.equal((await edit(12, 'moved', 'line 11;')).observed.length, 1)
  assert.equal((await edit(51, 'x', 'line 50;')).code, 'FS_NOT_OBSERVED')
  await session.call('grep', { pattern: 'line 70;', path: 'shared.txt' })
  assert((await edit(71, 'found', 'line 70;')).ok)
  assert((await session.call('edit', { file_path: 'shared.txt', old_string: 'line 99;', new_string: 'still observed' })).ok)
})

test('touch and chmod are no change, but other bytes of the same length are', async () => {
  const { file, edit, refused } = await opened('a\nb\n')
  dsh.write({ [file]: 'a\nc\n' })
  await refused('FS_STALE_VERSION', /stale/, replace(1, 'x'))
  const again = await opened('a\nb\n')
  utimesSync(dsh.path(again.file), 1, 1)
  chmodSync(dsh.path(again.file), 0o600)
  assert((await again.edit(replace(1, 'x'))).ok)
  assert(!(await edit(replace(1, 'x'))).ok)
})

test('what is not a UTF-8 file within the limit is refused by name', async () => {
  dsh.write({ latin: Buffer.from('n=1\n#\xE9\n', 'latin1'), nul: `${'a\n'.repeat(5000)}\0`, 'folder/f': '', huge: Buffer.alloc(2 ** 24 + 1, 'a\n') })
  execFileSync('mkfifo', [dsh.path('fifo')])
  const session = await dsh.session()
  const cases = [
    ['latin', 'FS_NOT_TEXT', /not valid UTF-8/],
    ['nul', 'FS_NOT_TEXT', /NUL/],
    ['folder', 'FS_NOT_REGULAR_FILE', /directory/],
    ['fifo', 'FS_NOT_REGULAR_FILE', /not a regular file/],
    ['huge', 'FS_TOO_LARGE', /maxFileBytes/],
    ['absent', 'FS_NOT_FOUND', /does not exist/],
  ]
  for (const [file, code, cause] of cases) {
    for (const [tool, args] of [['code_read', {}], ['edit_ranges', { operations: [{ op: 'append', text: 'x' }] }]]) {
      const result = await session.call(tool, { file, ...args })
      assert.equal(result.code, code)
      assert.match(result.text, cause)
    }
  }
  assert.equal(dsh.read('latin', 'latin1'), 'n=1\n#\xE9\n')
})

test('bad arguments are refused before anyone is asked', async () => {
  const { refused } = await opened('a\nb\n')
  await refused('INVALID_ARGS', /lone surrogate/, replace(1, 'x\ud83d'))
  await refused('INVALID_ARGS', /unknown field `path`.*The form is/, replace(1, 'x'), { path: 'f' })
  await refused('INVALID_ARGS', /maxChangedBytes/, replace(1, 'x'.repeat(2 ** 20)))
  assert.deepEqual((await refused('INVALID_ARGS', /overlap/, [...replace(1, 'x'), ...replace(1, 'y')])).approvals, [])
})

test('a refused or unanswerable approval, and a cancelled call, change nothing', async t => {
  t.after(() => (dsh.approve = 'allowed-once'))
  const { refused } = await opened('a\n')
  dsh.approve = 'rejected'
  assert.doesNotMatch((await refused('NOT_APPROVED', /user rejected/, replace(1, 'x'))).text, /approvals\./)
  dsh.approve = undefined
  await refused('NOT_APPROVED', /approvals\.editRanges/, replace(1, 'x'))
  dsh.approve = () => new Promise(done => setTimeout(done, 300, 'allowed-once'))
  await refused('ABORTED', /cancelled/, replace(1, 'x'), {}, { abort: 50 })
})

test("another plugin's veto stands", async () => {
  const { refused } = await opened('a\n')
  await inject(dsh, 'veto')
  await refused('FS_PERMISSION_DENIED', /locked/, replace(1, 'x'))
})

test('a write that fails or comes too late says so', async () => {
  const { file, edit, refused } = await opened('a\n')
  await inject(dsh, 'failed write')
  await refused('FS_IO_ERROR', /not written: the disk is full/, replace(1, 'x'))
  await inject(dsh, 'outside save before the write')
  assert.equal((await edit(replace(1, 'x'))).code, 'FS_STALE_VERSION')
  assert.equal(dsh.read(file), 'a\noutside\n')
})

test('a committed write is reported as applied, whatever follows', async () => {
  for (const fault of ['outside save after the write', 'failed read after the write']) {
    const { edit } = await opened('a\n')
    await inject(dsh, fault)
    const { value, text } = await edit(replace(1, 'x'))
    assert.deepEqual([value.applied, value.landedExact, value.newVersion, value.intendedVersion.length], [true, false, undefined, 8])
    assert(text.includes(value.postWriteWarning))
  }
  const { file, edit } = await opened('a\n')
  await inject(dsh, 'slow return from the write')
  assert.match((await edit(replace(1, 'x'), {}, { abort: 400 })).text, /had already been applied/)
  assert.equal(dsh.read(file), 'x\n')
})

test('of many edits at once on one version, exactly one lands', async () => {
  const { file, edit } = await opened(lines(20))
  const results = await Promise.all(Array.from({ length: 20 }, (_, index) => edit([{ op: 'delete', start: index + 1 }])))
  assert.deepEqual(results.map(({ code }) => code).toSorted(), [...Array(19).fill('FS_STALE_VERSION'), undefined])
  assert.equal(dsh.read(file), lines(20).replace(`line ${results.findIndex(({ ok }) => ok) + 1};\n`, ''))
})

test('a long diff is cut, and stored whole', async () => {
  const { edit } = await opened(lines(2000), { limit: 2000 })
  const { value } = await edit([{ op: 'delete', start: 1, end: 2000 }])
  assert(JSON.stringify(value).length <= 8192)
  assert.equal(readFileSync(value.diffSpill).length, value.diffBytes)
})

test('a pruned result no longer unlocks its lines', async () => {
  dsh.write({ 'pruned.txt': lines(2000) })
  const session = await dsh.session()
  await session.turn(async model => {
    await model.call('code_read', { file: 'pruned.txt', offset: 1000, limit: 3 })
    await model.call('code_read', { file: 'pruned.txt', limit: 1500 })
    const { pruned } = await dsh.inside(({ ctx, session: find }, id) => ctx.get('toolResultPruner').pruneSession(find(id).agent.session), session.id)
    assert.equal(pruned.length, 1)
    const edit = line => model.call('edit_ranges', { file: 'pruned.txt', operations: replace(line, 'x', `line ${line};`) })
    assert.equal((await edit(700)).code, 'FS_NOT_OBSERVED')
    assert((await edit(1001)).ok)
  })
})

test('a read-only session escalates for one call, and always asks', async () => {
  const config = { 'dsh-coding-tools': { approvals: { editRanges: false } } }
  await using readOnly = await startDsh({ plugins: ['tools'], config, env: { DSH_PERMISSION_MODE: 'read-only' }, approve: 'rejected' })
  const { session, file, edit, refused } = await opened('a\nb\n', { on: readOnly })
  const wider = { sandbox_permissions: 'workspace-write', justification: 'The task needs it.' }
  await refused('FS_SANDBOX_DENIED', /read-only.*sandbox_permissions "workspace-write"/, replace(1, 'x'))
  await refused('INVALID_ARGS', /go together/, replace(1, 'x'), { sandbox_permissions: 'workspace-write' })
  await refused('NOT_APPROVED', /rejected/, replace(1, 'x'), wider)
  readOnly.approve = 'allowed-once'
  assert.equal((await edit(replace(1, 'x'), wider)).approvals.length, 1)
  assert.equal((await session.call('edit_ranges', { file, operations: replace(2, 'y', 'b') })).code, 'FS_SANDBOX_DENIED')
  assert.equal(readOnly.read(file), 'x\nb\n')
})

test('outside the workspace, the sandbox decides', async () => {
  writeFiles(dsh.root, { 'outside.txt': 'a\n' })
  const [session, file] = [await dsh.session(), join(dsh.root, 'outside.txt')]
  await session.call('code_read', { file })
  const edit = extra => session.call('edit_ranges', { file, operations: replace(1, 'x', 'a'), ...extra })
  assert.match((await edit()).text, /denied under workspace-write.*"danger-full-access"/)
  assert((await edit({ sandbox_permissions: 'danger-full-access', justification: 'It lies outside.' })).ok)
})

test('in code mode with full access, a program reads and edits with no prompt', async () => {
  const env = { DSH_TOOLS_MODE: host.codeMode, DSH_PERMISSION_MODE: 'danger-full-access' }
  await using coded = await startDsh({ plugins: ['tools'], files: { 'f.txt': 'a\nb\n' }, env })
  const code = `const { version } = await tools.code_read({ file: 'f.txt', limit: 1 })
    return (await tools.edit_ranges({ file: 'f.txt', version, operations: [{ op: 'delete', start: 1 }] })).applied`
  await (await coded.session()).turn(async model => {
    assert.match((await model.call('run_code', { code, description: 'Edit the file' })).text, /true/)
  })
  assert.deepEqual([coded.read('f.txt'), coded.approvals], ['b\n', []])
})
