// What `src/guard.rs` exports.

export interface GuardAddon {
  SourceGuard: new (config: string, entryPoint: string) => SourceGuard
}

export interface SourceGuard {
  status(): string
  skill(): { name: string; description: string; content: string } | null
  target(tool: string, args: object): string | null
  denial(target: string, directory: string | undefined): string | null
  replay(): SkillLoads
}

export interface SkillLoads {
  readonly tool: string
  readonly loaded: boolean
  call(id: string, tool: string, args: string): boolean
  result(id: string, isError: boolean): boolean
  invocation(skill: string): boolean
}
