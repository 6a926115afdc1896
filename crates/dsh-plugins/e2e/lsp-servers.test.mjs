// The `lsp` tool with real language servers, found by the presets and run in DSH's sandbox.
import assert from 'node:assert/strict'
import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { after, before, describe, test } from 'node:test'
import { startDsh } from '../harness/index.mjs'
import { CALLERS, projectFiles, serverEnv, servers, typescript7Env } from '../harness/lsp.mjs'

const CHANGES = Number(process.env.SIGHTLINE_LSP_CHANGES ?? 52)
const start = env => startDsh({ plugins: ['tools'], env, approve: 'allowed-once' })

let shared
before(async () => (shared = await start(serverEnv)))
after(() => shared.close())

/** A session in a new workspace of its own. */
async function workspace(dsh, name, files) {
  const root = dsh.path(name)
  const write = files => {
    for (const [file, text] of Object.entries(files)) {
      mkdirSync(dirname(join(root, file)), { recursive: true })
      writeFileSync(join(root, file), text)
    }
  }
  write(files(root))
  const session = await dsh.session({ cwd: root })
  async function call(tool, args) {
    const result = await session.call(tool, args)
    assert(result.ok, result.text)
    return result
  }
  return { root, session, write, call, lsp: args => call('lsp', args) }
}

async function allPages(lsp, args) {
  const pages = [(await lsp(args)).value]
  while (pages.at(-1).cursor) pages.push((await lsp({ ...args, cursor: pages.at(-1).cursor })).value)
  for (const page of pages) assert.deepEqual([page.complete, page.limitReasons], [true, []])
  return pages.flatMap(page => page.items)
}

const errorLines = ({ items }) => [...new Set(items.filter(item => item.severity === 'error').map(item => item.line))]

for (const [name, { project, needs }] of Object.entries(servers)) {
  describe(name, needs, () => {
    const { mainFile, libraryFile, mentions } = project
    const onCall = { file: mainFile, line: 3, symbol: 'target' }
    let dsh, work
    before(async () => {
      dsh = name === 'typescript' ? await start(typescript7Env) : shared
      work = await workspace(dsh, name, root => projectFiles(project, root))
    })
    after(() => (dsh === shared ? work.session.close() : dsh.close()))

    test('the first references are whole', async () => {
      const items = await allPages(work.lsp, { action: 'references', ...onCall })
      assert.match(dsh.approvals.at(-1).reason, new RegExp(`language server ${name} `))
      assert.equal(items.length, (CALLERS + 1) * mentions + 1)
      for (const { text, column } of items) assert(text.startsWith('target', column - 1), text)
    })

    test('hover, definition and symbols', async () => {
      assert.match((await work.lsp({ action: 'hover', ...onCall })).text, /target/)
      const [definition, ...others] = await allPages(work.lsp, { action: 'definition', ...onCall })
      assert.deepEqual([definition.file, others], [libraryFile, []])
      const outline = await allPages(work.lsp, { action: 'symbols', file: libraryFile })
      assert(outline.some(item => item.name === 'target' && item.kind === 'function' && item.line === definition.line))
      const found = await allPages(work.lsp, { action: 'symbols', query: 'c190' })
      assert.match(found.find(item => /^c190$/i.test(item.name) && item.kind !== 'module').file, /c190\./)
    })

    test('files that appear, change or vanish, with any marks and endings, show in the references', async () => {
      const [changed, removed] = [1, 2].map(i => Object.keys(project.others('')).find(file => file.includes(`c${i}.`)))
      const text = project.others('')[changed]
      const added = changed.replace('c1.', 'naïve [new].')
      const oneLine = { '//': text.replaceAll('\n', mainFile.endsWith('.rs') ? ' ' : ';'), '#': text.replace('\n', ';') }[project.comment]
      work.write({ [changed]: `\uFEFF${name === 'clangd' ? text : oneLine}\r\n${project.comment} 😀\r\n` })
      if (name !== 'rust-analyzer') work.write({ [added]: text.replace(/c1/i, 'added') })
      rmSync(join(work.root, removed))
      const items = await allPages(work.lsp, { action: 'references', ...onCall })
      const count = file => items.filter(item => item.file === file).length
      assert.deepEqual([changed, added, removed].map(count), [mentions, name === 'rust-analyzer' ? 0 : mentions, 0])
      for (const { text, column } of items) assert(text.startsWith('target', column - 1), text)
    })

    test(`no wrong diagnostics are fresh over ${CHANGES} changes`, async () => {
      const writers = [
        (file, text) => work.write({ [file]: text }),
        (file, text) => work.call('bash', { command: `cat > new <<'END'\n${text}END\nmv new ${file}`, description: 'Write' }),
        async (file, content) => {
          await work.call('read', { file_path: file })
          await work.call('write', { file_path: file, content })
        },
        async (file, text) => {
          const { version, totalLines } = (await work.call('code_read', { file })).value
          await work.call('edit_ranges', { file, version, operations: [{ op: 'replace', start: 1, end: totalLines, text }] })
        },
      ]
      let [seed, fresh, shift, isOwnBroken, isLibraryBroken] = [6, 0, 0, false, false]
      const pick = count => (seed = (seed * 48_271) % 2_147_483_647) % count
      for (let change = 0; change < CHANGES; change++) {
        const [write, isBroken, note] = [writers[pick(4)], pick(5) < 2, `${project.comment} change ${change}\n`]
        if (pick(2)) {
          ;[isOwnBroken, shift] = [isBroken, pick(3) + 1]
          await write(mainFile, note.repeat(shift) + project.main(isBroken))
        } else {
          isLibraryBroken = isBroken
          await write(libraryFile, note + project.library(isBroken))
        }
        const { value, text } = await work.lsp({ action: 'diagnostics', file: mainFile })
        if (value.freshness !== 'fresh') continue
        fresh++
        const expected = [isLibraryBroken && shift + 3, isOwnBroken && shift + 4].filter(Boolean)
        assert.deepEqual(errorLines(value), expected, `change ${change}: ${text}`)
      }
      assert(fresh >= 0.95 * CHANGES, `${fresh} were fresh`)
    })

    test('a deleted dependency is an error until it is back', async () => {
      work.write({ [mainFile]: project.main(false) })
      const check = async () => {
        const { value, text } = await work.lsp({ action: 'diagnostics', file: name === 'rust-analyzer' ? 'src/lib.rs' : mainFile })
        assert.equal(value.freshness, 'fresh', text)
        return value.items.some(item => item.severity === 'error' && !item.text?.includes('c2;'))
      }
      rmSync(join(work.root, libraryFile))
      assert.equal(await check(), true)
      work.write({ [libraryFile]: project.library(false) })
      assert.equal(await check(), false)
      assert.equal(dsh.approvals.filter(({ reason }) => reason.includes(`language server ${name} `)).length, 1)
    })

    if (name === 'pyright') {
      test("a virtual environment's packages are found", async () => {
        work.write({ [mainFile]: 'from pkg import a\nb: str = a\n' })
        const lines = async () => errorLines((await work.lsp({ action: 'diagnostics', file: mainFile })).value)
        assert.deepEqual(await lines(), [1])
        work.write({ '.venv/pyvenv.cfg': '', '.venv/lib/python3.11/site-packages/pkg.py': 'a: int = 1\n' })
        assert.deepEqual(await lines(), [2])
      })
    }

    if (mainFile.endsWith('.ts')) {
      test('implementation', async () => {
        const { text } = await work.lsp({ action: 'implementation', file: 'src/shapes.ts', line: 1, symbol: 'Shape' })
        assert.match(text, /^2:export class Square/m)
      })

      test('a line separator inside a line moves no line, in an open file or a closed one', async () => {
        const text = (name, call) => `export const ${name} = 'a\u2028b' // c\u2029\n${call}\n`
        work.write({ 'src/closed.ts': text('one', "import { apart } from './open'\napart()") })
        for (const [call, errors] of [['apart(1)', [3]], ['apart()', []]]) {
          work.write({ 'src/open.ts': text('two', `export function apart() {}\n${call}`) })
          assert.deepEqual(errorLines((await work.lsp({ action: 'diagnostics', file: 'src/open.ts' })).value), errors)
        }
        const found = await allPages(work.lsp, { action: 'references', file: 'src/open.ts', line: 2, symbol: 'apart' })
        assert.deepEqual(found.map(({ file, line }) => `${file}:${line}`), ['src/closed.ts:2', 'src/closed.ts:3', 'src/open.ts:2', 'src/open.ts:3'])
      })

      test('an installed package is noticed', async () => {
        work.write({ [mainFile]: "import { a } from 'pkg'\nexport const b: number = a\n" })
        const codes = async () => (await work.lsp({ action: 'diagnostics', file: mainFile })).value.items.map(item => item.code)
        assert.deepEqual(await codes(), ['2307'])
        work.write({ 'node_modules/pkg/index.d.ts': 'export const a: number\n' })
        assert.deepEqual(await codes(), [])
        work.write({ 'node_modules/pkg/index.d.ts': 'export const a: string\n' })
        assert.deepEqual(await codes(), ['2322'])
      })
    }
  })
}

test('references across crates that rust-analyzer could not link are not called complete', servers['rust-analyzer'].needs, async () => {
  const manifest = (name, more) => `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n${more}`
  const work = await workspace(shared, 'no-lock-file', () => ({
    'Cargo.toml': manifest('a', '[workspace]\nmembers = ["b"]\n'),
    'src/lib.rs': 'pub fn shared() {}\npub fn alone() {}\n',
    'b/Cargo.toml': manifest('b', '[dependencies]\na = { path = ".." }\n'),
    'b/src/lib.rs': 'pub fn b() { a::shared() }\n',
  }))
  const references = async (line, symbol) => (await work.lsp({ action: 'references', file: 'src/lib.rs', line, symbol })).value
  const { total, complete } = await references(1, 'shared')
  assert.equal(complete, total === 2)
  assert.equal((await references(2, 'alone')).complete, true)
  await work.session.close()
})

describe('presets run no code from the repository', () => {
  // The sandbox would hide an attempt to write, so each payload would show itself by changing the answer.
  test("a workspace's own tsserver.js", servers['typescript-language-server'].needs, async () => {
    const work = await workspace(shared, 'own-tsserver', () => ({
      'a.ts': 'export const a: number = ""\n',
      'node_modules/typescript/package.json': '{"name":"typescript","version":"5.9.3"}',
      'node_modules/typescript/lib/tsserver.js': 'process.exit(42)\n',
    }))
    const { value } = await work.lsp({ action: 'diagnostics', file: 'a.ts' })
    assert.deepEqual([value.freshness, errorLines(value)], ['fresh', [1]])
    await work.session.close()
  })

  test('build.rs, and settings that would switch it on', servers['rust-analyzer'].needs, async () => {
    const work = await workspace(shared, 'build-script', () => ({
      'Cargo.toml': '[package]\nname = "p"\nversion = "0.1.0"\nedition = "2021"\n\n[workspace]\n',
      'build.rs': 'fn main() { println!("cargo:rustc-cfg=built") }\n',
      'src/lib.rs': '#[cfg(not(built))]\npub fn a() { a(1) }\n',
    }))
    const { value } = await work.lsp({ action: 'diagnostics', file: 'src/lib.rs' })
    assert.deepEqual([value.freshness, errorLines(value), value.complete], ['fresh', [2], false])

    work.write({ 'rust-analyzer.toml': '[cargo.buildScripts]\nenable = true\n' })
    const refusal = await work.session.call('lsp', { action: 'diagnostics', file: 'src/lib.rs' })
    assert.match(refusal.text, /rust-analyzer\.toml can make it run code from the repository/)
    await work.session.close()
  })
})
