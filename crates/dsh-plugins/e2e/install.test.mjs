// `cargo xtask install`, with the pinned host standing in for the user's own DSH.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { after, before, describe, test } from 'node:test'
import { offlineRows } from '../harness/host.mjs'
import { host, packages, repoDir, scratchDir, startDsh, toolEnv, writeFiles } from '../harness/index.mjs'

const scratch = scratchDir()
const program = join(scratch, 'dsh')
after(() => rmSync(scratch, { recursive: true }))

function run(home, command, ...args) {
  const { status, stdout, stderr } = spawnSync(command, args, { cwd: repoDir, encoding: 'utf8', env: { ...process.env, ...toolEnv, DSH_HOME: home } })
  return { status, stdout, output: stdout + stderr }
}

/** The home's patch keeps the boot that the command makes on this machine. */
function install(home, profile, ...args) {
  writeFiles(home, { 'cordis.patch.yml': JSON.stringify(offlineRows(profile, 'http://127.0.0.1:0')) })
  const outcome = run(home, 'cargo', 'xtask', 'install', '--profile', profile, '--dsh', program, ...args)
  rmSync(join(home, 'cordis.patch.yml'))
  return outcome
}

const enrolled = (home, profile) => Object.keys(JSON.parse(readFileSync(join(home, 'profiles', profile, 'package.json'))).dependencies ?? {})

before(() => {
  writeFiles(scratch, { dsh: `#!/bin/sh\nexec ${host.command.map(word => `'${word}'`).join(' ')} "$@"\n` })
  chmodSync(program, 0o755)
})

describe('in a headless profile', () => {
  let dsh, advice
  before(async () => {
    dsh = await startDsh({ files: { 'f.txt': 'one\n' } })
    await dsh.stop()
  })
  after(() => dsh?.close())
  const writePatch = text => writeFiles(dsh.home, { 'profiles/headless/cordis.patch.yml': text })

  test('enrols all three, and can be run again', () => {
    writeFiles(dsh.home, { [`sightline/headless/${packages.bridge}-earlier.tgz`]: '' })
    for (const attempt of ['first', 'second']) {
      const { status, stdout, output } = install(dsh.home, 'headless')
      assert.equal(status, 0, `${attempt}: ${output}`)
      advice = stdout
    }
    assert.deepEqual(enrolled(dsh.home, 'headless').toSorted(), Object.values(packages).toSorted())
    assert.equal(readdirSync(join(dsh.home, 'sightline/headless')).length, 3)
  })

  test('prints the approval settings under which edit_ranges runs', async () => {
    writePatch(advice.slice(advice.indexOf('- id:')))
    await dsh.restart()
    const session = await dsh.session()
    await session.call('code_read', { file: 'f.txt' })
    const edit = await session.call('edit_ranges', { file: 'f.txt', operations: [{ op: 'replace', start: 1, expect: 'one', text: '1' }] })
    assert(edit.ok, edit.text)
    await dsh.stop()
  })

  test('fails, with the cause, when a plugin does not activate', () => {
    writePatch(JSON.stringify([{ id: 'fs-observation-bridge', config: { maxSourceBytes: 'many' } }]))
    const { status, output } = install(dsh.home, 'headless', 'bridge')
    assert.equal(status, 1)
    assert.match(output, /did not all start.*maxSourceBytes/s)
  })

  test('prints a command that removes them', () => {
    const removal = /To remove them:\n\s*(.*)/.exec(advice)[1]
    assert.equal(run(dsh.home, 'sh', '-c', removal).status, 0)
    assert.deepEqual(enrolled(dsh.home, 'headless'), [])
  })
})

test('enrols only the named packages, in a web profile that did not exist', () => {
  const home = join(scratch, 'home with spaces')
  const { status, output } = install(home, 'web', packages.tools, 'guard')
  assert.equal(status, 0, output)
  assert.deepEqual(enrolled(home, 'web'), [packages.tools, packages.guard])
  assert.doesNotMatch(output, /editRanges/)
})

test('without a DSH, says so and changes nothing', () => {
  const home = join(scratch, 'untouched')
  const { status, output } = run(home, 'cargo', 'xtask', 'install', '--profile', 'web', '--dsh', join(scratch, 'absent'))
  assert.equal(status, 1)
  assert.match(output, /install DSH.*--dsh/)
  assert(!existsSync(home))
})
