// Throwaway folders and their files.
import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'

/** A new folder outside the checkout. On Linux it is also outside /tmp, which DSH's sandbox hides or opens to writes. */
export function scratchDir() {
  return realpathSync(mkdtempSync(join(process.platform === 'linux' ? '/var/tmp' : tmpdir(), 'sightline-')))
}

/** Writes `{path: string or Buffer}`, making folders as needed. */
export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    const path = resolve(folder, name)
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, content)
  }
}
