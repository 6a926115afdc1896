// The main job. Both sides run the same script, which reads the file again only if its edit is refused.
import assert from 'node:assert/strict'

const file = 'src/invoice.ts'

async function play(reply) {
  const [shown] = await reply(['bash', { command: `cat ${file}`, description: 'Show the file' }])
  const [line] = /const WIDTH = \d+/.exec(shown.text)
  const edit = ['edit', { file_path: file, old_string: line, new_string: 'const WIDTH = 72' }]
  const [first] = await reply(edit)
  if (first.ok) return
  await reply(['read', { file_path: file }])
  await reply(edit)
}

export const catThenEdit = {
  title: 'cat, then edit',
  prompt: 'Make invoices 72 columns wide.',
  plugins: ['bridge'],
  stock: play,
  sightline: play,
  check(dsh) {
    assert.match(dsh.read(file), /^const WIDTH = 72$/m)
    return `${file} has the new width`
  },
}
