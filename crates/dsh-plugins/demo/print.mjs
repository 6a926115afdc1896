// A comparison as text for the terminal.

const WIDTH = 110
const SIDES = { stock: 'Stock DSH', sightline: 'With Sightline' }
const FIGURES = {
  'Tool calls': run => run.calls,
  'Refused calls': run => run.refusals,
  'Model replies': run => run.replies.length,
  'Bytes written by the model': run => run.written,
  'Bytes sent back to the model': run => run.read,
  'Bytes of prompt and schemas': run => run.fixedBytes,
  'Approval prompts': run => run.approvals,
  'Milliseconds in DSH': run => Math.round(run.ms),
}

const clip = line => (line.length > WIDTH ? `${line.slice(0, WIDTH - 1)}…` : line)

function describe({ tool, args, ok, code, text, value }) {
  const subject = [args.command, args.pattern, args.action, args.file_path, args.file].filter(Boolean).join(' ')
  const changes = args.operations ? ` (${args.operations.length} in one call)` : ''
  const lines = [`${tool.padEnd(12)}${subject}${changes}`]
  if (!ok) lines.push(`  refused${code ? ` (${code})` : ''}: ${text.split('\n')[0].replace(/^Error: /, '')}`)
  if (value?.diagnostics) lines.push(...text.split('\n').filter(line => /\berror\b/.test(line)).map(line => `  told at once: ${line.trim()}`))
  return lines
}

export function printComparison({ title, prompt }, runs) {
  console.log(`\n${'='.repeat(WIDTH)}\n${title}\n\nTask: ${prompt}`)
  for (const [side, heading] of Object.entries(SIDES)) {
    console.log(`\n${heading}`)
    for (const [index, calls] of runs[side].replies.entries()) {
      const margin = row => (row === 0 ? `  reply ${index + 1}` : '').padEnd(11)
      calls.flatMap(describe).forEach((line, row) => console.log(clip(margin(row) + line)))
    }
    console.log(`  checked: ${runs[side].outcome}`)
  }
  const row = (label, ...cells) => console.log(label.padEnd(30) + cells.map(cell => String(cell).padStart(16)).join(''))
  console.log()
  row('', ...Object.values(SIDES), 'of stock')
  for (const [label, figure] of Object.entries(FIGURES)) {
    const [stock, ours] = [figure(runs.stock), figure(runs.sightline)]
    row(label, stock, ours, stock ? `${Math.round((100 * ours) / stock)}%` : '')
  }
}
