// After each command of `fixtures/corpus`, may the agent edit what it saw, and only that?
// This runs a sample, since the source crate's tests score every line of every case. `CORPUS=all` runs them all.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { globSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { needs, repoDir, startDsh } from '../harness/index.mjs'
import { assertLands, assertRefused, bash, edit, overwrite } from './calls.mjs'

const corpus = join(repoDir, 'fixtures/corpus')
const TAG = / # f\d\d\.\d{3}/g
const cases = readFileSync(join(corpus, 'dev.jsonl'), 'utf8').trim().split('\n').map(line => JSON.parse(line))

for (const [shell, step] of [['bash', 5], ['pwsh', 13]]) {
  test(`${shell} reads are credited, with no false grant`, needs(shell, 'rg', 'python3'), async t => {
    await using dsh = await startDsh({ plugins: ['bridge'], shell, env: { DSH_PERMISSION_MODE: 'danger-full-access' } })
    // Some commands name files as ~/path.
    const root = dsh.user
    execFileSync('python3', [join(corpus, 'make_workspace.py'), root])
    const files = globSync('**/*.{py,ts,tsx,go,md,json,yaml,log,txt}', { cwd: root })
      .map(name => ({ name, path: join(root, name), text: readFileSync(join(root, name), 'utf8') }))
      .map(file => Object.assign(file, { lines: file.text.split('\n').slice(0, -1) }))
    const chosen = cases.filter(item => item.shell === shell).filter((_, index) => process.env.CORPUS === 'all' || index % step === 0)

    for (const { command, seed } of chosen) {
      const session = await dsh.session({ cwd: root })
      const { text } = await session.call(shell, bash(command.replaceAll('{ROOT}', root))[1])
      const tags = new Set(text.match(TAG))
      const isTagged = line => tags.has(line.match(TAG)[0])
      const isShown = line => isTagged(line) && text.includes(line)
      const change = (file, line) => edit(file.path, line, `${line}!`)
      const [seen, unseen] = [files.filter(file => file.lines.some(isShown)), files.filter(file => !file.lines.some(isTagged))]
      assert(seen.length > 0, command)

      // A namesake in another folder is the likeliest false grant.
      const decoy = unseen.find(file => seen.some(other => file.name.endsWith(other.name.replace(/^pkg\//, '')))) ?? unseen[0]
      if (decoy) await assertRefused(session, change(decoy, decoy.lines[1]))
      for (const file of new Set([seen[0], seen.at(-1)])) {
        const hidden = file.lines.find(line => !isTagged(line))
        if (hidden && !seed) await assertRefused(session, change(file, hidden), overwrite(file.path))
        await assertLands(session, change(file, file.lines.findLast(isShown)))
        writeFileSync(file.path, file.text)
      }
      await session.close()
    }
    t.diagnostic(`${chosen.length} commands`)
  })
}
