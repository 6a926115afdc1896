// The services that belong to one call of a tool. The other end is `src/tools/host.rs`.
import type { Services } from '../shared/channel.ts'
import type { Context, Execution, FileSystem, SandboxPolicy } from '../shared/dsh.ts'
import { type Target, toHost } from '../shared/files.ts'
import type { DirectoryOf } from '../shared/host.ts'
import type { Credit, Ledgers } from '../shared/ledgers.ts'

/** Who makes a call, and from where. */
interface Caller {
  id: string
  session: string
  directory: string
  nested: boolean
}

export function callerOf(directoryOf: DirectoryOf, { agent, rootCallId, parent }: Execution): Caller {
  const directory = (agent && directoryOf(agent.session)) ?? process.cwd()
  return { id: rootCallId, session: agent?.session.header.id ?? '', directory, nested: parent !== undefined }
}

export class CallServices {
  readonly services: Services
  /** Whether this call has written its file. */
  hasWritten = false
  #policy: SandboxPolicy | undefined
  #prompt: AbortController | undefined

  constructor(ctx: Context, fs: FileSystem, ledgers: Ledgers, exec: Execution, directory: string) {
    const { agent, callId, name: toolName, signal } = exec
    const policy = (): SandboxPolicy =>
      (this.#policy ??= ctx.get('sandboxPolicy')?.resolve(agent ? { session: agent.session } : {}) ?? {
        mode: 'workspace-write',
        workspaceRoot: directory,
      })
    this.services = {
      sandbox: () => ({ ...policy(), canEscalate: fs.sandboxMode !== undefined }),
      escalate: (mode: string) => void (this.#policy = { ...policy(), mode }),
      approve: async (reason: string) => {
        const approval = ctx.get('approval')
        if (!approval || !agent) return null
        this.#prompt = new AbortController()
        const outcome = await approval.request({ agent, toolName, callId, reason, signal: this.#prompt.signal })
        this.#prompt = undefined
        return [outcome, outcome === 'rejected' ? (approval.overrideOf(agent.session) ?? approval.config.policy ?? '') : '']
      },
      editIntent: async (target: Target) => (await ctx.waterfall('fs/edit-intent', toHost(target), exec, () => undefined))?.version,
      replace: async (target: Target, version: string, text: string) => {
        const written = await fs.writeText(toHost(target), text, { kind: 'replaceIfVersion', version }, signal, policy())
        this.hasWritten = true
        return written.version
      },
      edited: (credit: Credit) => ledgers.publish(exec, credit),
      spill: async (suggestedName: string, content: string) => {
        const source = { kind: 'tool', toolName, callId, label: 'result' }
        const saved = agent && ctx.get('spillStore')?.saveText({ owner: { sessionId: agent.session.header.id }, source, suggestedName, content })
        return (await saved)?.locator
      },
    }
  }

  /** Withdraws a prompt that nobody waits for any more. */
  end(): void {
    this.#prompt?.abort()
  }
}
