// Adds the problems that a stock `edit` or `write` brought to its result.
import type { Execution, ToolResult } from '../shared/dsh.ts'
import { CallServices, callerOf } from './call.ts'
import type { Plugin, ToolRegistry } from './registry.ts'

export function reportNewProblems({ ctx, channel, ledgers, fs, directoryOf }: Plugin, registry: ToolRegistry): void {
  async function newProblems(exec: Execution, result: ToolResult): Promise<string | null> {
    const [tools, session] = [registry.tools, exec.agent?.session]
    if (!session || !tools?.reportsAfter(exec.name, session.header.id)) return null
    const { path, before, operation } = Object(result.value) as Record<string, unknown>
    // DSH keeps no old text of a very large file, and without it no problem can be called new.
    const old = operation === 'create' ? null : (before ?? undefined)
    if (typeof path !== 'string' || (typeof old !== 'string' && old !== null)) return null
    const caller = callerOf(directoryOf, exec)
    const { services } = new CallServices(ctx, fs, ledgers, exec, caller.directory)
    return channel.run((link, job) => tools.newProblems(link, job, ledgers.of(session), JSON.stringify(caller), path, old), services, exec.signal)
  }

  ctx.on('tools/post-execute', async (exec, result, next) => {
    const decision = await next()
    // A program in code mode gets the value and no text, and a decision cannot carry both.
    if (result.isError || exec.parent !== undefined || decision.kind !== 'accept' || 'value' in decision) return decision
    const text = await newProblems(exec, result).catch((error: unknown) => ctx.logger.debug('%s: no diagnostics: %s', exec.name, error))
    // DSH 0.1 puts nothing between two blocks.
    return text ? { ...decision, content: [...(decision.content ?? result.content), { type: 'text', text: `\n${text}` }] } : decision
  })
}
