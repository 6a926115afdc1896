// What the bridge adds to a call, and how fast it checks a wide search.
import assert from 'node:assert/strict'
import { startDsh } from '../harness/index.mjs'
import { interleave, median, report } from '../harness/measure.mjs'
import { realLines } from './real-source.mjs'

const FILES = 200
const source = realLines(FILES * 10e3)
const perFile = Math.floor(source.length / FILES)
const tree = Array.from({ length: FILES }, (_, index) => [
  `tree/${index % 10}/file${index}.js`,
  `${source.slice(index * perFile, (index + 1) * perFile).join('\n')}\n// needle ${index}\n`,
])
const files = { ...Object.fromEntries(tree), 'small.js': `${realLines(10e3).join('\n')}\n` }
await using bridged = await startDsh({ plugins: ['bridge'], files })
await using plain = await startDsh({ files })
const sessions = [await bridged.session(), await plain.session()]

/** Medians of the time after the command on each host, and of the whole call on the plain one. */
async function compare(command, names, { rounds, readers }) {
  const calls = []
  const side = (dsh, { id }, expected, reader) => async () => {
    const { ms, after, credited } = await dsh.inside(new URL('bridge-inside.mjs', import.meta.url), id, command, names, reader)
    assert.equal(credited, expected)
    if (dsh === plain) calls.push(ms)
    return after
  }
  const peers = Object.entries(readers).map(([name, reader]) => [name, side(plain, sessions[1], 0, reader)])
  const sides = { ours: side(bridged, sessions[0], names.length), ...Object.fromEntries(peers) }
  return { ...(await interleave(sides, { rounds, warmUp: 10 })), call: median(calls) }
}

const overheads = [
  ['cat of 10 KB', 'cat small.js', 0.91],
  ['cd && cat of 10 KB', 'cd . && cat small.js', 0.91],
  ['grep -n in 10 KB', 'grep -n const small.js', 0.91],
  ['a command that reads nothing', 'echo hello', 0.98],
]
for (const [name, command, goal] of overheads) {
  const { ours, peer, call } = await compare(command, command.includes('small.js') ? ['small.js'] : [], { rounds: 151, readers: { peer: null } })
  report({ feature: 'bridge', case: name, ours: call + ours - peer, peer: call, peerName: 'the call without the bridge', goal })
}

const wide = await compare('grep -rn needle tree', tree.map(([name]) => name), { rounds: 21, readers: { peer: 'plain', floor: 'snapshot' } })
report({ feature: 'bridge', case: `check a search of ${FILES} files`, ...wide, peerName: 'reading them through ctx.fs', goal: 0.67 })
