// Hands other tools' results to the addon, to be checked against the files.
import { homedir } from 'node:os'
import type { Channel, Link } from './channel.ts'
import type { Context, Execution, PostDecision, ToolResult } from './dsh.ts'
import type { DirectoryOf } from './host.ts'
import { type Credit, type Ledgers, textOf } from './ledgers.ts'

export interface Observer {
  reads(tool: string, args: string, nested: boolean): boolean
  observe(link: Link, job: number, call: string, text: string): void
}

/** What the listeners of one package share. */
export interface Watch {
  ctx: Context
  channel: Channel
  ledgers: Ledgers
  directoryOf: DirectoryOf
  /** Nothing while the other package does the watching. */
  observer(): Observer | undefined
}

/** JSON that Rust can read: a cut in the middle of a character leaves half a surrogate pair. */
const wellFormed = (value: unknown): string =>
  JSON.stringify(value ?? null, (_key, field: unknown) => (typeof field === 'string' ? field.toWellFormed() : field))

export function watchReaders({ ctx, channel, ledgers, directoryOf, observer: currentObserver }: Watch): void {
  const home = homedir()

  async function check(exec: Execution, result: ToolResult, decision: PostDecision): Promise<void> {
    if (!exec.agent || result.isError || ledgers.hasPromised(exec) || decision.kind !== 'accept' || 'value' in decision) return
    const [observer, nested] = [currentObserver(), exec.parent !== undefined]
    if (!observer?.reads(exec.name, wellFormed(exec.arguments), nested)) return
    const directory = directoryOf(exec.agent.session) ?? process.cwd()
    const call = { id: exec.rootCallId, tool: exec.name, arguments: exec.arguments, value: result.value, nested, directory, home }
    const text = textOf(decision.content ?? result.content)
    const { credit, reasons } = await channel.run<{ credit: Credit; reasons: string[] }>((link, job) =>
      observer.observe(link, job, wellFormed(call), text))
    for (const reason of reasons) ctx.logger.debug('%s: not credited: %s', exec.name, reason)
    ledgers.enterIfShown(exec, credit, text)
  }

  ctx.on(
    'tools/post-execute',
    async (exec, result, next) => {
      const decision = await next()
      // A throw here would turn the model's successful call into an error.
      await check(exec, result, decision).catch((error: unknown) => ctx.logger.debug('%s: not credited: %s', exec.name, error))
      return decision
    },
    // Outermost, so that it sees what the spill policy left.
    { prepend: true },
  )
}
