// `lsp` beside a tool that reopens the document for each query and waits for pushes, each with a server of its own.
import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'
import { startDsh } from '../harness/index.mjs'
import { projectFiles, serverEnv, servers } from '../harness/lsp.mjs'
import { interleave, report } from '../harness/measure.mjs'

const LANGUAGE_IDS = { pyright: 'python', 'typescript-language-server': 'typescript', clangd: 'c', gopls: 'go' }
const PUSH_PEERS = ['pyright', 'typescript-language-server']
const SIZES = [
  { size: '1,000 lines', functions: 250, otherFiles: 0 },
  { size: '5,000 lines among 10,000 files', functions: 1250, otherFiles: 10_000 },
]
/** A server goes on working after a query. Neither side should be timed during the other's leftovers. */
const SETTLE_MS = 30

for (const [name, languageId] of Object.entries(LANGUAGE_IDS)) {
  const { project, needs, argv } = servers[name]
  if (needs.skip) continue
  for (const { size, functions, otherFiles } of SIZES) {
    await using dsh = await startDsh({ plugins: ['tools'], env: serverEnv, approve: 'allowed-once' })
    const file = project.mainFile
    const source = project.main(false) + Array.from({ length: functions }, (_, index) => project.filler(index)).join('')
    dsh.write({ ...projectFiles(project, dsh.work), [file]: source })
    dsh.write(Object.fromEntries(Array.from({ length: otherFiles }, (_, index) => [`assets/${index % 500}/${index}.txt`, ''])))
    const initializationOptions = name.startsWith('typescript') ? { disableAutomaticTypingAcquisition: true, tsserver: { useSyntaxServer: 'never' } } : {}
    await dsh.inside(new URL('lsp-peer.mjs', import.meta.url), { argv, root: dsh.work, initializationOptions })
    const session = await dsh.session()

    async function timed(tool, args, expected) {
      await sleep(SETTLE_MS)
      const { text, ms } = await session.call(tool, args)
      assert(text.includes(expected), `${tool} ${name}: ${text}`)
      return ms
    }

    for (const [action, expected] of [['hover', 'target'], ['definition', 'library']]) {
      const args = { action, file, line: 3, column: source.split('\n')[2].indexOf('target') + 1 }
      const sides = { ours: () => timed('lsp', args, expected), peer: () => timed('peer_lsp', { ...args, languageId }, expected) }
      const medians = await interleave(sides, { rounds: 31, warmUp: 15 })
      report({ feature: 'lsp', case: `warm ${action}, ${name}, ${size}`, ...medians, peerName: 'reopening the document', goal: 2 })
    }

    if (!PUSH_PEERS.includes(name)) continue
    // The push is timed on a short file too, where the server's own checking does not hide the wait.
    const changed = otherFiles ? source : project.main(false)
    const afterChange = (tool, more) => round => {
      const unknown = `unknown_${tool}_${round}`
      dsh.write({ [file]: `${changed}${unknown}\n` })
      return timed(tool, { action: 'diagnostics', file, ...more?.(unknown) }, unknown)
    }
    const sides = { ours: afterChange('lsp'), peer: afterChange('peer_lsp', expect => ({ languageId, expect })) }
    const medians = await interleave(sides, { rounds: 9, warmUp: 3 })
    const what = `diagnostics after a change, ${name}, ${otherFiles ? size : '5 lines'}`
    report({ feature: 'lsp', case: what, ...medians, peerName: 'waiting for the push', goal: 5 })
  }
}
