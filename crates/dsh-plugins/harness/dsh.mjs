// A booted DSH that a test drives from outside. `README.md` beside this file describes the interface.
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { openChannel } from './channel.mjs'
import { createInstallation } from './installation.mjs'
import { startModel } from './model.mjs'
import { writeFiles } from './scratch.mjs'

const STOP_GRACE_MS = 10_000

export async function startDsh({ plugins = [], files = {}, config = {}, approve, allowInactive = false, ...options } = {}) {
  const installation = createInstallation(options)
  const { root, work } = installation.paths
  const model = await startModel(callId => ask('takeTrace', callId))
  const socket = join(root, 'driver.sock')
  const server = createServer().listen(socket)
  let run, ask

  async function boot() {
    run = installation.boot(model.url, socket)
    const died = run.exited.then(exit => Promise.reject(new Error(`DSH exited with ${exit}:\n${run.stderr}`)))
    const [connection] = await Promise.race([once(server, 'connection'), died])
    const send = openChannel(connection, {
      approve(request) {
        dsh.approvals.push(request)
        return typeof dsh.approve === 'function' ? dsh.approve(request) : dsh.approve
      },
    })
    ask = (...message) => send(...message).catch(error => (connection.destroyed ? died : Promise.reject(error)))
    // DSH 0.1 is on its way out when a row fails; its own report says more.
    dsh.rows = await ask('rows').catch(() => died)
    const failed = dsh.rows.filter(row => row.state === 'failed').map(row => row.id)
    if (failed.length && !allowInactive) {
      await stop()
      throw new Error(`${failed.join(', ')} did not activate:\n${run.stderr}`)
    }
  }

  async function stop(signal = 'SIGTERM') {
    const { child, exited } = run
    const timer = setTimeout(() => child.kill('SIGKILL'), STOP_GRACE_MS)
    child.kill(signal)
    return exited.finally(() => clearTimeout(timer))
  }

  function sessionHandle(id) {
    return {
      id,
      schemas: () => ask('schemas', id),
      cancel: () => ask('cancel', id),
      close: () => ask('closeSession', id),
      call(tool, args, { abort } = {}) {
        const key = crypto.randomUUID()
        const result = ask('call', id, tool, args, key)
        const signal = typeof abort === 'number' ? AbortSignal.timeout(abort) : abort
        const forward = () => void ask('abort', key).catch(() => {})
        if (signal?.aborted) forward()
        else signal?.addEventListener('abort', forward)
        return result
      },
      async turn(play, task) {
        const { prompt, finished, abandon } = model.script(play, task)
        const ended = ask('prompt', id, prompt)
        const cutShort = ended.then(() => Promise.reject(new Error(`the turn ended before its script:\n${run.stderr}`)))
        try {
          return await Promise.race([finished, cutShort])
        } finally {
          abandon()
          await ended
        }
      },
    }
  }

  const dsh = {
    ...installation.paths,
    approve,
    approvals: [],
    get pid() { return run.child.pid },
    get stdout() { return run.stdout },
    get stderr() { return run.stderr },
    path: name => resolve(work, name),
    read: (name, encoding = 'utf8') => readFileSync(dsh.path(name), encoding),
    write: content => writeFiles(work, content),
    session: async settings => sessionHandle(await ask('newSession', settings)),
    script: model.script,
    updateSettings: (namespace, values) => ask('updateSettings', namespace, values),
    inside(code, ...args) {
      if (typeof code !== 'function') return ask('runModule', String(code), args)
      const file = join(root, `inside-${crypto.randomUUID()}.mjs`)
      writeFiles(root, { [file]: `export default ${code}` })
      return ask('runModule', pathToFileURL(file).href, args)
    },
    async webUrl() {
      const printed = () => /http:\/\/127\.0\.0\.1:\d+(\/\?token=\S+)?(?=\s)/.exec(run.stdout)?.[0]
      while (!printed()) await once(run.child.stdout, 'data', { signal: AbortSignal.timeout(60_000) })
      return printed()
    },
    stop,
    async restart(signal) {
      await stop(signal)
      await boot()
    },
    async close() {
      if (run) await stop()
      server.close()
      model.close()
      installation.remove()
    },
    [Symbol.asyncDispose]: () => dsh.close(),
  }

  try {
    dsh.write(files)
    if (plugins.length) await installation.addPlugins(plugins)
    installation.configure(typeof config === 'function' ? config(work) : config)
    await boot()
    return dsh
  } catch (error) {
    await dsh.close()
    throw error
  }
}
