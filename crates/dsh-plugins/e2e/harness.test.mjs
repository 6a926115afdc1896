// Stock DSH through the harness: the behaviour that the plugins change, and each way of driving a host.
import assert from 'node:assert/strict'
import { after, before, describe, test } from 'node:test'
import { host, startDsh } from '../harness/index.mjs'

const shell = command => ['bash', { command, description: 'Run a command' }]
const edit = ['edit', { file_path: 'f.txt', old_string: 'two', new_string: '2' }]

describe('stock DSH', () => {
  let dsh
  before(async () => (dsh = await startDsh({ files: { 'f.txt': 'one\ntwo\n' }, approve: 'rejected' })))
  after(() => dsh?.close())

  test('refuses an edit after cat, in the agent loop', async () => {
    const session = await dsh.session()
    await session.turn(async model => {
      assert(model.request.tools.some(tool => tool.name === 'edit'))
      assert.match(model.request.system, /coding agent/)
      const [cat, refused] = await model.calls([shell('cat f.txt'), edit])
      assert.equal(cat.text, 'one\ntwo\n')
      assert.equal(refused.code, 'FS_NOT_OBSERVED')
    })
  })

  test('a failed assertion in a script fails its turn', async () => {
    const session = await dsh.session()
    await assert.rejects(session.turn(() => assert.fail('on purpose')), /on purpose/)
  })

  test('a subagent follows its own script', async () => {
    const child = dsh.script(model => model.call(...shell('echo child')))
    const session = await dsh.session()
    await session.turn(async model => {
      await model.call('subagent', { description: 'Say it', prompt: child.prompt })
      assert.equal((await child.finished).text, 'child\n')
    })
  })

  test('a direct call reports what it observed and asked, and can be aborted', async () => {
    const session = await dsh.session()
    assert((await session.schemas()).some(tool => tool.name === 'read'))
    const read = await session.call('read', { file_path: 'f.txt' })
    assert.deepEqual(read.observed, [{ path: dsh.path('f.txt'), state: 'present' }])

    const wider = { sandbox_permissions: 'danger-full-access', justification: 'To be asked about.' }
    const escalated = await session.call('bash', { ...shell('true')[1], ...wider })
    assert.deepEqual([escalated.ok, escalated.approvals.length, dsh.approvals.length], [false, 1, 1])

    assert.equal((await session.call(...shell('sleep 600'), { abort: 100 })).ok, false)
  })

  test('code runs inside the host', async () => {
    const size = await dsh.inside(async ({ ctx, work }, name) => (await ctx.fs.stat(await ctx.fs.resolve(name, { cwd: work }))).size, 'f.txt')
    assert.equal(size, 8)
  })
})

test('a code-mode session of the web profile survives a restart', async () => {
  await using dsh = await startDsh({ profile: 'web', files: { 'f.txt': 'one\n' } })
  assert.match(await dsh.webUrl(), /^http:\/\/127\.0\.0\.1:/)
  const session = await dsh.session({ preset: host.codeMode })
  const code = 'return (await tools.read({ file_path: "f.txt" })).totalLines'
  const ran = await session.turn(model => model.call('run_code', { code, description: 'Count the lines' }))
  assert.deepEqual(ran.nested.map(({ tool, ok }) => [tool, ok]), [['read', true]], ran.text)

  await dsh.restart()
  const resumed = await dsh.session({ resume: session.id, preset: host.codeMode })
  await resumed.turn(model => assert.equal(model.request.results[ran.callId], ran.text))
})

test('a row that fails to start fails the boot', async () => {
  await assert.rejects(startDsh({ patch: [{ insert: [{ id: 'absent', name: 'no-such-package' }] }] }), /absent|no-such-package/)
})
