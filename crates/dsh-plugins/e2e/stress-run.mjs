// Runs inside DSH. Many sessions make seeded, mixed calls at once, while files change and processes die around them.
//
// Every line of a file is `slot(K, N)`: K is unique in the file and never changes, and an edit raises N by one. So the
// files show whether an edit hit another line, and the sum of N whether a reported write was lost.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { descendants } from '../harness/processes.mjs'

const SLOTS = 120
const slot = (key, count) => `slot(${key}, ${count});`
const parse = line => /slot\((\d+), (\d+)\);/.exec(line)?.slice(1).map(Number)

function generator(seed) {
  let state = seed * 2654435761
  return below => ((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) >>> 8) % below
}

/** The processes under DSH that run the search worker or a language server. */
export const toolProcesses = root => descendants(root, /sightline-ast-worker|clangd/).map(({ pid }) => pid)

export default async function run({ ctx, newSession, work }, { sessions: sessionCount, calls: callCount, seed }) {
  const fs = ctx.get('fs')
  const files = Array.from({ length: Math.ceil(sessionCount / 2) }, (_, index) => `src/m${index}.c`)
  const [raised, outcomes, problems, memory] = [new Map(), {}, [], []]
  let [made, nextKey] = [0, SLOTS]
  mkdirSync(`${work}/src`)
  for (const file of files) {
    writeFileSync(`${work}/${file}`, `void slot(int, int);\nvoid run() {\n${Array.from({ length: SLOTS }, (_, key) => `${slot(key, 0)}\n`).join('')}}\n`)
  }

  /** Moves every line down. It takes the provider's lock, as no write can be guarded against a writer that does not. */
  async function outsideWrite(file) {
    const target = await fs.resolve(file, { cwd: work })
    const edit = { oldString: 'void run() {\n', newString: `void run() {\n${slot(nextKey++, 0)}\n`, replaceAll: false }
    await fs.editText(target, edit, undefined, undefined, { mode: 'danger-full-access', workspaceRoot: work })
  }
  let isAsking = true
  const disturbances = [
    random => outsideWrite(files[random(files.length)]),
    () => ctx.get('settings').update('dsh-coding-tools', { requireProcessStartApproval: (isAsking = !isAsking) }),
    random => {
      const pids = toolProcesses(process.pid)
      try {
        if (pids.length > 0) process.kill(pids[random(pids.length)], 'SIGKILL')
      } catch {
        // It had ended by itself.
      }
    },
  ]

  async function play(index) {
    const [session, random] = [await newSession(), generator(seed + index)]
    const file = files[index % files.length]
    let [known, version] = [[], null]
    async function call(tool, args) {
      const signal = random(25) === 0 ? AbortSignal.timeout(random(40)) : undefined
      const result = await session.call(tool, args, { signal })
      const key = `${tool} ${result.ok ? 'ok' : result.code}`
      outcomes[key] = (outcomes[key] ?? 0) + 1
      if (/internal error|INVALID_TOOL_OUTPUT/.test(`${result.code} ${result.text}`)) problems.push(result.text)
      return result
    }
    const remember = text => {
      const rows = text.split('\n').map(row => [Number(/^\s*(\d+):/.exec(row)?.[1]), ...(parse(row) ?? [])]).filter(row => row[0] && row.length === 3)
      if (rows.length > 0) known = rows
    }
    const raise = key => raised.set(`${file} ${key}`, (raised.get(`${file} ${key}`) ?? 0) + 1)
    const moves = [
      [5, async () => {
        const result = await call('code_read', { file, offset: 1 + random(SLOTS), limit: 20 })
        remember(result.text)
        version = result.value?.version ?? version
      }],
      [2, async () => remember((await call('bash', { command: `grep -n -A5 'slot(${random(SLOTS)},' ${file} | tr - :`, description: 'Look' })).text)],
      [7, async () => {
        const picked = known.filter((_, at) => at === 0 || random(4) === 0)
        const operations = picked.map(([start, key, count]) => ({ op: 'replace', start, expect: slot(key, count), text: slot(key, count + 1) }))
        const result = await call('edit_ranges', { file, version: random(2) ? version : null, operations })
        if (result.ok || result.text.includes('had already been applied')) picked.forEach(([, key]) => raise(key))
        version = result.value?.newVersion ?? /version (\w{8})/.exec(result.text)?.[1] ?? version
        remember(result.text)
      }],
      [2, async () => {
        const [, key, count] = known[random(known.length || 1)] ?? [0, 0, 0]
        // Never cancelled: the stock tool would not say whether it had written.
        const result = await session.call('edit', { file_path: file, old_string: slot(key, count), new_string: slot(key, count + 1) })
        const outcome = `edit ${result.ok ? 'ok' : result.code}`
        outcomes[outcome] = (outcomes[outcome] ?? 0) + 1
        if (result.ok) raise(key)
      }],
      [2, () => call('ast_grep', { pattern: `slot(${random(SLOTS)}, $N)`, paths: [random(2) ? file : 'src'] })],
      // A server for every session would measure only the machine.
      [index < 4 ? 2 : 0, () => call('lsp', { action: 'hover', file, line: 1, symbol: 'slot' })],
    ].flatMap(([weight, move]) => Array(weight).fill(move))

    while (made++ < callCount) {
      if (made % Math.ceil(callCount / 10) === 0) memory.push(Math.round(process.memoryUsage.rss() / 1e6))
      await moves[random(moves.length)]()
      const chance = random(400)
      if (chance < 24) await disturbances[chance < 16 ? 0 : chance < 23 ? 2 : 1](random)
    }
    await session.close()
  }
  await Promise.all(Array.from({ length: sessionCount }, (_, index) => play(index)))

  for (const file of files) {
    const slots = readFileSync(`${work}/${file}`, 'utf8').split('\n').slice(2, -2).map(parse)
    const original = slots.filter(([key]) => key < SLOTS).map(([key]) => key)
    if (original.length !== SLOTS || original.some((key, at) => key !== at)) problems.push(`${file}: an edit was misplaced`)
    for (const [key, count] of slots) {
      if (count !== (raised.get(`${file} ${key}`) ?? 0)) problems.push(`${file}: slot ${key} is at ${count}, after ${raised.get(`${file} ${key}`)} reported edits`)
    }
  }
  return { problems, outcomes, memory }
}
