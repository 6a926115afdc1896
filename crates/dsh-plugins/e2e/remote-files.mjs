// A DSH plugin: a `ctx.fs` whose files are in memory and not on the disk, and whose every call is delayed and counted.
import { createRequire } from 'node:module'
import { posix } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { pathToFileURL } from 'node:url'

export const name = 'remote-files'

export async function apply(ctx, { files, delayMs }) {
  const { FileSystem, FsError } = await import(pathToFileURL(createRequire(ctx.baseUrl).resolve('@deepseek-ai/dsh-fs')))
  const root = process.cwd()
  let versions = 0
  const store = new Map()
  const put = (path, text) => store.set(path, { bytes: Buffer.from(text), version: `v${++versions}` }).get(path)
  for (const [path, text] of Object.entries(files)) put(posix.join(root, path), text)

  const targetOf = path => ({ targetKey: `remote:${path}`, displayPath: path })
  const pathOf = target => target.targetKey.slice('remote:'.length)
  const namesIn = path => [...new Set([...store.keys()].filter(key => key.startsWith(`${path}/`)).map(key => key.slice(path.length + 1).split('/')[0]))]
  function describe(path) {
    const file = store.get(path)
    if (file) return { type: 'file', version: file.version, size: file.bytes.length }
    return namesIn(path).length > 0 ? { type: 'directory', version: namesIn(path).join() } : undefined
  }
  function content(target) {
    if (!store.has(pathOf(target))) throw new FsError(`no file ${target.displayPath}`, 'FS_NOT_FOUND')
    return store.get(pathOf(target)).bytes
  }
  function write(target, text, expected) {
    const old = store.get(pathOf(target))
    if (old && expected?.kind === 'createIfAbsent') throw new FsError('not read', 'FS_NOT_OBSERVED')
    if (expected?.version !== undefined && expected.version !== old?.version) throw new FsError('changed', 'FS_STALE_VERSION')
    return { operation: old ? 'update' : 'create', version: put(pathOf(target), text).version, before: old?.bytes.toString() ?? null, after: text }
  }
  const remoteCalls = {
    resolve: (path, { cwd = root } = {}) => targetOf(posix.resolve(cwd, path)),
    stat: target => describe(pathOf(target)),
    lstat: (path, { cwd = root } = {}) => describe(posix.resolve(cwd, path)),
    readBytes: target => new Uint8Array(content(target)),
    readText: target => content(target).toString(),
    streamText: target => ReadableStream.from([content(target).toString()]),
    listDir: target => namesIn(pathOf(target)).map(entry => {
      const path = posix.join(pathOf(target), entry)
      return Object.assign({ name: entry, target: targetOf(path) }, describe(path))
    }),
    writeText: write,
    editText(target, { oldString, newString }, expected) {
      const { version, before, after } = write(target, content(target).toString().replace(oldString, () => newString), expected)
      return { version, before, after }
    },
  }

  /** Calls that overlap share a round trip. */
  const traffic = { calls: 0, roundTrips: 0 }
  let wave
  class RemoteFiles extends FileSystem {
    processPath = pathOf
    fileUrl = target => pathToFileURL(pathOf(target)).href
    contains = (parent, child) => `${pathOf(child)}/`.startsWith(`${pathOf(parent)}/`)
    takeTraffic = () => [{ ...traffic }, Object.assign(traffic, { calls: 0, roundTrips: 0 })][0]
    peek = path => store.get(posix.join(root, path)).bytes.toString()
  }
  for (const [method, answer] of Object.entries(remoteCalls)) {
    RemoteFiles.prototype[method] = async (...args) => {
      traffic.calls++
      wave ??= sleep(delayMs).then(() => ((wave = undefined), traffic.roundTrips++))
      await wave
      return answer(...args)
    }
  }
  await ctx.plugin(RemoteFiles)
}
