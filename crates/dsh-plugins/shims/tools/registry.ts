// Keeps DSH's tool registry in step with the configuration, and runs the calls.
import { isDeepStrictEqual } from 'node:util'
import { packageFile } from '../shared/addon.ts'
import type { Channel } from '../shared/channel.ts'
import type { Context, Dispose, Execution, FileError, FileSystem, Services, ToolDefinition } from '../shared/dsh.ts'
import { announce, type DirectoryOf } from '../shared/host.ts'
import { type Credit, type Ledgers, textOf } from '../shared/ledgers.ts'
import type { Observer } from '../shared/readers.ts'
import type { CodingTools, ToolsAddon } from './addon.ts'
import { CallServices, callerOf } from './call.ts'

export interface Plugin {
  ctx: Context & Pick<Services, 'tools' | 'fs'>
  addon: ToolsAddon
  channel: Channel
  ledgers: Ledgers
  fs: FileSystem
  directoryOf: DirectoryOf
  FsError: FileError
}

interface Definition {
  name: string
  description: string
  parameters: object
  output: object
  readOnly: boolean
}

interface Outcome {
  text: string
  /** Set if the call failed. */
  code: string | null
  value: unknown
  card: object | null
  credit: Credit
}

/** DSH has an optional tool of this name, and on 0.1 a second registration of a name stops the boot. */
const CONTESTED = 'lsp'

export class ToolRegistry {
  readonly #plugin: Plugin
  readonly #registered = new Map<string, Dispose>()
  /** By the call's arguments, which is all that DSH gives `render`. */
  readonly #outcomes = new WeakMap<object, Outcome>()
  readonly #written = new WeakMap<Execution, Outcome>()
  #wanted: Definition[] = []
  /** Whether every other plugin has had its chance to register the contested name. */
  #hasBooted = false
  #current: { config: string; tools: CodingTools; observer: Observer } | undefined

  constructor(plugin: Plugin) {
    this.#plugin = plugin
    const booted = (): void => {
      if (this.#hasBooted) return
      this.#hasBooted = true
      this.#register(this.#wanted)
    }
    plugin.ctx.on('session/created', booted)
    Promise.resolve(plugin.ctx.get('loader')?.await())
      .finally(booted)
      .catch((error: unknown) => plugin.ctx.logger.debug('%s', error))
    plugin.ctx.on('session/disposed', ({ header }) => {
      const tools = this.#current?.tools
      if (!tools) return
      plugin.channel
        .run((link, job) => tools.endSession(link, job, header.id))
        .catch((error: unknown) => plugin.ctx.logger.warn('%s', error))
    })
  }

  get tools(): CodingTools | undefined {
    return this.#current?.tools
  }

  get observer(): Observer | undefined {
    return this.#current?.observer
  }

  /**
   * Puts `config`, as JSON, in force at once, and re-registers only the tools that it switches. Resolves when the old
   * configuration's reads are cancelled, its edits drained and its processes stopped. A bad one throws and changes nothing.
   */
  async configure(config: string): Promise<void> {
    const { fs, addon } = this.#plugin
    const old = this.#current
    if (config === old?.config) return
    const tools = new addon.CodingTools(config, packageFile('.'))
    this.#current = { config, tools, observer: tools.observer() }
    this.#register(JSON.parse(tools.definitions(fs.sandboxMode !== undefined)) as Definition[])
    await this.#shutDown(old?.tools)
  }

  async dispose(): Promise<void> {
    const old = this.#current
    this.#current = undefined
    this.#register([])
    await this.#shutDown(old?.tools)
  }

  async #shutDown(tools: CodingTools | undefined): Promise<void> {
    if (tools) await this.#plugin.channel.run((link, job) => tools.shutDown(link, job))
  }

  #register(definitions: Definition[]): void {
    const { ctx } = this.#plugin
    this.#wanted = definitions
    for (const [name, unregister] of this.#registered) {
      if (definitions.some(definition => definition.name === name)) continue
      unregister()
      this.#registered.delete(name)
    }
    for (const definition of definitions) {
      const { name } = definition
      if (this.#registered.has(name) || (name === CONTESTED && !this.#hasBooted)) continue
      if (name === CONTESTED && ctx.tools.get(name)) announce(ctx, 'warn', `dsh-coding-tools: another plugin has a tool named ${name}, so ours is left out`)
      else this.#registered.set(name, ctx.tools.register(this.#define(definition)))
    }
  }

  #define({ name, description, parameters, output, readOnly }: Definition): ToolDefinition {
    const { addon } = this.#plugin
    return {
      name,
      description,
      parameters,
      output: {
        schema: output,
        render: (args, value) => [{ type: 'text', text: this.#outcomeOf(args, value)?.text ?? JSON.stringify(value) }],
        presentationMeta: (args, value) => this.#outcomeOf(args, value)?.card ?? {},
      },
      isConcurrencySafe: () => readOnly,
      execute: (args, exec) => this.#execute(name, args, exec),
      finalizeContent: (exec, result) => {
        const written = result.isError ? this.#written.get(exec) : undefined
        return written && [{ type: 'text', text: addon.committedAnyway(written.text) }]
      },
      presentCall: args => JSON.parse(addon.presentCall(name, JSON.stringify(args ?? null))) as object,
      presentResult: (_args, result) => {
        const view = result.isError ? null : addon.presentResult(JSON.stringify(result.meta ?? null), textOf(result.content))
        return view === null ? undefined : (JSON.parse(view) as object)
      },
    }
  }

  /** Nothing if a later listener has put another value in the place of ours. */
  #outcomeOf(args: unknown, value: unknown): Outcome | undefined {
    const outcome = this.#outcomes.get(args as object)
    return isDeepStrictEqual(outcome?.value, value) ? outcome : undefined
  }

  async #execute(tool: string, args: unknown, exec: Execution): Promise<unknown> {
    const { ctx, channel, ledgers, fs, directoryOf, FsError } = this.#plugin
    const [tools, session] = [this.#current?.tools, exec.agent?.session]
    if (!tools) throw new FsError(tool, 'UNKNOWN_TOOL')
    const caller = callerOf(directoryOf, exec)
    const call = new CallServices(ctx, fs, ledgers, exec, caller.directory)
    const outcome = await channel
      .run<Outcome>((link, job) => tools.run(link, job, ledgers.of(session), JSON.stringify(caller), tool, JSON.stringify(args ?? null)), call.services, exec.signal)
      .finally(() => call.end())
    ledgers.enterIfShown(exec, outcome.credit, outcome.text, outcome.code !== null)
    if (outcome.code !== null) throw new FsError(outcome.text, outcome.code)
    if (call.hasWritten) this.#written.set(exec, outcome)
    this.#outcomes.set(args as object, outcome)
    return outcome.value
  }
}
