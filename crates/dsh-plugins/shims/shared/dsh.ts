// The parts of DSH that the shims use. They are structural, so that no DSH package is needed to build or load a plugin.

export interface Context {
  /** Where the host resolves its own modules from. */
  readonly baseUrl: string
  readonly logger: Record<'info' | 'warn', (format: string, ...values: unknown[]) => void>
  /** A service that need not be in `inject`. */
  get<Name extends keyof Services>(name: Name): Services[Name] | undefined
  /** Runs `body` for as long as the services are there. */
  inject<Name extends keyof Services>(names: Name[], body: (ctx: Context & Pick<Services, Name>) => unknown): unknown
  on<Name extends keyof Events>(name: Name, listener: Events[Name], options?: { prepend: boolean }): Dispose
  /** Runs `start` now, and what it returns when the plugin is disposed. */
  effect(start: () => Dispose): Dispose
}

export type Dispose = () => unknown

export interface Services {
  fs: FileSystem
  skills: Skills
  /** 0.2 only. */
  workingDirectory: { get(session: Session): string }
}

export interface Events {
  'tools/pre-execute'(exec: Execution, next: () => Promise<PreDecision>): PreDecision | Promise<PreDecision>
  'session/event'(session: Session, event: LogEvent): void
}

export interface Execution {
  readonly callId: string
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

export interface Agent {
  readonly session: Session
}

/** Read the log and the directory through `host.ts`: the versions differ in both. */
export interface Session {
  readonly header: { readonly id: string; readonly cwd?: string; readonly seedLength?: number }
  readonly inheritedEventCount?: number
  readonly events?: readonly LogEvent[]
  snapshotEvents?(from: number): readonly LogEvent[]
}

export interface LogEvent {
  readonly type: string
  readonly seq: number
  readonly data: unknown
}

export interface FileTarget {
  readonly targetKey: string
  readonly displayPath: string
}

export interface FileSystem {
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
