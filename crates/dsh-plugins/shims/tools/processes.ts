// `ctx.sandbox` and `ctx.subprocess` as the addon's `Processes`. The other end is `src/tools/processes.rs`.
import type { Readable } from 'node:stream'
import type { Services } from '../shared/channel.ts'
import type { Context, Subprocess } from '../shared/dsh.ts'

/** From SIGTERM to SIGKILL. */
const GRACE_MS = 500
const END = new Uint8Array()

export function processServices(ctx: Context): Services {
  const running = new Map<number, Subprocess>()
  /** Output outlives its process until it has been read. */
  const outputs = new Map<string, AsyncIterator<Uint8Array, undefined>>()

  function keep(name: string, stream: Readable): void {
    // Without a `readable` listener, Node drops what a process wrote once that has exited.
    stream.on('readable', () => {}).on('error', () => {})
    outputs.set(name, stream[Symbol.asyncIterator]())
  }

  return {
    confine: (argv: string[], mode: string, workspaceRoot: string, session: string) =>
      ctx.get('subprocess') && ctx.get('sandbox')?.confine(argv, { mode, workspaceRoot, ...(session && { sessionId: session }) }),
    spawn: (id: number, argv: string[], cwd: string, env: Record<string, string>) => {
      const stdio = { stdin: 'pipe', stdout: 'pipe', stderr: 'pipe' }
      const child = ctx.get('subprocess')!.spawn({ argv, cwd, env, stdio, graceMs: GRACE_MS })
      // Both failures reach the addon later, through `processEnded` and `writeInput`.
      child.done.catch(() => {})
      child.stdin.on('error', () => {})
      running.set(id, child)
      keep(`${id} stdout`, child.stdout)
      keep(`${id} stderr`, child.stderr)
    },
    writeInput: (id: number, bytes: Uint8Array) =>
      new Promise<void>((resolve, reject) => running.get(id)!.stdin.write(bytes, error => (error ? reject(error) : resolve()))),
    closeInput: (id: number) => void running.get(id)?.stdin.end(),
    readOutput: async (id: number, stream: string) => {
      const name = `${id} ${stream}`
      const next = await outputs.get(name)?.next().catch(() => undefined)
      if (!next?.value) outputs.delete(name)
      return next?.value ?? END
    },
    terminate: (id: number) => running.get(id)?.terminate(),
    processEnded: async (id: number) => {
      const child = running.get(id)!
      try {
        return await child.done
      } finally {
        child.terminate()
        await child.waitForExit().finally(() => running.delete(id))
      }
    },
  }
}
