import { loadAddon } from '../shared/addon.ts'
import { Channel, type LinkAddon } from '../shared/channel.ts'
import type { Context, FileError, Services } from '../shared/dsh.ts'
import { type EditorAddon, watchEditors } from '../shared/editors.ts'
import { fileServices } from '../shared/files.ts'
import { hostModule, orderAfterFileTools, watchDirectories } from '../shared/host.ts'
import { type LedgerAddon, Ledgers } from '../shared/ledgers.ts'
import { type Observer, watchReaders } from '../shared/readers.ts'

interface BridgeAddon extends LinkAddon, LedgerAddon, EditorAddon {
  Observer: { forBridge(config: string): Observer }
  BRIDGE_PROMPT: string
}

export const name = 'fs-observation-bridge'
export const inject = ['tools', 'fs']

export async function apply(ctx: Context & Pick<Services, 'tools' | 'fs'>, config: unknown): Promise<void> {
  const addon = loadAddon<BridgeAddon>()
  const observer = addon.Observer.forBridge(JSON.stringify(config ?? {}))
  const { FsError } = await hostModule<{ FsError: FileError }>(ctx, 'dsh-fs')
  const channel = new Channel(addon, fileServices(ctx.fs))
  ctx.effect(() => () => channel.close())

  const watch = { ctx, channel, ledgers: new Ledgers(ctx, addon), directoryOf: watchDirectories(ctx), observer: () => observer }
  watchReaders(watch)
  watchEditors(watch, addon, ctx.fs, FsError)
  ctx.on('sightline/bridge', () => true)

  ctx.inject(['systemPrompt'], ({ systemPrompt }) =>
    systemPrompt.section({
      name,
      order: orderAfterFileTools(systemPrompt),
      // In code mode shell output goes to a program, and counts for nothing.
      text: ({ scope }) => (ctx.tools.get('edit', scope) && !ctx.tools.get('run_code', scope) ? addon.BRIDGE_PROMPT : ''),
    }))
}
