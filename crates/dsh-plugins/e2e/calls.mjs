// The calls and assertions that the tests share. A call is `[tool, args]`; a caller is a session or a model.
import assert from 'node:assert/strict'

export const lines = count => Array.from({ length: count }, (_, index) => `line ${index + 1};\n`).join('')

export const bash = (command, extra) => ['bash', { command, description: 'Look at the code', ...extra }]
export const pwsh = (command, extra) => ['pwsh', bash(command, extra)[1]]
export const edit = (file, old, text, extra) => ['edit', { file_path: file, old_string: old, new_string: text, ...extra }]
export const editLine = (file, number) => edit(file, `line ${number};`, `line ${number}!`)
export const overwrite = file => ['write', { file_path: file, content: 'overwritten\n' }]

/** Makes the fault of that name in `faults.mjs` happen once. */
export const inject = (dsh, fault) => dsh.inside(new URL('faults.mjs', import.meta.url), fault)

/** Holds the next 'read' or 'write' of a file, or the next 'result'. Gives a wait for that, and its release. */
export async function hold(dsh, what) {
  await inject(dsh, `held ${what}`)
  return { reached: () => dsh.inside(() => globalThis.held.reached.promise), release: () => dsh.inside(() => globalThis.held.released.resolve()) }
}

export async function assertLands(caller, ...calls) {
  for (const call of calls) {
    const { ok, text } = await caller.call(...call)
    assert(ok, `${JSON.stringify(call)}: ${text}`)
  }
}

export async function assertRefused(caller, ...calls) {
  for (const call of calls) {
    const { code, text } = await caller.call(...call)
    assert.equal(code, 'FS_NOT_OBSERVED', `${JSON.stringify(call)}: ${text}`)
  }
}
