// The outside programs that tests run: those that `cargo xtask fetch` installs, then the machine's own.
import { existsSync, readdirSync, realpathSync } from 'node:fs'
import { delimiter, join, resolve } from 'node:path'

export const repoDir = resolve(import.meta.dirname, '../../..')
export const distDir = join(repoDir, 'target/dist')
/** Always a real path: for a checkout under /tmp, which DSH's sandbox hides, `target/tools` is a link out of it. */
export const toolsDir = realpathSync(join(repoDir, 'target/tools'))

const fetchedPrograms = readdirSync(toolsDir)
  .filter(name => !name.startsWith('dsh-'))
  .flatMap(name => ['node_modules/.bin', 'bin'].map(folder => join(toolsDir, name, folder)))
  .filter(existsSync)

/** The environment that every program under test gets: where programs are, and no telemetry or update checks. */
export const toolEnv = {
  PATH: [...new Set([...fetchedPrograms, ...process.env.PATH.split(delimiter)])].join(delimiter),
  CODEGRAPH_NO_DAEMON: '1',
  CODEGRAPH_NO_DOWNLOAD: '1',
  CODEGRAPH_NO_UPDATE_CHECK: '1',
  CODEGRAPH_NO_WATCH: '1',
  CODEGRAPH_TELEMETRY: '0',
  DO_NOT_TRACK: '1',
  DSH_TELEMETRY_DISABLED: '1',
  POWERSHELL_TELEMETRY_OPTOUT: '1',
  POWERSHELL_UPDATECHECK: 'Off',
  npm_config_update_notifier: 'false',
}

/** The absolute path of a program, or undefined. */
export function which(program) {
  return toolEnv.PATH.split(delimiter).map(folder => resolve(folder, program)).find(existsSync)
}

/** Options for a `test` or `describe` that runs these programs. A missing one is a named skip, and in CI a failure. */
export function needs(...programs) {
  const missing = programs.filter(program => !which(program)).join(', ')
  if (missing && process.env.CI) throw new Error(`CI must have ${missing}`)
  return { skip: missing ? `needs ${missing}` : false }
}
