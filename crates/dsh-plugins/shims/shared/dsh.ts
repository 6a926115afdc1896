// The parts of DSH that the shims use. They are structural, so that no DSH package is needed to build or load a plugin.
import type { Readable, Writable } from 'node:stream'

export interface Context {
  /** Where the host resolves its own modules from. */
  readonly baseUrl: string
  readonly fiber: unknown
  readonly logger: Record<'debug' | 'info' | 'warn', (format: string, ...values: unknown[]) => void>
  /** A service that need not be in `inject`. */
  get<Name extends keyof Services>(name: Name): Services[Name] | undefined
  /** Runs `body` for as long as the services are there. */
  inject<Name extends keyof Services>(names: Name[], body: (ctx: Context & Pick<Services, Name>) => unknown): unknown
  on<Name extends keyof Events>(name: Name, listener: Events[Name], options?: { prepend: boolean }): Dispose
  emit<Name extends keyof Events>(name: Name, ...args: Parameters<Events[Name]>): void
  /** The first answer that any listener gives. */
  bail<Name extends keyof Events>(name: Name, ...args: Parameters<Events[Name]>): ReturnType<Events[Name]> | undefined
  waterfall<Name extends keyof Events>(name: Name, ...args: Parameters<Events[Name]>): ReturnType<Events[Name]>
  /** Runs `start` now, and what it returns when the plugin is disposed. */
  effect(start: () => Dispose): Dispose
}

export type Dispose = () => unknown

export interface Services {
  approval: Approval
  fs: FileSystem
  /** `await` resolves when no plugin is still loading. */
  loader: { await(): Promise<void> }
  /** `confine` gives a promise on 0.2. */
  sandbox: { confine(argv: string[], policy: SandboxPolicy): unknown }
  sandboxPolicy: { resolve(request: { session?: Session }): SandboxPolicy }
  settings: Settings
  skills: Skills
  spillStore: { saveText(request: object): Promise<{ locator: string }> }
  subprocess: { spawn(spec: object): Subprocess }
  systemPrompt: SystemPrompt
  tools: { register(tool: ToolDefinition): Dispose; get(name: string, scope?: unknown): object | undefined }
  /** 0.2 only. */
  workingDirectory: { get(session: Session): string }
}

export interface Events {
  'tools/pre-execute'(exec: Execution, next: () => Promise<PreDecision>): PreDecision | Promise<PreDecision>
  'tools/post-execute'(exec: Execution, result: ToolResult, next: () => Promise<PostDecision>): Promise<PostDecision>
  'tools/result'(exec: Execution, result: ToolResult): void
  'fs/edit-intent': IntentListener
  'fs/write-intent': IntentListener
  'fs/observed'(target: FileTarget, observation: { kind: string; version?: string }, actor?: Pick<Execution, 'agent'>): void
  /** 0.2 only. */
  'loader/volatile-update'(): void
  'session/event'(session: Session, event: LogEvent): void
  'session/created'(): void
  'session/disposed'(session: Session): void
  /** Lines that one of our packages has credited, for the other's ledger. */
  'sightline/seen'(session: Session, event: object): void
  /** Answered while the bridge is installed. */
  'sightline/bridge'(): true
}

type IntentListener = (
  target: FileTarget,
  exec: Execution | undefined,
  next: () => Promise<Intent | undefined> | undefined,
) => Promise<Intent | undefined>

export interface Intent {
  kind?: string
  version?: string
}

export interface Execution {
  readonly callId: string
  /** The call whose result the model gets. */
  readonly rootCallId: string
  readonly name: string
  /** Not validated before the tool's body runs. */
  readonly arguments: unknown
  readonly agent?: Agent
  /** Set for a call that a program makes in code mode. */
  readonly parent?: unknown
  readonly signal: AbortSignal
}

export interface PreDecision {
  kind: string
  reason?: string
}

export interface PostDecision {
  kind: string
  content?: Content
}

type Content = readonly { type: string; text?: string }[]

export interface ToolResult {
  readonly isError: boolean
  readonly content: Content
  readonly value?: unknown
  readonly meta?: unknown
}

export interface ToolDefinition {
  name: string
  description: string
  parameters: object
  output: {
    schema: object
    render(args: unknown, value: unknown): Content
    presentationMeta(args: unknown, value: unknown): object
  }
  isConcurrencySafe(): boolean
  execute(args: unknown, exec: Execution): Promise<unknown>
  finalizeContent(exec: Execution, result: ToolResult): Content | undefined
  presentCall(args: unknown): object
  presentResult(args: unknown, result: ToolResult): object | undefined
}

export interface SandboxPolicy {
  mode: string
  workspaceRoot: string
}

/** A process that was started with three pipes. */
export interface Subprocess {
  readonly stdin: Writable
  readonly stdout: Readable
  readonly stderr: Readable
  readonly done: Promise<object>
  terminate(): void
  /** Waits for the whole tree. */
  waitForExit(): Promise<boolean>
}

export interface Approval {
  readonly config: { policy?: string }
  overrideOf(session: Session): string | undefined
  request(request: { agent: Agent; toolName: string; callId: string; reason: string; signal: AbortSignal }): Promise<string>
}

export interface SystemPrompt {
  section(section: { name: string; order: number; text(context: { scope?: unknown }): string }): Dispose
  /** 0.2 only. */
  getSectionOrder?(name: string): number
}

export interface Agent {
  readonly session: Session
}

/** Read the log and the directory through `host.ts`: the versions differ in both. */
export interface Session {
  readonly header: { readonly id: string; readonly cwd?: string; readonly seedLength?: number }
  readonly inheritedEventCount?: number
  readonly events?: readonly LogEvent[]
  eventAt?(seq: number): LogEvent | undefined
  snapshotEvents?(from: number): readonly LogEvent[]
}

export interface LogEvent {
  readonly type: string
  readonly seq: number
  readonly data: unknown
  /** An object if the event takes the place of earlier ones in what the model gets. */
  readonly surfaceOp?: unknown
  readonly sourceEventSeqs?: readonly number[]
}

export interface FileTarget {
  readonly targetKey: string
  readonly displayPath: string
}

export interface FileInfo {
  version: string
  type: string
  size?: number
}

/** The host's own class: only its instances keep their `code`. */
export type FileError = new (message: string, code: string) => Error

export interface FileSystem {
  /** Unset if the provider enforces no sandbox. */
  readonly sandboxMode?: string
  stat(target: FileTarget): Promise<FileInfo | undefined>
  lstat(path: string, options: { cwd: string }): Promise<FileInfo | undefined>
  readBytes(target: FileTarget, signal: undefined, maxBytes: number): Promise<Uint8Array>
  readText(target: FileTarget): Promise<string>
  listDir(target: FileTarget): Promise<({ name: string; target: FileTarget } & Partial<FileInfo>)[]>
  writeText(target: FileTarget, text: string, expected: Intent, signal: AbortSignal, policy: SandboxPolicy): Promise<{ version: string }>
  resolve(path: string, options?: { cwd?: string | undefined; signal?: AbortSignal | undefined }): Promise<FileTarget>
  /** The real path, as a process on the provider's machine would name it. */
  processPath(target: FileTarget): string
}

export interface Skills {
  registerProvider(create: (control: { invalidate(): void }) => SkillProvider): Dispose
}

export interface SkillProvider {
  name: string
  list(): Promise<object[]>
  get(candidate: object): Promise<object | undefined>
}

export interface Settings {
  /** 0.1 only. */
  register?(namespace: string, schema: Schema): { get(): unknown; watch(listener: (values: unknown) => unknown): Dispose }
  /** 0.2 only. */
  configure(presentation: { auto: boolean }, owner: unknown): Dispose
}

/** Schemastery, the library in which DSH takes schemas. */
export interface Schemas {
  any(): Schema
  boolean(): Schema
  object(fields: Record<string, Schema>): Schema
}

export interface Schema {
  (value: unknown): unknown
  extra(key: string, value: unknown): Schema
  readonly '~standard': { validate(value: unknown): unknown }
}
