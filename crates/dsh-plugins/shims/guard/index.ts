import { existsSync } from 'node:fs'
import { isAbsolute } from 'node:path'
import { loadAddon } from '../shared/addon.ts'
import type { Context, Execution, Session } from '../shared/dsh.ts'
import { announce, climbs, resolveFile, watchDirectories } from '../shared/host.ts'
import type { GuardAddon } from './addon.ts'
import { LogReader } from './log.ts'
import { offerSkill } from './skill.ts'

export const name = 'source-guard'

export function apply(ctx: Context, config: unknown): void {
  const { SourceGuard } = loadAddon<GuardAddon>()
  const guard = new SourceGuard(JSON.stringify(config ?? {}), process.argv[1] ?? process.execPath)
  const logs = new WeakMap<Session, LogReader>()
  const directoryOf = watchDirectories(ctx)
  const refreshSkill = offerSkill(ctx, name, guard)
  announce(ctx, 'info', `${name}: ${guard.status()}`)

  function hasLoadedSkill(session: Session): boolean {
    const log = logs.get(session) ?? new LogReader(guard.replay())
    logs.set(session, log)
    log.catchUp(session)
    return log.loaded
  }

  /** The file tools fall back to the session's first directory once the one that it moved to is gone. */
  function liveDirectory(session: Session): string | undefined {
    const [current, first] = [directoryOf(session), session.header.cwd]
    return current === first || (current !== undefined && existsSync(current)) ? current : first
  }

  async function denial({ name: tool, arguments: args, agent }: Execution): Promise<string | null> {
    if (!agent || logs.get(agent.session)?.loaded) return null
    const target = guard.target(tool, Object(args) as object)
    if (target === null) return null
    const directory = liveDirectory(agent.session)
    const path = climbs(`${directory ?? ''}/${target}`) ? await askHost(ctx, target, directory) : target
    const reason = guard.denial(path, directory)
    // The log is read last, so that a session which keeps out of the checkout never pays for it.
    if (reason === null || hasLoadedSkill(agent.session)) return null
    refreshSkill()
    return reason
  }

  ctx.on(
    'tools/pre-execute',
    async (exec, next) => {
      const reason = await denial(exec).catch((error: unknown) => announce(ctx, 'warn', `${name}: ${String(error)}`))
      return reason ? { kind: 'deny', reason } : next()
    },
    // Ahead of any listener that answers without asking the rest.
    { prepend: true },
  )
  ctx.on('session/event', (_session, event) => {
    if (event.type === 'turn/start') refreshSkill()
  })
}

/** Only the host knows how it reads `..`. A path that it cannot resolve is judged as written. */
async function askHost(ctx: Context, path: string, directory: string | undefined): Promise<string> {
  const fs = ctx.get('fs')
  if (!fs || !isAbsolute(directory ?? path)) return path
  return resolveFile(fs, path, directory).then(file => fs.processPath(file), () => path)
}
