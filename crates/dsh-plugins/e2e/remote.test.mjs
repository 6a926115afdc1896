// The bridge and the tools over a file provider that is not the local disk.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { startDsh } from '../harness/index.mjs'

const source = index => `export function f${index}() {\n  return work(${index})\n}\n`
const files = Object.fromEntries(Array.from({ length: 40 }, (_, index) => [`src/part${index % 4}/m${index}.ts`, source(index)]))
const replace = (file, index) => ['edit_ranges', { file, operations: [{ op: 'replace', start: 2, expect: `return work(${index})`, text: '  return 0' }] }]

/** Each call, with the most round trips that it may take. On 0.2 the stock tools make two of their own. */
const SCRIPT = [
  [['code_read', { file: 'src/part0/m0.ts' }], 4],
  [['code_read', { file: 'src/part0/m0.ts', offset: 2 }], 2],
  [replace('src/part0/m0.ts', 0), 6],
  [['bash', { command: 'cat src/part1/m1.ts', description: 'Look' }], 6],
  [['edit', { file_path: 'src/part1/m1.ts', old_string: 'work(1)', new_string: 'one' }], 9],
  [['bash', { command: 'grep -rn "work(1[0-9])" src | sort', description: 'Search' }], 10],
  [['edit', { file_path: 'src/part2/m10.ts', old_string: 'work(10)', new_string: 'ten' }], 11],
  [['edit', { file_path: 'src/part2/m10.ts', old_string: 'f10', new_string: 'unseen' }], 7],
  [['ast_grep', { pattern: 'work(33)', paths: ['src'] }], 20],
  [replace('src/part1/m33.ts', 33), 6],
]

const comparable = (dsh, { code, text }) => ({ code, text: text.replaceAll(dsh.work, '').replaceAll(/version \w{8}/g, 'version') })

const provider = { id: 'remote-files', name: new URL('remote-files.mjs', import.meta.url).href, config: { files, delayMs: 15 } }
// The instructions row reads files of its own after each call.
const patch = [{ id: 'fs-sandbox', disabled: true }, { id: 'agent-instructions', disabled: true }, { insert: [provider] }]

test('results are the same as on the local disk, in few round trips', async t => {
  const options = { plugins: ['bridge', 'tools'], approve: 'allowed-once', files }
  await using local = await startDsh(options)
  await using remote = await startDsh({ ...options, files: {}, patch })
  const sessions = await Promise.all([local.session(), remote.session()])
  // The shell is local, so it needs the files. They leave the disk again before the bridge looks at its output.
  await remote.inside(({ ctx, work }) => void ctx.on('tools/execute', async (_exec, next) => {
    const [result, fs] = [await next(), await import('node:fs')]
    fs.rmSync(`${work}/src`, { recursive: true, force: true })
    return result
  }))
  await sessions[1].call('bash', { command: 'true', description: 'Start the session' })

  for (const [call, most] of SCRIPT) {
    if (call[0] === 'bash') remote.write(files)
    await remote.inside(({ ctx }) => ctx.get('fs').takeTraffic())
    const [here, there] = await Promise.all(sessions.map(session => session.call(...call)))
    const { calls, roundTrips } = await remote.inside(({ ctx }) => ctx.get('fs').takeTraffic())
    t.diagnostic(`${call[0]}: ${roundTrips} round trips, ${calls} calls, ${there.code ?? 'ok'}`)
    assert.deepEqual(comparable(remote, there), comparable(local, here))
    assert.equal(there.ok, call[1].new_string !== 'unseen', there.text)
    assert(roundTrips <= most, `${JSON.stringify(call)} took ${roundTrips} round trips`)
  }
  const stored = await remote.inside(({ ctx }, names) => names.map(name => ctx.get('fs').peek(name)), Object.keys(files))
  assert.deepEqual(stored, Object.keys(files).map(name => local.read(name)))
})

test('a provider with no sandbox offers no escalation, and writes nothing in a read-only session', async () => {
  await using dsh = await startDsh({ plugins: ['tools'], patch, approve: 'allowed-once', env: { DSH_PERMISSION_MODE: 'read-only' } })
  const [session, file] = [await dsh.session(), 'src/part0/m0.ts']
  assert.doesNotMatch(JSON.stringify((await session.schemas()).find(({ name }) => name === 'edit_ranges')), /sandbox_permissions/)
  await session.call('code_read', { file })
  const [tool, args] = replace(file, 0)
  assert.equal((await session.call(tool, args)).code, 'FS_SANDBOX_DENIED')
  const wider = { sandbox_permissions: 'workspace-write', justification: 'The task needs it.' }
  assert.match((await session.call(tool, { ...args, ...wider })).text, /no sandbox to escalate/)
  assert.equal(await dsh.inside(({ ctx }, name) => ctx.get('fs').peek(name), file), files[file])
})
