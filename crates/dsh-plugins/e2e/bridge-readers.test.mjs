// The bridge under the real PowerShell, CodeGraph and MCP filesystem server.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { rmSync } from 'node:fs'
import { test } from 'node:test'
import { needs, scratchDir, startDsh, toolEnv, which, writeFiles } from '../harness/index.mjs'
import { assertLands, assertRefused, bash, edit, editLine, lines, overwrite, pwsh } from './calls.mjs'

const mcpRow = (serverName, program, args, more) => ({
  id: `mcp-${serverName}`,
  name: '@deepseek-ai/dsh-mcp-client',
  config: { transport: 'stdio', serverName, command: which(program), args, failOnStartupError: true, ...more },
})

function project(t, files) {
  const root = scratchDir()
  t.after(() => rmSync(root, { recursive: true, force: true }))
  writeFiles(root, files)
  return root
}

test('PowerShell reads are views, and its other output sightings', needs('pwsh'), async () => {
  const forms = ['gc .\\src\\F', 'Get-Content -LiteralPath src/F -Raw', 'Get-Content src/F -Tail 2', 'Get-Content src/F | Select-Object -Skip 1 -First 2']
  const content = `\ufeff${lines(9).replaceAll('\n', '\r\n')}`
  const files = Object.fromEntries([...forms.keys(), 'loop', 'search'].map(name => [`src/${name}`, content]))
  await using dsh = await startDsh({ plugins: ['bridge'], shell: 'pwsh', files })
  await (await dsh.session()).turn(async model => {
    for (const [index, form] of forms.entries()) await assertLands(model, pwsh(form.replace('F', index)), editLine(`src/${index}`, 5))

    await model.call(...pwsh("$c = Get-Content loop; 2..3 | % { '{0,4}: {1}' -f $_, $c[$_-1] }", { workdir: 'src' }))
    await model.call(...pwsh("Select-String 'line 2' src/search"))
    await assertRefused(model, editLine('src/loop', 4), editLine('src/search', 3), overwrite('src/loop'))
    await assertLands(model, editLine('src/loop', 3), editLine('src/search', 2))
  })
})

test('each shape of CodeGraph source is a view, by CLI and by MCP', needs('codegraph'), async t => {
  const step = index => `export function step${index}(v: number): number {\n  const r = v + ${index};\n  return r;\n}\n\n`
  const files = {
    'src/math.ts': '\ufeffexport function add(a: number, b: number) {\r\n\treturn a + b;  \r\n}\r\n\r\nexport function twice(n: number) {\r\n  return add(n, n);\r\n}\r\n// end',
    'src/big.ts': `${Array.from({ length: 300 }, (_, index) => step(index)).join('')}// end\n`,
    'src/long.ts': `export function longest() {\n${'  console.log("one more line of a very long function");\n'.repeat(600)}}\n// end\n`,
    'src/unrelated.ts': 'export const other = 1;\n// end\n',
  }
  const root = project(t, files)
  const env = { ...toolEnv, CODEGRAPH_MCP_TOOLS: 'explore,node', HOME: project(t, {}) }
  execFileSync(which('codegraph'), ['init', '-y', '.'], { cwd: root, env, stdio: 'ignore' })
  const patch = [{ insert: [mcpRow('codegraph', 'codegraph', ['serve', '--mcp', '--no-watch'], { cwd: root, env })] }]
  await using dsh = await startDsh({ plugins: ['bridge'], patch })

  const reads = [
    ['math', bash('codegraph explore twice')],
    ['math', bash('cd src && codegraph node twice')],
    ['math', bash('codegraph context twice')],
    ['long', bash('codegraph context longest -f json')],
    ['long', bash('codegraph context longest')],
    ['big', ['mcp__codegraph__codegraph_explore', { query: 'step5 step250' }]],
    ['long', ['mcp__codegraph__codegraph_node', { symbol: 'longest', includeCode: true }]],
    ['big', ['mcp__codegraph__codegraph_node', { file: 'big.ts', offset: 2, limit: 3 }]],
    ['math', ['mcp__codegraph__codegraph_node', { file: 'src/math.ts', projectPath: root }]],
  ]
  for (const [name, read] of reads) {
    await (await dsh.session({ cwd: root })).turn(async model => {
      const { text, observed } = await model.call(...read)
      assert.match(JSON.stringify(observed), new RegExp(`src/${name}.ts`), `${JSON.stringify(read)}: ${text.slice(0, 2000)}`)
      await assertRefused(model, edit('src/unrelated.ts', '// end', ''))
      if (read === reads.at(-1)[1]) await assertLands(model, edit('src/math.ts', '// end', ''))
    })
  }
  const session = await dsh.session({ cwd: root })
  await assertLands(session, ['mcp__codegraph__codegraph_node', { symbol: 'step7' }])
  await assertRefused(session, edit('src/big.ts', '// end', ''))
})

test('the MCP filesystem server gives sightings', needs('mcp-server-filesystem'), async t => {
  const content = `\ufeff${lines(9).replaceAll('\n', '\r\n')}`
  const root = project(t, { whole: content, head: content, tail: content, one: content, two: content, relative: content, spilled: lines(9000) })
  const patch = [{ insert: ['plain', 'rooted'].map(name => mcpRow(name, 'mcp-server-filesystem', [root])) }]
  const config = { 'fs-observation-bridge': { mcpServers: { rooted: { root } } } }
  await using dsh = await startDsh({ plugins: ['bridge'], patch, config })
  const read = (name, more) => ['mcp__plain__read_text_file', { path: `${root}/${name}`, ...more }]

  await (await dsh.session({ cwd: root })).turn(async model => {
    const several = ['mcp__plain__read_multiple_files', { paths: ['one', 'missing', 'two'].map(name => `${root}/${name}`) }]
    await assertLands(model, read('whole'), read('head', { head: 2 }), read('tail', { tail: 3 }), read('spilled'), several, read('', { path: 'relative' }))
    await assertRefused(model, editLine('head', 3), editLine('tail', 6), editLine('spilled', 4500), editLine('relative', 1))
    await assertLands(model, overwrite('whole'), editLine('head', 2), editLine('tail', 8), editLine('one', 9), editLine('two', 1))
    await assertLands(model, editLine('spilled', 2), editLine('spilled', 8999))
    await assertLands(model, ['mcp__rooted__read_text_file', { path: 'relative' }], editLine('relative', 1))
  })
})
