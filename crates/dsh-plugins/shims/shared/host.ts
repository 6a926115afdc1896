// Everything that differs between DSH 0.1 and 0.2. It tests for features, never for a version.
import { createRequire } from 'node:module'
import { pathToFileURL } from 'node:url'
import type { Context, FileSystem, FileTarget, LogEvent, Schema, Session, SystemPrompt } from './dsh.ts'

/** The host's own copy of `@deepseek-ai/<name>`, whether this package was linked or copied into the profile. */
export async function hostModule<Exports>(ctx: Context, name: string): Promise<Exports> {
  return (await import(pathToFileURL(createRequire(ctx.baseUrl).resolve(`@deepseek-ai/${name}`)).href)) as Exports
}

/** Tells the operator something. No stock profile prints what DSH's logger is given, so it also goes to stderr. */
export function announce(ctx: Context, level: 'info' | 'warn', line: string): void {
  ctx.logger[level]('%s', line)
  console.error(line)
}

/** The directory against which a session's relative paths resolve. */
export type DirectoryOf = (session: Session) => string | undefined

/** On 0.2 a session can move, and asking where it is takes longer than a small read. So the answer is kept until it moves. */
export function watchDirectories(ctx: Context): DirectoryOf {
  const known = new WeakMap<Session, string | undefined>()
  ctx.on('session/event', (session, event) => {
    if (event.type === 'working-directory/change') known.delete(session)
  })
  return session => {
    if (!known.has(session)) known.set(session, ctx.get('workingDirectory')?.get(session) ?? session.header.cwd)
    return known.get(session)
  }
}

/** Whether a path has a `..` segment, which 0.1 collapses as text and 0.2 leaves to the operating system. */
export const climbs = (path: string): boolean => /(?:^|[\\/])\.\.(?:[\\/]|$)/.test(path)

/** Resolves a path as the stock file tools do: `..` starts from where the directory really is. */
export async function resolveFile(fs: FileSystem, path: string, cwd?: string, signal?: AbortSignal): Promise<FileTarget> {
  if (cwd !== undefined && (climbs(path) || climbs(cwd))) cwd = fs.processPath(await fs.resolve(cwd, { signal }))
  return fs.resolve(path, { cwd, signal })
}

/** The session's log from position `from` on, without what a fork inherited. */
export function ownEventsFrom(session: Session, from: number): readonly LogEvent[] {
  const start = Math.max(from, session.inheritedEventCount ?? session.header.seedLength ?? 0)
  return session.snapshotEvents?.(start) ?? session.events?.slice(start) ?? []
}

/** Takes the log's tool calls, whether made by the model or in code mode, and the skills that the user invoked. */
export interface LogVisitor {
  /** `args` is JSON text for a call of the model, and a value for a call in code mode. */
  call(id: string, tool: string, args: unknown): void
  result(id: string, isError: boolean): void
  invocation(skill: string): void
}

interface EventData {
  'tool/call': { callId: string; name: string; arguments: string }
  'tool/result': { message: { source: { callId: string }; isError?: boolean; content: { isError?: boolean }[] } }
  dispatch: { subCallId: string; name: string; arguments: unknown; isError: boolean }
  'user/message': { source?: { kind: string; name?: unknown } }
}

/** Hands one event to `visitor`, if it is of a kind that it takes. */
export function visitEvent({ type, data }: LogEvent, visitor: LogVisitor): void {
  if (type === 'tool/call') {
    const call = data as EventData[typeof type]
    visitor.call(call.callId, call.name, call.arguments)
  } else if (type === 'tool/result') {
    const { message } = data as EventData[typeof type]
    visitor.result(message.source.callId, message.isError ?? message.content[0]?.isError ?? false)
  } else if (type === 'tool/code-dispatch' || type === 'tool/ptc-dispatch') {
    const call = data as EventData['dispatch']
    visitor.call(call.subCallId, call.name, call.arguments)
    visitor.result(call.subCallId, call.isError)
  } else if (type === 'user/message') {
    const { source } = data as EventData[typeof type]
    if (source?.kind === 'skill-invocation' && typeof source.name === 'string') visitor.invocation(source.name)
  }
}

/** The calls whose results `event` prunes or compacts away. */
export function callsReplacedBy(session: Session, event: LogEvent): string[] {
  if (typeof event.surfaceOp !== 'object') return []
  const log = session.eventAt ? undefined : session.events
  const replaced = (event.sourceEventSeqs ?? []).map(seq => session.eventAt?.(seq) ?? log?.[seq])
  return [event, ...replaced].flatMap(old =>
    old?.type === 'tool/result' ? [(old.data as EventData['tool/result']).message.source.callId] : [])
}

/** The place in the system prompt right after the advice on reading, editing and searching. */
export const orderAfterFileTools = (prompt: SystemPrompt): number => (prompt.getSectionOrder?.('TOOL_GREP') ?? 105) + 1

/** The value of a configuration field. Both versions put one that is marked volatile in a box. */
export function unboxed(field: unknown): unknown {
  const box = field as { get?: unknown } | null | undefined
  return typeof box?.get === 'function' ? box.get() : field
}

export interface SettingsListener {
  /** `saved` lies over the row's configuration. */
  changed(saved: unknown): Promise<void>
  /** What is saved is no mapping. It is not followed until DSH restarts. */
  unreadable(error: unknown): Promise<void>
}

/** 0.1 keeps saved settings apart, and reads them with `schema`. 0.2 changes the volatile fields of the row in place. */
export async function watchSettings(ctx: Context, namespace: string, schema: Schema, listener: SettingsListener): Promise<void> {
  ctx.on('loader/volatile-update', () => void listener.changed({}))
  await ctx.inject(['settings'], async scope => {
    const { settings } = scope
    // The package has its own card, so 0.2 need not generate a form.
    if (!settings.register) return void scope.effect(() => settings.configure({ auto: false }, ctx.fiber))
    try {
      const saved = settings.register(namespace, schema)
      saved.watch(values => listener.changed(values))
      await listener.changed(saved.get())
    } catch (error) {
      await listener.unreadable(error)
    }
  })
}
