// The bytes that a model writes and receives for the same edits to real files, by `edit_ranges` and by the stock `edit`.
import assert from 'node:assert/strict'
import { startDsh } from '../harness/index.mjs'
import { report } from '../harness/measure.mjs'
import { realFiles } from './real-source.mjs'

const bytes = value => Buffer.byteLength(typeof value === 'string' ? value : JSON.stringify(value))
const changed = lines => lines.map(line => `${line} // checked`)

/** Each kind gives its changes as `[first line, lines removed, new lines]`, from the bottom of the file up. */
const KINDS = {
  'one line': (lines, at) => [[at, 1, changed([lines[at - 1]])]],
  'ten single lines': (lines, at) => Array.from({ length: 10 }, (_, n) => at + 90 - n * 10).map(line => [line, 1, changed([lines[line - 1]])]),
  'insert 5 lines': (lines, at) => [[at, 0, changed(lines.slice(at + 20, at + 25))]],
  'replace 20 lines': (lines, at) => [[at, 20, changed(lines.slice(at - 1, at + 19))]],
  'delete 50 lines': (_lines, at) => [[at, 50, []]],
}

/** The stock call with the shortest unique `old_string` of whole lines. */
function stockEdit(file, lines, [start, removed, added]) {
  const content = `${lines.join('\n')}\n`
  const whole = part => part.map(line => `${line}\n`).join('')
  for (let extra = removed ? 0 : 1; ; extra++) {
    const from = Math.max(0, start - 1 - Math.floor(extra / 2))
    const [before, after] = [lines.slice(from, start - 1), lines.slice(start - 1 + removed, start - 1 + removed + Math.ceil(extra / 2))]
    const old_string = whole([...before, ...lines.slice(start - 1, start - 1 + removed), ...after])
    if (content.indexOf(old_string) === content.lastIndexOf(old_string)) {
      return { file_path: file, old_string, new_string: whole([...before, ...added, ...after]) }
    }
  }
}

function operation([start, removed, added]) {
  const op = removed === 0 ? 'insert_before' : added.length === 0 ? 'delete' : 'replace'
  return { op, start, ...(removed > 1 && { end: start + removed - 1 }), ...(added.length > 0 && { text: added.join('\n') }) }
}

await using dsh = await startDsh({ plugins: ['tools'], approve: 'allowed-once' })
const session = await dsh.session()
const files = realFiles().map(text => text.split('\n').slice(0, -1)).filter(lines => lines.length > 250).slice(0, 40)
const total = { written: { ours: 0, peer: 0 }, received: { ours: 0, peer: 0 } }

async function counted(side, tool, args) {
  const { ok, text } = await session.call(tool, args)
  assert(ok, text)
  total.written[side] += bytes(args)
  total.received[side] += bytes(text)
}

for (const [index, original] of files.entries()) {
  for (const kind of Object.values(KINDS)) {
    const [lines, at] = [[...original], 20 + ((index * 7919) % (original.length - 150))]
    const [changes, content] = [kind(lines, at), `${lines.join('\n')}\n`]
    dsh.write({ 'src/a/module.js': content, 'src/b/module.js': content })
    const { version } = (await session.call('code_read', { file: 'src/a/module.js', offset: at, limit: 100 })).value
    await counted('ours', 'edit_ranges', { file: 'src/a/module.js', version, operations: changes.map(operation) })
    await session.call('read', { file_path: 'src/b/module.js', offset: at, limit: 100 })
    for (const change of changes) {
      await counted('peer', 'edit', stockEdit('src/b/module.js', lines, change))
      lines.splice(change[0] - 1, change[1], ...change[2])
    }
    assert.equal(dsh.read('src/a/module.js'), dsh.read('src/b/module.js'))
  }
}

const common = { feature: 'edit_ranges', unit: 'bytes', peerName: 'stock edit' }
const tasks = files.length * Object.keys(KINDS).length
const perTask = ({ ours, peer }) => ({ ours: ours / tasks, peer: peer / tasks })
report({ ...common, case: 'written by the model, per task of a mixed set', ...perTask(total.written), goal: 2 })
report({ ...common, case: 'received by the model, per task of that set', ...perTask(total.received) })
const schemas = await session.schemas()
const schemaBytes = names => bytes(schemas.filter(({ name }) => names.includes(name)))
report({ ...common, case: 'schemas, with `code_read`', ours: schemaBytes(['code_read', 'edit_ranges']), peer: schemaBytes(['read', 'edit']), peerName: 'stock read and edit' })
