import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { globSync, readFileSync, statSync, symlinkSync } from 'node:fs'
import { basename, join } from 'node:path'
import { after, before, describe, test } from 'node:test'
import { astGrep, needsAstGrep, runAstGrep } from '../harness/ast-grep.mjs'
import { needs, repoDir, startDsh, toolEnv, toolsDir, which } from '../harness/index.mjs'
import { processes } from '../harness/processes.mjs'
import { eventually } from '../harness/wait.mjs'

const SLOW = '/* '.repeat(50_000)
const withoutTokens = ({ text }) => text.replaceAll(/ version \w{8}$/gm, '')
const places = ({ value }) => value.matches.map(({ file, line }) => `${file}:${line}`)

/** The workers of this DSH, known by the path of their binary in its home. */
function workers(dsh) {
  return processes().filter(({ argv: [path] }) => path.startsWith(dsh.home) && path.endsWith('sightline-ast-worker')).map(({ pid }) => pid)
}

const workersEnd = dsh => eventually(() => assert.deepEqual(workers(dsh), []))

/** A session that is closed, with its worker, before the next test starts. */
async function sessionFor(t, dsh) {
  const session = await dsh.session()
  t.after(async () => {
    await session.close()
    await workersEnd(dsh)
  })
  return session
}

async function allPages(session, args) {
  const matches = []
  for (let cursor; ; ) {
    const { ok, text, value } = await session.call('ast_grep', { ...args, ...(cursor && { cursor }) })
    assert(ok, text)
    matches.push(...value.matches)
    if (!(cursor = value.cursor)) return { ...value, matches }
  }
}

describe('ast_grep with its defaults', () => {
  let dsh
  before(async () => {
    const files = {
      'app/.gitignore': 'built/\n',
      'app/a.ts': 'const x = 1\nlog("a")\nconst y = 2\n',
      'app/built/b.ts': 'log("ignored")\n',
      'app/sub/c.py': 'import os\n\nlog("c")\n',
      'app/main.go': 'package main\n\nfunc main() { fmt.Println(1) }\n',
      'slow.js': SLOW,
    }
    dsh = await startDsh({ plugins: ['tools'], approve: 'allowed-once', files })
    symlinkSync('sub', dsh.path('app/linked'))
    symlinkSync('a.ts', dsh.path('app/link.ts'))
  })
  after(() => dsh.close())
  const logs = { pattern: 'log($A)', paths: ['app'] }

  test('searches a tree, asks once, and lets the model edit the lines shown', async t => {
    const session = await sessionFor(t, dsh)
    await session.turn(async model => {
      const found = await model.call('ast_grep', logs)
      assert.equal(withoutTokens(found), '2 matches in 2 files\napp/a.ts\n2:log("a")\napp/sub/c.py\n3:log("c")')
      assert.deepEqual(found.value.matches[0], { file: 'app/a.ts', line: 2, column: 1, endLine: 2, endColumn: 8, text: 'log("a")', captures: { A: '"a"' } })
      assert.deepEqual([found.approvals.length, found.observed], [1, []])

      const go = await model.call('ast_grep', { pattern: 'fmt.Println($A)', paths: ['app/main.go'] })
      assert.match(go.text, /^3:func main.*\nThe pattern was read as call_expression in the context `func f\(\) \{ … \}`/m)
      assert.equal(go.approvals.length, 0)

      const edit = (file, start, expect) => model.call('edit_ranges', { file, operations: [{ op: 'replace', start, expect, text: 'log("b")' }] })
      const [version] = /(?<=app\/a\.ts version )\w+/.exec(found.text)
      assert((await model.call('edit_ranges', { file: 'app/a.ts', version, operations: [{ op: 'replace', start: 2, text: 'log("d")' }] })).ok)
      assert((await edit('app/a.ts', 2, 'log("d")')).ok)
      assert.equal((await edit('app/sub/c.py', 1, 'import')).code, 'FS_NOT_OBSERVED')
    })
  })

  test("shows DSH's search card", async t => {
    const { meta, text } = await (await sessionFor(t, dsh)).call('ast_grep', { ...logs, paths: ['app/sub'] })
    const present = ({ ctx }, result) => ctx.tools.get('ast_grep').presentResult({}, result)
    const card = await dsh.inside(present, { isError: false, meta, content: [{ type: 'text', text }] })
    const files = [{ path: 'app/sub/c.py', matches: [{ lineNumber: 3, line: 'log("c")' }] }]
    assert.deepEqual(card, { card: 'search', shape: 'matches', files, truncated: false, total: 1 })
  })

  test('refuses symlinks, other places and unparsable patterns', async t => {
    const session = await sessionFor(t, dsh)
    for (const [args, message] of [
      [{ paths: ['app/link.ts'] }, /is a symlink/],
      [{ paths: ['app/linked'] }, /is a symlink/],
      [{ paths: ['..'] }, /outside the workspace/],
      [{ pattern: 'log(' }, /cannot parse the pattern.*`\(` has no matching bracket/],
    ]) {
      const { ok, text } = await session.call('ast_grep', { ...logs, ...args })
      assert.equal(ok, false)
      assert.match(text, message)
    }
  })

  test('approvals, workers and cursors belong to one session', async t => {
    const [first, second] = [await dsh.session(), await sessionFor(t, dsh)]
    const { cursor } = (await first.call('ast_grep', { ...logs, limit: 1 })).value
    assert.match((await second.call('ast_grep', { ...logs, cursor })).text, /unknown to this session/)
    assert.deepEqual(places(await first.call('ast_grep', { ...logs, cursor })), ['app/sub/c.py:3'])

    dsh.approve = 'rejected'
    const rejected = await second.call('ast_grep', logs)
    dsh.approve = 'allowed-once'
    assert.match(rejected.text, /the user rejected/)
    assert.doesNotMatch(rejected.text, /processStart/)
    assert.equal(workers(dsh).length, 1)
    await first.close()
  })

  test('the worker sees every file system read-only, and is given no path and no credential', needs('bwrap'), async t => {
    await (await sessionFor(t, dsh)).call('ast_grep', logs)
    const [pid] = workers(dsh)
    const mounts = readFileSync(`/proc/${pid}/mountinfo`, 'utf8').trim().split('\n').map(line => line.split(' '))
    const holding = mounts.findLast(([, , , , point]) => dsh.work.startsWith(point))
    assert.match(holding[5], /^ro\b/)
    assert.doesNotMatch(readFileSync(`/proc/${pid}/environ`, 'utf8'), /DEEPSEEK_API_KEY|DSH_HOME/)
    assert.equal(readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0').filter(Boolean).length, 1)
  })

  test('a cancelled call kills the worker, and a killed worker is replaced', async t => {
    const session = await sessionFor(t, dsh)
    await session.call('ast_grep', logs)
    assert.equal((await session.call('ast_grep', { pattern: '$A + $B', paths: ['slow.js'] }, { abort: 300 })).ok, false)
    await workersEnd(dsh)
    for (let round = 0; round < 2; round++) {
      const { approvals, value } = await session.call('ast_grep', logs)
      assert.deepEqual([approvals.length, value.total], [1, 2])
      process.kill(workers(dsh)[0], 'SIGKILL')
    }
  })

  test('DSH leaves no worker behind', async () => {
    await (await dsh.session()).call('ast_grep', logs)
    await dsh.stop()
    await workersEnd(dsh)
  })
})

describe('ast_grep on hard input and real code', () => {
  let dsh
  before(async () => {
    const config = { inlineMaxBytes: 40_000, approvals: { processStart: false }, ast: { fileTimeoutMs: 4000, maxMatchesPerPage: 500 } }
    dsh = await startDsh({ plugins: ['tools'], config: { 'dsh-coding-tools': config } })
  })
  after(() => dsh.close())

  const nested = depth => `${'('.repeat(depth)}1${')'.repeat(depth)}`
  const list = Array.from({ length: 10_000 }, (_, n) => `a${n}`)
  const soup = Array.from({ length: 40_000 }, (_, n) => ['if', '(', '{', 'x', '=>', ']', '"', ',', '+'][(n * n + (n >> 3)) % 9]).join(' ')
  const inputs = [
    ['two 100k-deep expressions', '$A == $A', `${nested(100_000)} == ${nested(100_000)}`, 'nesting'],
    ['50k unclosed comments', '$A + $B', SLOW, 'fileTimeoutMs'],
    ['a 200 KB line of 20k matches', 'f($A)', 'f(123456);'.repeat(20_000), 'maxTotalMatches'],
    ['a 2 MB line of 200k matches', 'f($A)', 'f(123456);'.repeat(200_000), 'maxTotalMatches'],
    ['a concatenation of 5k terms', '$A + $B', list.slice(0, 5000).join('+')],
    ['three lists over 10k arguments', 'f($$$A, $$$B, $$$C)', `f(${list})`],
    ['100k open brackets', '[$A]', '['.repeat(100_000)],
    ['token soup', '$A + $B', soup],
  ]
  test('an input that crashes or hangs ast-grep costs only its own file', async t => {
    const session = await sessionFor(t, dsh)
    for (const [index, [name, pattern, content, reason]] of inputs.entries()) {
      dsh.write({ [`hard${index}/a.js`]: 'x == x; x + y; f(1); f(1, 2, 3, 4); [1]\n', [`hard${index}/bad.js`]: content })
      const { ok, text, value } = await session.call('ast_grep', { pattern, paths: [`hard${index}`] })
      assert(ok, `${name}: ${text}`)
      assert.equal(value.matches[0].file, `hard${index}/a.js`, name)
      assert(text.includes('bad.js') && Buffer.byteLength(text) <= 40_000, `${name}: ${text.slice(0, 500)}`)
      assert(!reason || value.limitReasons.includes(reason), `${name}: ${value.limitReasons}`)
    }
    const deep = await session.call('ast_grep', { pattern: nested(30_000), paths: ['hard0/a.js'] })
    assert.match(deep.text, /60001 bytes, over the limit/)
    assert.equal((await session.call('ast_grep', { pattern: '$A == $A', paths: ['hard0/a.js'] })).value.total, 1)
    const peakKiB = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${workers(dsh)[0]}/status`, 'utf8'))[1]
    assert(peakKiB < 1 << 20, `the worker grew to ${peakKiB} KiB`)
  })

  const printed = (program, ...args) => which(program) && execFileSync(which(program), args, { encoding: 'utf8', env: { ...process.env, ...toolEnv, GOTOOLCHAIN: 'local' } }).trim()
  const corpora = [
    ['rust', () => join(repoDir, 'crates/*/src/**/*.rs'), ['$A.map($F)', 'Ok($A)', 'if let Some($A) = $B { $$$ }']],
    ['typescript', () => join(repoDir, 'crates/dsh-plugins/shims/**/*.ts'), ['JSON.stringify($$$A)', 'await $A', 'const $A = $B']],
    ['javascript', () => join(toolsDir, 'dsh-0.1/node_modules/@deepseek-ai/dsh-f*/lib/*.js'), ['throw new $E($$$A)', '$A === void 0', '$F($A, $A)']],
    ['python', () => join(printed('python3', '-c', 'import json; print(json.__path__[0])'), '*.py'), ['isinstance($A, $B)', 'raise $E($$$)', 'self.$A = $A'], 'python3'],
    ['go', () => join(printed('go', 'env', 'GOROOT'), 'src/archive/tar/*.go'), ['if err != nil { $$$ }', 'len($A)', '$A := $B'], 'go'],
    ['c', () => '/usr/include/linux/[a-i]*.h', ['#include $A', 'sizeof($A)', '$A << $B'], 'cc'],
    ['yaml', () => join(repoDir, 'xtask/tools/*/pnpm-lock.yaml'), ['os: $A', 'version: $V']],
  ]
  for (const [language, source, patterns, ...programs] of corpora) {
    test(`real ${language} gives the CLI's matches`, { skip: needsAstGrep.skip || needs(...programs).skip }, async t => {
      const session = await sessionFor(t, dsh)
      const originals = globSync(source()).filter(path => statSync(path).size < 100_000).slice(0, 150)
      const files = originals.map((path, index) => [`${language}/${index}-${basename(path)}`, readFileSync(path)])
      dsh.write(Object.fromEntries(files))
      const queries = [...patterns.map(pattern => [pattern, 'smart']), ...['cst', 'ast', 'relaxed', 'signature', 'template'].map(level => [patterns[0], level])]
      let compared = 0
      for (const [pattern, strictness] of queries) {
        const cli = (place, input) =>
          runAstGrep([`--pattern=${pattern}`, `--lang=${language}`, `--strictness=${strictness}`, place], { cwd: dsh.work, input }).lines.map(line => JSON.parse(line))
        // Given paths, the CLI skips files that lack the pattern's text even under `signature`, which ignores text.
        const piped = strictness === 'signature' ? files.slice(0, 12) : undefined
        const records = piped?.flatMap(([file, input]) => cli('--stdin', input).map(record => Object.assign(record, { file }))) ?? cli(language)
        const theirs = records.map(({ file, text, range: { start } }) => `${file}:${start.line + 1}:${start.column + 1}-${start.line + text.trimEnd().split('\n').length} ${text.trimEnd().slice(0, 40)}`)
        const { matches } = await allPages(session, { pattern, language, strictness, paths: piped?.map(([file]) => file) ?? [language] })
        const ours = matches.map(({ file, line, column, endLine, text }) => `${file}:${line}:${column}-${endLine} ${text.slice(0, 40)}`)
        assert.deepEqual([...new Set(ours)].toSorted(), [...new Set(theirs)].toSorted(), `${pattern} (${strictness})`)
        compared += ours.length
      }
      assert(compared > 50, `only ${compared} matches were compared`)
    })
  }
})

test('ast.executable runs an outside CLI, with one approval for the call', needsAstGrep, async () => {
  const files = { 'a.js': '\uFEFFlog("é", 1)\r\n', 'b.py': 'x = 1\nlog(2, 3)\n', 'c.rs': 'fn f() {}\n', 'sgconfig.yml': '[' }
  await using dsh = await startDsh({ plugins: ['tools'], approve: 'allowed-once', files, config: { 'dsh-coding-tools': { ast: { executable: astGrep } } } })
  const session = await dsh.session()
  const found = await session.call('ast_grep', { pattern: 'log($A, $$$B)', paths: ['.'] })
  assert.equal(withoutTokens(found), '2 matches in 2 files\na.js\n1:log("é", 1)\nb.py\n2:log(2, 3)')
  assert.deepEqual([found.value.matches[0].captures, found.approvals.length, workers(dsh)], [{ A: '"é"', B: '1' }, 1, []])
  for (const pattern of ['log(', '$$$A']) {
    assert.match((await session.call('ast_grep', { pattern, paths: ['a.js'] })).text, /cannot parse the pattern as javascript: \w/)
  }
})

test('where nobody can approve, the refusal names the setting; full access asks nobody', async () => {
  const args = { pattern: 'log($A)', paths: ['a.js'] }
  for (const mode of ['workspace-write', 'danger-full-access']) {
    await using dsh = await startDsh({ plugins: ['tools'], files: { 'a.js': 'log(1)\n' }, env: { DSH_PERMISSION_MODE: mode } })
    const { text } = await (await dsh.session()).call('ast_grep', args)
    assert.match(text, mode === 'workspace-write' ? /approvals\.processStart/ : /^1 match in 1 file/)
  }
})
