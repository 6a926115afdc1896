// `code_read` and `edit_ranges` beside the stock `read` and `edit`, which run in a DSH of their own, with no plugin.
import assert from 'node:assert/strict'
import { startDsh } from '../harness/index.mjs'
import { interleave, median, report } from '../harness/measure.mjs'
import { realLines } from './real-source.mjs'

const SIZES = [
  { size: '10 KB', bytes: 10e3, rounds: 151, goals: [1.7, 3, 0.7, 7] },
  { size: '1 MB', bytes: 1e6, rounds: 21, goals: [1.4, 3.5, 1.6, 16] },
  { size: '15 MB', bytes: 15e6, rounds: 5, goals: [1.8, 25, 3, 30] },
]
const MARKED_LINES = Array.from({ length: 10 }, (_, index) => 10 + index * 15)
const marker = (line, round) => `const marker${line} = ${round};`

// The stock tools ask for no approval either.
const options = { plugins: ['tools'], config: { 'dsh-coding-tools': { approvals: { editRanges: false } } } }
await using plain = await startDsh({})
await using dsh = await startDsh(options)
await dsh.inside(new URL('read-edit-floor.mjs', import.meta.url))

async function timed(session, tool, args) {
  const result = await session.call(tool, args)
  assert(result.ok, result.text)
  return result
}

/** Both sides' editors, on a new file whose marked lines they have read. Each call gives `[tool, args]` pairs. */
async function editors(hosts, file, lines) {
  const content = `${lines.map((line, index) => (MARKED_LINES.includes(index + 1) ? marker(index + 1, 0) : line)).join('\n')}\n`
  for (const host of hosts) host.write({ [file]: content })
  const [ours, stock] = await Promise.all(hosts.map(host => host.session()))
  await timed(ours, 'code_read', { file })
  await timed(stock, 'read', { file_path: file, limit: 200 })
  const changes = () => {
    const rounds = new Map()
    return count => MARKED_LINES.slice(0, count).map(line => {
      const round = rounds.set(line, (rounds.get(line) ?? 0) + 1).get(line)
      return { line, old: marker(line, round - 1), text: marker(line, round) }
    })
  }
  const [ourChanges, stockChanges] = [changes(), changes()]
  return {
    content,
    ours,
    stock,
    ourEdit: count => ({ file, operations: ourChanges(count).map(({ line, old, text }) => ({ op: 'replace', start: line, expect: old, text })) }),
    stockEdits: count => stockChanges(count).map(({ old, text }) => ({ file_path: file, old_string: old, new_string: text })),
  }
}

for (const { size, bytes, rounds, goals } of SIZES) {
  const [file, lines] = [`source-${bytes}.js`, realLines(bytes)]
  const { content, ours, stock, ourEdit, stockEdits } = await editors([dsh, plain], file, lines)
  const ms = async (session, tool, args) => (await timed(session, tool, args)).ms
  const first = (host, name, session, tool, args) => round => {
    host.write({ [name]: `// ${round}\n${content}` })
    return ms(session, tool, args)
  }
  const offset = round => 1 + ((round * 7919) % Math.max(1, lines.length - 200))
  const edits = count => ({
    ours: () => ms(ours, 'edit_ranges', ourEdit(count)),
    async peer() {
      let total = 0
      for (const args of stockEdits(count)) total += await ms(stock, 'edit', args)
      return total
    },
    floor: () => ms(ours, 'floor_edit', { file: `floor-${file}` }),
  })
  dsh.write({ [`floor-${file}`]: content })
  const cases = [
    ['code_read', 'first read of 200 lines', {
      ours: first(dsh, 'new.js', ours, 'code_read', { file: 'new.js' }),
      peer: first(plain, 'new.js', stock, 'read', { file_path: 'new.js', limit: 200 }),
      floor: first(dsh, 'floor.js', ours, 'floor_first', { file: 'floor.js' }),
    }],
    ['code_read', 'another window', {
      ours: round => ms(ours, 'code_read', { file, offset: offset(round) }),
      peer: round => ms(stock, 'read', { file_path: file, offset: offset(round), limit: 200 }),
      floor: () => ms(ours, 'floor_window', { file }),
    }],
    ['edit_ranges', 'one edit', edits(1)],
    ['edit_ranges', 'ten edits', edits(10)],
  ]
  for (const [index, [feature, name, sides]] of cases.entries()) {
    const costs = await interleave(sides, { rounds, warmUp: Math.ceil(rounds / 5) })
    report({ feature, case: `${name}, ${size}`, ...costs, peerName: `stock ${feature === 'code_read' ? 'read' : 'edit'}`, goal: goals[index] })
  }
  assert.equal(dsh.read(file), plain.read(file))
}

/** Runs inside DSH: the longest stall of the event loop during one call, and the most memory that the call adds. */
async function strain({ session }, id, tool, args) {
  const { readFileSync, writeFileSync } = await import('node:fs')
  const megabytes = field => Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync('/proc/self/status', 'utf8'))[1]) * 1024e-6
  writeFileSync('/proc/self/clear_refs', '5') // restarts the peak
  const before = megabytes('VmRSS')
  let [last, stall] = [performance.now(), 0]
  const tick = () => ([stall, last] = [Math.max(stall, performance.now() - last), performance.now()])
  const timer = setInterval(tick, 1)
  const { ok, text } = await session(id).call(tool, args)
  clearInterval(timer)
  tick()
  if (!ok) throw new Error(text)
  return { stall, memory: megabytes('VmHWM') - before }
}

// In new hosts, since a heap that has already grown would hide what an edit needs.
const strains = { ours: [], peer: [] }
for (let round = 0; round < 3; round++) {
  await Promise.all([dsh.restart(), plain.restart()])
  const { ours, stock, ourEdit, stockEdits } = await editors([dsh, plain], 'large.js', realLines(15e6))
  strains.ours.push(await dsh.inside(strain, ours.id, 'edit_ranges', ourEdit(1)))
  strains.peer.push(await plain.inside(strain, stock.id, 'edit', stockEdits(1)[0]))
}
const sides = key => ({ feature: 'edit_ranges', ours: median(strains.ours.map(run => run[key])), peer: median(strains.peer.map(run => run[key])), peerName: 'stock edit' })
report({ ...sides('stall'), case: 'longest event-loop stall, 15 MB', goal: 5 })
report({ ...sides('memory'), case: 'peak extra memory, 15 MB', unit: 'MB' })
report({ ...sides('memory'), case: 'peak extra memory, 15 MB', unit: 'MB', peer: 6 * 15, peerName: '6 times the file', goal: 1 })
