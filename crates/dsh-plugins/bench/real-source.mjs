// Real code for the benches: the JavaScript of the pinned DSH host.
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { toolsDir } from '../harness/index.mjs'

const packagesDir = join(toolsDir, 'dsh-0.1/node_modules/@deepseek-ai')

/** The text of each package's main module, in the order of their names. */
export const realFiles = () =>
  readdirSync(packagesDir)
    .toSorted()
    .map(name => join(packagesDir, name, 'lib/index.js'))
    .filter(existsSync)
    .map(path => readFileSync(path, 'utf8'))

/** Lines of real code that take about `bytes`. */
export function realLines(bytes) {
  const pool = realFiles().join('').split('\n')
  const lines = []
  for (let size = 0; size < bytes; size += Buffer.byteLength(lines.at(-1)) + 1) lines.push(pool[lines.length % pool.length])
  return lines
}
