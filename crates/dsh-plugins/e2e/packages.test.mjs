// The built packages, taken outside the checkout and installed in each way that DSH offers.
import assert from 'node:assert/strict'
import { cpSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { createRequire } from 'node:module'
import { basename, join } from 'node:path'
import { after, before, describe, test } from 'node:test'
import { git } from '../harness/git.mjs'
import { distDir, packages, scratchDir, startDsh, tarballOf, writeFiles } from '../harness/index.mjs'

const outside = scratchDir()
const copyOf = name => join(outside, 'target/dist', name)

/** A checkout for the guard to protect. */
const checkout = join(outside, 'checkout')

const jobs = {
  async bridge(model, dsh) {
    await model.call('bash', { command: 'cat notes.txt', description: 'Show the notes' })
    const edit = await model.call('edit', { file_path: 'notes.txt', old_string: 'draft', new_string: 'final' })
    assert(edit.ok, edit.text)
    assert.equal(dsh.read('notes.txt'), 'final\n')
  },
  async tools(model, dsh) {
    const search = await model.call('ast_grep', { pattern: 'print($A)', paths: ['app.py'] })
    assert.equal(search.value?.total, 1, search.text)
    const edit = await model.call('edit_ranges', { file: 'app.py', operations: [{ op: 'replace', start: 1, expect: 'print(1)', text: 'print(2)' }] })
    assert(edit.ok, edit.text)
    assert.equal(dsh.read('app.py'), 'print(2)\n')
  },
  async guard(model) {
    const write = await model.call('write', { file_path: join(checkout, 'new.txt'), content: 'text' })
    assert.match(write.text, /^Error: .*dsh-customize/s)
  },
}

/** Installs the packages named by their short names, each from `spec(packageName)`, and has each do its job. */
async function assertWorking(shortNames, spec) {
  await using dsh = await startDsh({
    plugins: shortNames.map(short => spec(packages[short])),
    files: { 'notes.txt': 'draft\n', 'app.py': 'print(1)\n' },
    config: shortNames.includes('guard') ? { 'source-guard': { protectedCheckout: checkout } } : {},
    approve: 'allowed-once',
  })
  const session = await dsh.session()
  await session.turn(async model => {
    for (const short of shortNames) await jobs[short](model, dsh)
  })
}

before(() => {
  cpSync(distDir, copyOf(''), { recursive: true })
  git(outside, 'init', '--quiet')
  git(outside, '-c', 'core.compression=0', 'add', ...Object.values(packages).map(copyOf))
  git(outside, 'commit', '--quiet', '--message', 'Add the packages')
  git(outside, 'init', '--quiet', checkout)
  git(checkout, 'commit', '--quiet', '--allow-empty', '--message', 'Start')
})
after(() => rmSync(outside, { recursive: true }))

const manifestOf = name => JSON.parse(readFileSync(join(distDir, name, 'package.json')))
const tarball = name => copyOf(basename(tarballOf(name)))

describe('all three work together', () => {
  const all = Object.keys(packages)
  test('from the tarballs', () => assertWorking(all, tarball))
  test('from linked folders', () => assertWorking(all, copyOf))
  test('from a git URL', () => assertWorking(all, name => `git+file://${outside}#path:target/dist/${name}`))
})

for (const [short, name] of Object.entries(packages)) {
  describe(name, () => {
    test('works alone', () => assertWorking([short], tarball))

    test('has what DSH shows of it, and its notices', () => {
      const read = file => readFileSync(join(copyOf(name), file), 'utf8')
      const resolveExport = createRequire(join(copyOf(name), 'package.json')).resolve
      for (const locale of ['en', 'zh']) {
        const { meta } = JSON.parse(readFileSync(resolveExport(`${name}/locale/${locale}.json`)))
        assert(meta.title && meta.description, locale)
      }
      assert.match(read(manifestOf(name).icon), /^<svg/)
      assert(read('README.md').startsWith(`# ${name}\n`))
      assert.match(read('LICENSE'), /MIT/)
      assert.match(read('THIRD-PARTY-NOTICES.md'), /\| napi \d.*Permission is hereby granted/s)
      assert.equal(read('THIRD-PARTY-NOTICES.md').includes('| tree-sitter-rust '), short === 'tools')
      assert.equal(readdirSync(copyOf(name)).includes('sightline-ast-worker'), short === 'tools')
    })
  })
}

test('an addon for another platform says how to build the right one', async () => {
  const foreign = join(outside, 'foreign')
  cpSync(copyOf(packages.bridge), foreign, { recursive: true })
  const machO = Buffer.concat([Buffer.from('cffaedfe0c000001', 'hex'), Buffer.alloc(4096)])
  writeFiles(foreign, { 'sightline.node': machO })
  await assert.rejects(startDsh({ plugins: [`file:${foreign}`] }), /cargo xtask/)
})
