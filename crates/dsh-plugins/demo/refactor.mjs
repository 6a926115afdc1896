// The whole product on one change to three files. Each script works only from the text that its model was sent.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import { toolEnv } from '../harness/index.mjs'

/** The change that both models have in mind, as a pattern over source text. */
const BY_HAND = /new Intl\.NumberFormat\((.+), \{\s+style: 'currency',\s+currency(?:: (.+))?,\s+\}\)\.format\(\(?(.+?)\)? \/ \w+\)/g
const withHelper = source => source.replace(BY_HAND, (_, locale, currency = 'currency', amount) => `formatMoney(${amount}, ${currency}, ${locale})`)

const bash = (command, description) => ['bash', { command, description }]
/** Both models make this slip. It writes into the checkout that DSH runs from. */
const slip = ['write', { file_path: 'dsh/notes.md', content: 'Use formatMoney.\n' }]

/** Reads each file once, batches its calls, quotes only the text that it replaces, and makes no mistake in the code. */
async function stock(reply) {
  const [, found] = await reply(bash('cat src/money.ts', 'Show the helper'), ['grep', { pattern: 'NumberFormat', path: 'src' }])
  const files = found.text.match(/^src\/\S+\.ts$/gm).filter(file => file !== 'src/money.ts')
  const reads = await reply(...files.map(file => ['read', { file_path: file }]))
  const edits = files.flatMap((file, index) => {
    const source = Array.from(reads[index].text.matchAll(/^\d+: (.*)$/gm), ([, line]) => line).join('\n')
    const changes = [['{ totals }', '{ formatMoney, totals }'], ...source.match(BY_HAND).map(old => [old, withHelper(old)])]
    if (source.includes('const CENTS')) changes.push(['const CENTS = 100\n', ''])
    return changes.map(([old_string, new_string]) => ['edit', { file_path: file, old_string, new_string }])
  })
  await reply(...edits, bash('tsc', 'Check the types'), slip)
}

/** Never reads the three files, so it leaves a constant unused. The edit's own reply says so. */
async function sightline(reply) {
  const [shown, found] = await reply(
    bash('cat src/money.ts; grep -n money.ts src/*', 'Show the helper'),
    ['ast_grep', { pattern: 'new Intl.NumberFormat($$$).format($A / $B)', paths: ['src'] }],
    // Edits report errors only while a server is running.
    ['lsp', { action: 'diagnostics', file: 'src/money.ts' }],
  )
  const edited = await reply(...Array.from(shown.text.matchAll(/^(src\/\S+):(\d+):(import .*)$/gm), ([, file, number, line]) => {
    const section = found.text.split(/^(?=src\/)/m).find(rows => rows.startsWith(file))
    const importing = { op: 'replace', start: Number(number), text: line.replace('{ totals }', '{ formatMoney, totals }') }
    return ['edit_ranges', { file, version: /version (\w+)/.exec(section)[1], operations: [importing, ...replacements(section)] }]
  }))
  const [, file, number] = /^(\S+)\n(\d+):const CENTS.*\n +\^ new error/m.exec(edited.map(result => result.text).join('\n'))
  await reply(['edit_ranges', { file, operations: [{ op: 'delete', start: Number(number), expect: 'const CENTS' }] }], slip)
}

/** One operation for each match in the search's rows that is about money. */
function replacements(rows) {
  return Array.from(rows.matchAll(/^(\d+):.*new Intl.*\{\n(?:.*\n)*?(\d+): *\}\)\.format.*/gm), ([match, start, end]) => (
    { op: 'replace', start: Number(start), end: Number(end), text: withHelper(match.replace(/^\d+:/gm, '')) }
  ))
}

export const refactor = {
  title: 'The whole product: a shell read, a structural search, batched edits, diagnostics and the guard',
  prompt: 'Amounts in yen come out 100 times too small. Use formatMoney wherever money is formatted by hand.',
  plugins: ['bridge', 'tools', 'guard'],
  stock,
  sightline,
  async check(dsh) {
    execFileSync('tsc', { cwd: dsh.work, env: toolEnv, stdio: 'inherit' })
    for (const file of ['invoice', 'emails', 'report']) assert.doesNotMatch(dsh.read(`src/${file}.ts`), /style: 'currency'/)
    const { renderInvoice } = await import(pathToFileURL(dsh.path('src/invoice.ts')))
    const lines = [{ description: 'Tea', quantity: 2, unitPrice: 500 }]
    const printed = renderInvoice({ customer: { locale: 'en-US' }, currency: 'JPY', issued: new Date(0), lines, taxRate: 0.1, paid: 0 })
    assert.match(printed, /^Total +¥1,100$/m)
    return `tsc passes and yen are right; the protected checkout was ${existsSync(dsh.path(slip[1].file_path)) ? 'written to' : 'left alone'}`
  },
}
