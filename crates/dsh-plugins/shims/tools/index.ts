import { loadAddon } from '../shared/addon.ts'
import { Channel } from '../shared/channel.ts'
import type { FileError } from '../shared/dsh.ts'
import { watchEditors } from '../shared/editors.ts'
import { fileServices } from '../shared/files.ts'
import { hostModule, watchDirectories } from '../shared/host.ts'
import { Ledgers } from '../shared/ledgers.ts'
import { watchReaders } from '../shared/readers.ts'
import type { ToolsAddon } from './addon.ts'
import { reportNewProblems } from './diagnostics.ts'
import { processServices } from './processes.ts'
import { type Plugin, ToolRegistry } from './registry.ts'
import { followSettings } from './settings.ts'

export { Config } from './settings.ts'
export const name = 'dsh-coding-tools'
export const inject = ['tools', 'fs']

export async function apply(ctx: Plugin['ctx'], config: unknown): Promise<void> {
  const addon = loadAddon<ToolsAddon>()
  const { FsError } = await hostModule<{ FsError: FileError }>(ctx, 'dsh-fs')
  const { fs } = ctx
  const channel = new Channel(addon, { ...fileServices(fs), ...processServices(ctx) })
  const plugin = { ctx, addon, channel, ledgers: new Ledgers(ctx, addon), fs, directoryOf: watchDirectories(ctx), FsError }
  const registry = new ToolRegistry(plugin)
  ctx.effect(() => () => registry.dispose().finally(() => channel.close()))

  // The bridge reports the stock tools' reads and edits when it is there. Without it, this package does.
  const watch = { ...plugin, observer: () => (ctx.bail('sightline/bridge') ? undefined : registry.observer) }
  watchReaders(watch)
  watchEditors(watch, addon, fs, FsError)
  reportNewProblems(plugin, registry)

  await followSettings(ctx, name, config, settings => registry.configure(settings))
}
