// Follows the edits of other tools: asks the addon before each, and lets it carry the seen lines over afterwards.
import type { Link } from './channel.ts'
import type { Execution, FileError, FileSystem, FileTarget, Intent } from './dsh.ts'
import { fromHost } from './files.ts'
import type { Credit, SessionLedger } from './ledgers.ts'
import type { Observer, Watch } from './readers.ts'

interface StockEdit {
  rule(link: Link, job: number, hasPolicy: boolean, observedAt: string | undefined): void
  carry(link: Link, job: number, stamp: string, call: string): void
}

export interface EditorAddon {
  StockEdit: new (observer: Observer, ledger: SessionLedger, target: string, tool: string, args: object) => StockEdit
}

interface Verdict {
  allow?: string | null
  refuse?: string | null
}

interface Attempt {
  edit?: StockEdit
  landedAt?: string
}

const NOT_OBSERVED = 'FS_NOT_OBSERVED'

export function watchEditors(watch: Watch, addon: EditorAddon, fs: FileSystem, FsError: FileError): void {
  const { ctx, channel, ledgers } = watch
  const attempts = new WeakMap<object, Map<string, Attempt>>()

  /** The version to use in place of the stock policy's answer, if any. `stock` is that answer, null for a refusal. */
  async function rule(target: FileTarget, exec: Execution | undefined, stock: Intent | undefined | null): Promise<string | undefined> {
    const observer = watch.observer()
    if (!observer || !exec?.agent) return undefined
    const [ledger, attempt] = [ledgers.of(exec.agent.session), {} as Attempt]
    attempts.set(exec, (attempts.get(exec) ?? new Map<string, Attempt>()).set(target.targetKey, attempt))
    const { allow, refuse } = await channel
      .run<Verdict>((link, job) => {
        attempt.edit = new addon.StockEdit(observer, ledger, JSON.stringify(fromHost(fs, target)), exec.name, Object(exec.arguments) as object)
        attempt.edit.rule(link, job, stock !== undefined, stock?.version)
      })
      // A fault leaves the call as it was, but must not open a file that only a sighting made DSH trust.
      .catch((error: unknown): Verdict => (ledger.sightedOnlyFiles().includes(target.targetKey) ? { refuse: String(error) } : {}))
    if (refuse) throw new FsError(refuse, NOT_OBSERVED)
    return allow ?? undefined
  }

  ctx.on(
    'fs/edit-intent',
    async (target, exec, next) => {
      let stock: Intent | undefined
      try {
        stock = await next()
      } catch (veto) {
        const version = (Object(veto) as { code?: unknown }).code === NOT_OBSERVED ? await rule(target, exec, null) : undefined
        if (version === undefined) throw veto
        return { version }
      }
      const version = await rule(target, exec, stock)
      return version === undefined ? stock : { version }
    },
    { prepend: true },
  )
  ctx.on(
    'fs/write-intent',
    async (target, exec, next) => {
      const stock = await next()
      const version = await rule(target, exec, stock)
      return version === undefined ? stock : { kind: 'replaceIfVersion', version }
    },
    { prepend: true },
  )
  ctx.on('fs/observed', (target, observation, exec) => {
    if (!exec?.agent || observation.kind !== 'present') return
    const attempt = attempts.get(exec)?.get(target.targetKey)
    if (attempt) attempt.landedAt = observation.version
    else ledgers.of(exec.agent.session).observedWhole(target.targetKey)
  })
  ctx.on('tools/post-execute', async (exec, _result, next) => {
    for (const { edit, landedAt } of attempts.get(exec)?.values() ?? []) {
      if (!edit || landedAt === undefined) continue
      await channel
        .run<Credit | null>((link, job) => edit.carry(link, job, landedAt, exec.rootCallId))
        .then(credit => credit && ledgers.enter(exec, credit))
        .catch((error: unknown) => ctx.logger.debug('%s: seen lines not carried over: %s', exec.name, error))
    }
    return next()
  })
}
