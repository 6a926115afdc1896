// The real ast-grep CLI, as the oracle and the peer of `ast_grep`.
import { spawnSync } from 'node:child_process'
import { existsSync, globSync } from 'node:fs'
import { join } from 'node:path'
import { toolsDir } from './tools.mjs'

/** The binary itself, since npm's launcher would add a start of Node to every run. Undefined if it is not fetched. */
export const astGrep = globSync(join(toolsDir, 'ast-grep/node_modules/@ast-grep/cli-*/ast-grep')).find(existsSync)

if (!astGrep && process.env.CI) throw new Error('CI must have ast-grep')
export const needsAstGrep = { skip: astGrep ? false : 'needs ast-grep' }

/** Runs the CLI, behind `wrapper` if one is given, and gives its time and its lines of JSON. */
export function runAstGrep(args, { wrapper = [], ...options }) {
  const [program, ...rest] = [...wrapper, astGrep, 'run', '--json=stream', ...args]
  const started = performance.now()
  const { status, stdout, stderr } = spawnSync(program, rest, { maxBuffer: 2 ** 30, ...options })
  const ms = performance.now() - started
  if (status !== 0 && status !== 1) throw new Error(`ast-grep ${args.join(' ')}: ${stderr}`)
  return { ms, lines: stdout.toString().split('\n').filter(Boolean) }
}
