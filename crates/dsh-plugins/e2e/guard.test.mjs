// The source guard in the real agent loop, over repositories made by real git.
import assert from 'node:assert/strict'
import { existsSync, readFileSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { after, before, describe, test } from 'node:test'
import { git, makeCheckout } from '../harness/git.mjs'
import { host, scratchDir, startDsh, writeFiles } from '../harness/index.mjs'

const root = scratchDir()
const original = '\ufeffone\r\ntwo'
const staging = makeCheckout(root, { 'src/a.txt': original })
const task = join(staging, '.worktrees/task')
const file = join(staging, 'src/a.txt')
after(() => rmSync(root, { recursive: true }))

const config = { 'source-guard': { protectedCheckout: staging } }
const env = { DSH_PERMISSION_MODE: 'danger-full-access' }
const load = ['skill', { name: 'dsh-customize' }]
const write = (path = join(staging, `${crypto.randomUUID()}.txt`)) => ['write', { file_path: path, content: 'new\n' }]
const denial = (path, branch = 'live/one') =>
  `Error: Editing "${path}" directly is not allowed: it is inside the dsh checkout this session is running from, on branch ${branch}. ` +
  'Load the dsh-customize skill first and follow it — implement in a task worktree, then integrate under the staging lock.'
const denied = result => assert.match(result.text, /^Error: Editing ".*" directly is not allowed/)
const allowed = result => assert(result.ok, result.text)
const offersSkill = model => model.request.prompts.some(text => text.includes('`dsh-customize`'))
const skillFile = (extra = '') => ({ '.dsh/skills/dsh-customize/SKILL.md': `---\nname: dsh-customize\ndescription: Ours.\n${extra}---\nHouse rules.\n` })

describe('an armed guard', () => {
  let dsh
  const turn = async (play, cwd = staging, prompt = undefined) => (await dsh.session({ cwd })).turn(play, prompt)
  before(async () => {
    // DSH 0.2 packs this tool, but mounts it in no profile.
    const patch = host.isNew ? [{ insert: [{ id: 'editor', name: '@deepseek-ai/dsh-tool-str-replace-editor' }] }] : []
    dsh = await startDsh({ plugins: ['tools', 'guard'], config, env, patch })
  })
  after(() => dsh?.close())

  test('says once what it protects', () => {
    assert.deepEqual(dsh.stderr.match(/^source-guard: .*/gm), [`source-guard: protecting ${staging}, on branch live/one`])
  })

  test('denies each of the four tools, and lets reads and the shell pass', () =>
    turn(async model => {
      const reads = [['read', { file_path: file }], ['code_read', { file }], ['str_replace_editor', { command: 'view', path: file }]]
      for (const result of await model.calls([...reads, ['bash', { command: 'touch by-shell', description: 'Make a file' }]])) allowed(result)
      const results = await model.calls([
        write('src/a.txt'),
        ['edit', { file_path: file, old_string: 'one', new_string: '1' }],
        ['str_replace_editor', { command: 'str_replace', path: file, old_str: 'one', new_str: '1' }],
        ['edit_ranges', { file: 'src/a.txt', operations: [{ op: 'append', text: 'three' }] }],
      ])
      for (const { ok, text } of results) assert.deepEqual([ok, text], [false, denial(file)])
      assert.equal(readFileSync(file, 'utf8'), original)
    }))

  test('lets a nested task worktree, another clone and a plain folder pass', () =>
    turn(async model => {
      git(root, 'clone', 'staging', 'clone')
      for (const path of ['.worktrees/task/b.txt', '../clone/b.txt', join(root, 'plain/b.txt')]) allowed(await model.call(...write(path)))
      denied(await model.call(...write('new/deeper/b.txt')))
      assert(!existsSync(join(staging, 'new')))
    }))

  test('leaves unusable arguments to the tool, and a call without an agent alone', async () => {
    const session = await dsh.session({ cwd: staging })
    for (const args of [{}, { file_path: 7 }, { file_path: '' }, null, '{not json']) {
      const { ok, text } = await session.call('write', args)
      assert(!ok && !text.includes('not allowed'), text)
    }
    const execute = async ({ ctx }, [name, args]) =>
      (await ctx.tools.execute({ callId: 'direct', name, arguments: args, signal: new AbortController().signal })).isError
    assert.equal(await dsh.inside(execute, write()), false)
    assert.doesNotMatch(dsh.stderr, /source-guard: .*Error/)
  })

  test('follows symlinks, and reads `..` as the file tools do', async () => {
    symlinkSync(join(staging, 'src'), join(root, 'into'))
    symlinkSync(join(task, 'src'), join(staging, 'out'))
    await turn(async model => {
      denied(await model.call(...write('into/c.txt')))
      const attempts = [['into/../d.txt', join(staging, 'd.txt')], ['staging/out/../e.txt', join(staging, 'e.txt')]]
      const results = await model.calls(attempts.map(([path]) => write(path)))
      assert.deepEqual(results.map(result => result.ok), [!host.isNew, host.isNew])
      // Once the denial is lifted, exactly the denied call lands in the checkout.
      await model.calls([load, ...attempts.map(([path]) => write(path))])
      assert.deepEqual(attempts.map(([, landing]) => existsSync(landing)), [host.isNew, !host.isNew])
    }, root)
    await turn(async model => denied(await model.call(...write('../f.txt'))), join(root, 'into'))
  })

  test('follows the session to another directory, and back when that is gone', { skip: !host.isNew && '0.1 sessions cannot move' }, () =>
    turn(async model => {
      git(staging, 'worktree', 'add', '.worktrees/brief')
      denied(await model.call(...write('g.txt')))
      allowed(await model.call('working_directory', { cd: '.worktrees/brief' }))
      allowed(await model.call(...write('g.txt')))
      denied(await model.call(...write('../../g.txt')))
      const remove = { command: 'git worktree remove --force .', description: 'Remove the worktree' }
      const [, result] = await model.calls([['bash', remove], write('../staging/g.txt')])
      assert.equal(result.text, denial(join(staging, 'g.txt')))
    }))

  test('notices a branch switch, and offers its skill only while armed', async t => {
    t.after(() => git(staging, 'switch', 'live/one'))
    await turn(async model => {
      assert(offersSkill(model))
      git(staging, 'switch', '-c', 'live/two')
      assert.equal((await model.call(...write(file))).text, denial(file, 'live/two'))
      git(staging, 'switch', '--detach')
      allowed(await model.call(...write()))
    })
    await turn(async model => {
      assert(!offersSkill(model))
      git(staging, 'switch', 'live/two')
      denied(await model.call(...write()))
      allowed(await model.call(...load))
    })
  })

  test('a failed load and another skill lift nothing', async () => {
    const project = join(root, 'refusing')
    writeFiles(project, { ...skillFile('disable-model-invocation: true\n'), '.dsh/skills/other/SKILL.md': '---\nname: other\ndescription: Other.\n---\nText.\n' })
    await turn(async model => {
      const [failed, other, result] = await model.calls([load, ['skill', { name: 'other' }], write()])
      assert.deepEqual([failed.ok, other.ok], [false, true])
      denied(result)
    }, project)
  })

  test("prefers the user's skill of that name to its own", async t => {
    writeFiles(dsh.home, { 'skills/dsh-customize/SKILL.md': Object.values(skillFile())[0] })
    t.after(() => rmSync(join(dsh.home, 'skills'), { recursive: true }))
    await dsh.restart()
    await turn(async model => {
      const [loaded, result] = await model.calls([load, write()])
      assert.match(loaded.text, /House rules/)
      allowed(result)
    })
  })

  test('a load lifts the denial for that session, also after a resume', async () => {
    await dsh.restart()
    const [lifted, other] = [await dsh.session({ cwd: staging }), await dsh.session({ cwd: staging })]
    await lifted.turn(async model => {
      const [first, loaded, second] = await model.calls([write(), load, write()])
      denied(first)
      assert.match(loaded.text, /task worktree/)
      allowed(second)
    })
    await other.turn(async model => denied(await model.call(...write())))

    await dsh.restart()
    await (await dsh.session({ resume: lifted.id })).turn(async model => allowed(await model.call(...write())))
    await (await dsh.session({ resume: other.id })).turn(async model => denied(await model.call(...write())))
  })

  test('a skill that the user invokes counts', () => turn(async model => allowed(await model.call(...write())), staging, '/dsh-customize Go on.'))

  for (const tool of ['subagent', 'subagent_fork']) {
    test(`a child started by ${tool} has to load the skill itself`, async () => {
      const parent = await dsh.session({ cwd: staging })
      const loaded = await parent.turn(model => model.call(...load))
      const child = dsh.script(async model => {
        assert.equal(loaded.callId in model.request.results, tool === 'subagent_fork')
        const [first, , second] = await model.calls([write(), load, write()])
        denied(first)
        allowed(second)
      })
      await parent.turn(async model => {
        allowed(await model.call(tool, { description: 'Write a file', prompt: child.prompt }))
        await child.finished
      })
    })
  }

  test('disposing of the row removes the gate', async () => {
    await dsh.inside(async ({ ctx }) => void (await [...ctx.loader.entries()].find(entry => entry.options.id === 'source-guard').fiber.dispose()))
    await turn(async model => allowed(await model.call(...write())))
  })
})

test('in code mode of the web profile, a program is denied until it loads the skill', async () => {
  await using dsh = await startDsh({ plugins: ['guard'], profile: 'web', config, env })
  const run = (session, ...calls) => session.turn(async model => {
    const code = calls.map(([tool, args]) => `await tools.${tool}(${JSON.stringify(args)}).catch(() => {})`).join('\n')
    return (await model.call('run_code', { code, description: 'Call the tools' })).nested
  })
  const session = await dsh.session({ cwd: staging, preset: host.codeMode })
  const [failed, first, , second] = await run(session, ['skill', { name: 'absent' }], write(), load, write())
  assert(!failed.ok)
  denied(first)
  allowed(second)

  await dsh.restart()
  allowed((await run(await dsh.session({ resume: session.id, preset: host.codeMode }), write()))[0])
})

test('by default, an installed copy protects nothing and a source checkout protects itself', async () => {
  await using dsh = await startDsh({ plugins: ['guard'], env })
  assert.match(dsh.stderr, /^source-guard: protecting nothing: .* is an installed copy/m)
  await (await dsh.session({ cwd: staging })).turn(async model => {
    assert(!offersSkill(model))
    allowed(await model.call(...write()))
  })

  // Neither pinned host comes as source, so the row is started again as if from a checkout's entry point.
  writeFiles(staging, { 'package.json': '{ "name": "@deepseek-ai/dsh-root" }', 'apps/cli/src/bin.ts': '' })
  await dsh.inside(async ({ ctx }, entryPoint) => {
    process.argv[1] = entryPoint
    await [...ctx.loader.entries()].find(entry => entry.options.id === 'source-guard').fiber.restart()
  }, join(staging, 'apps/cli/src/bin.ts'))
  await (await dsh.session({ cwd: staging })).turn(async model => denied(await model.call(...write())))
})

test('a bad configuration fails the row at load, and names the key', async () => {
  const start = values => startDsh({ plugins: ['guard'], config: { 'source-guard': values } })
  await assert.rejects(start({ tools: [] }), /`tools` must not be empty/)
  await assert.rejects(start({ requiredSkill: 7 }), /`requiredSkill`: invalid type/)
})

test('the model sees no sign of an armed guard in its prompt, its tools or an allowed call', async () => {
  const seen = []
  for (const options of [{ plugins: ['guard'], config }, {}]) {
    await using dsh = await startDsh({ ...options, env })
    await (await dsh.session()).turn(async model => {
      const { text } = await model.call(...write('a.txt'))
      seen.push(JSON.stringify([model.request.system, model.request.tools, text]).replaceAll(dsh.root, ''))
    })
  }
  assert.equal(seen[0], seen[1])
})
