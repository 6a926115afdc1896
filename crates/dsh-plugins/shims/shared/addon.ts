import { createRequire } from 'node:module'
import { fileURLToPath } from 'node:url'

/** The path of a file that lies beside this package's `package.json`. */
export const packageFile = (name: string): string => fileURLToPath(new URL(`../../${name}`, import.meta.url))

/** Loads this package's copy of the addon. `Exports` is the part of it that the caller uses. */
export function loadAddon<Exports>(): Exports {
  const path = packageFile('sightline.node')
  try {
    return createRequire(import.meta.url)(path) as Exports
  } catch (cause) {
    throw new Error(
      `Sightline's native addon cannot be loaded on ${process.platform}-${process.arch}; it is missing, or was built for ` +
        'another platform. Build it on this machine: run `cargo xtask install --profile <profile>` in a Sightline checkout. ' +
        `(${cause instanceof Error ? cause.message : path})`,
      { cause },
    )
  }
}
