// The machine's live processes. It imports only Node's own modules, so code inside the host can use it too.
import { readdirSync, readFileSync } from 'node:fs'

/** Each as `{pid, parent, argv}`. One that has ended, and only waits to be reaped, has no arguments and is left out. */
export function processes() {
  return readdirSync('/proc').filter(name => /^\d+$/.test(name)).flatMap(pid => {
    try {
      const argv = readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0').filter(Boolean)
      const parent = Number(/PPid:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1])
      return argv.length > 0 ? [{ pid: Number(pid), parent, argv }] : []
    } catch {
      return []
    }
  })
}

/** The processes below `root` whose command line matches `pattern`. */
export function descendants(root, pattern) {
  const all = processes()
  const below = pid => all.filter(({ parent }) => parent === pid).flatMap(child => [child, ...below(child.pid)])
  return below(root).filter(({ argv }) => pattern.test(argv.join(' ')))
}

export const isRunning = pid => processes().some(running => running.pid === pid)
