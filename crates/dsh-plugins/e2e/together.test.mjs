// The bridge and the coding tools keep one account of what was seen, in either load order.
import assert from 'node:assert/strict'
import { after, before, describe, test } from 'node:test'
import { host, startDsh } from '../harness/index.mjs'
import { lines as numbered } from './calls.mjs'

const lines = numbered(100)

for (const plugins of [['bridge', 'tools'], ['tools', 'bridge']]) {
  describe(plugins.join(', then '), () => {
    let dsh
    before(async () => (dsh = await startDsh({ plugins, approve: 'allowed-once' })))
    after(() => dsh.close())

    async function scene(content = lines) {
      const [file, session] = [`${crypto.randomUUID()}.txt`, await dsh.session()]
      dsh.write({ [file]: content })
      const code = async (tool, args) => (await session.call(tool, args)).code ?? 'landed'
      return {
        file,
        session,
        bash: command => session.call('bash', { command: command.replaceAll('FILE', file), description: 'Look' }),
        ranges: (start, expect, text = 'new', version = null) => code('edit_ranges', { file, version, operations: [{ op: 'replace', start, expect, text }] }),
        stock: (old_string, new_string = 'new') => code('edit', { file_path: file, old_string, new_string }),
        overwrite: () => code('write', { file_path: file, content: 'new' }),
      }
    }

    test('a shell read unlocks edit_ranges on its lines, and the BOM stays', async () => {
      const { file, bash, ranges } = await scene(`\ufeff${lines}`)
      await bash('head -5 FILE')
      assert.equal(await ranges(1, 'line 1;'), 'landed')
      assert.equal(await ranges(80, 'line 80;'), 'FS_NOT_OBSERVED')
      assert.equal(await ranges(80, 'line 80;'), 'landed')
      assert.equal(dsh.read(file), `\ufeff${lines.replace('line 1;', 'new').replace('line 80;', 'new')}`)
    })

    test('only a true number spares the expect', async () => {
      const { file, session, bash, ranges } = await scene()
      const { version } = (await session.call('code_read', { file, limit: 1 })).value
      await bash("sed -n 40,42p FILE | nl -ba; grep -n 'line 60' FILE")
      assert.equal(await ranges(41, null, 'new', version), 'UNCERTAIN_LINE')
      assert.equal(await ranges(60, null, 'new', version), 'landed')
    })

    test('a code_read window unlocks the stock edit on its lines, whichever tool edits next', async () => {
      const { file, session, ranges, stock, overwrite } = await scene()
      await session.call('code_read', { file, offset: 10, limit: 10 })
      assert.equal(await stock('line 10;', 'one\ntwo'), 'landed')
      assert.equal(await ranges(16, 'line 15;', 'three\nfour'), 'landed')
      assert.deepEqual([await stock('line 50;'), await overwrite()], ['FS_NOT_OBSERVED', 'FS_NOT_OBSERVED'])
      assert.deepEqual([await stock('line 19;'), await stock('four')], ['landed', 'landed'])
      await session.call('code_read', { file })
      assert.equal(await overwrite(), 'landed')
      assert.equal(await ranges(1, 'new', 'what was written counts as seen'), 'landed')
    })

    test('edit_ranges on a search hit does not open the file to the stock tools', async () => {
      const { bash, ranges, stock, overwrite } = await scene()
      await bash("grep -n 'line 60' FILE")
      assert.equal(await ranges(60, 'line 60;'), 'landed')
      assert.deepEqual([await stock('line 5;'), await overwrite()], ['FS_NOT_OBSERVED', 'FS_NOT_OBSERVED'])
    })

    test('a view from before an outside change does not come back to life', async () => {
      const { file, bash, ranges, overwrite } = await scene()
      await bash('cat FILE')
      dsh.write({ [file]: `${lines}unseen\n` })
      await bash("grep -n 'line 60' FILE")
      assert.equal(await ranges(60, 'line 60;'), 'landed')
      assert.equal(await overwrite(), 'FS_STALE_VERSION')
    })

    test('half a surrogate pair matches nothing that was not seen', async () => {
      const { bash, stock } = await scene('seen\n\u{1F600}\n')
      await bash('grep -n see FILE')
      assert.equal(await stock('\ud83d'), 'FS_NOT_OBSERVED')
    })

    test('unloading the bridge withdraws what only a sighting opened', async () => {
      const { bash, stock, overwrite } = await scene()
      await bash("grep -n 'line 60' FILE")
      assert.equal(await stock('line 60;'), 'landed')
      await dsh.inside(({ ctx }) => [...ctx.get('loader').entries()].find(row => row.options.id === 'fs-observation-bridge').fiber.dispose())
      assert.equal(await overwrite(), 'FS_STALE_VERSION')
    })
  })
}

test('in code mode, reads count and shell output does not', async () => {
  const files = { 'shell.txt': lines, 'stock.txt': lines, 'ours.txt': lines }
  await using dsh = await startDsh({ plugins: ['bridge', 'tools'], files, approve: 'allowed-once', env: { DSH_TOOLS_MODE: host.codeMode } })
  const code = `const tried = call => call.then(() => 'landed', () => 'refused')
    const operations = [{ op: 'delete', start: 1, expect: 'line 1;' }]
    await tools.bash({ command: 'cat shell.txt', description: 'Look' })
    await tools.read({ file_path: 'stock.txt', limit: 1 })
    await tools.code_read({ file: 'ours.txt', limit: 1 })
    return [
      await tried(tools.edit_ranges({ file: 'shell.txt', operations })),
      await tried(tools.edit_ranges({ file: 'stock.txt', operations })),
      await tried(tools.edit({ file_path: 'ours.txt', old_string: 'line 1;', new_string: 'x' })),
    ].join()`
  await (await dsh.session()).turn(async model => {
    assert.match((await model.call('run_code', { code, description: 'Edit' })).text, /refused,landed,landed/)
  })
})
