// What the bridge adds to a call, and how fast it checks a wide search.
import assert from 'node:assert/strict'
import { startDsh } from '../harness/index.mjs'
import { report } from '../harness/measure.mjs'
import { realLines } from './real-source.mjs'

const FILES = 200
const source = realLines(FILES * 10e3)
const perFile = Math.floor(source.length / FILES)
const tree = Array.from({ length: FILES }, (_, index) => [
  `tree/${index % 10}/file${index}.js`,
  `${source.slice(index * perFile, (index + 1) * perFile).join('\n')}\n// needle ${index}\n`,
])
const files = { ...Object.fromEntries(tree), 'small.js': `${realLines(10e3).join('\n')}\n` }
await using dsh = await startDsh({ plugins: ['bridge'], files })
const measured = (...args) => dsh.inside(new URL('bridge-inside.mjs', import.meta.url), ...args)

const overheads = [
  ['cat of 10 KB', 'cat small.js', 1 / 1.1],
  ['cd && cat of 10 KB', 'cd . && cat small.js', 1 / 1.1],
  ['grep -n in 10 KB', 'grep -n const small.js', 1 / 1.1],
  ['a command that reads nothing', 'echo hello', 1 / 1.02],
]
for (const [name, command, goal] of overheads) {
  const { call, bridge, credited } = await measured(command, ['small.js'], 151)
  assert.equal(credited, command.includes('small.js') ? 1 : 0)
  report({ feature: 'bridge', case: name, ours: call, peer: call - bridge, peerName: 'the call without the bridge', goal })
}

const { bridge, reading, credited } = await measured('grep -rn needle tree', tree.map(([name]) => name), 21)
assert.equal(credited, FILES)
report({ feature: 'bridge', case: `check a search of ${FILES} files`, ours: bridge, peer: reading, peerName: 'reading them through ctx.fs', goal: 1 / 1.5 })
