// `ctx.fs` as the addon's `Files`. The other end is `src/files.rs`.
import type { Services } from './channel.ts'
import type { FileInfo, FileSystem, FileTarget } from './dsh.ts'
import { resolveFile } from './host.ts'

/** A file as the addon names it. */
export interface Target {
  key: string
  path: string
  realPath: string
}

export const toHost = ({ key, path }: Target): FileTarget => ({ targetKey: key, displayPath: path })

export function fromHost(fs: FileSystem, target: FileTarget): Target {
  return { key: target.targetKey, path: target.displayPath, realPath: fs.processPath(target) }
}

const described = (info: Partial<FileInfo> | undefined): object | undefined =>
  info && { stamp: info.version, kind: info.type, size: info.size }

/** The reads. A write belongs to one call, since it needs that call's policy. */
export function fileServices(fs: FileSystem): Services {
  return {
    resolve: async (path: string, directory: string) => fromHost(fs, await resolveFile(fs, path, directory)),
    stat: async (target: Target) => described(await fs.stat(toHost(target))),
    lstat: async (path: string, cwd: string) => described(await fs.lstat(path, { cwd })),
    read: (target: Target, maxBytes: number) => fs.readBytes(toHost(target), undefined, maxBytes),
    readText: async (target: Target) => Buffer.from(await fs.readText(toHost(target))),
    list: async (directory: Target) =>
      (await fs.listDir(toHost(directory))).map(entry =>
        Object.assign({ name: entry.name, target: fromHost(fs, entry.target) }, described(entry))),
  }
}
