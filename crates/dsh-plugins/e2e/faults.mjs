// Runs inside DSH. Makes one method of `ctx.fs` misbehave once, for faults that a real disk will not produce on demand.
import { appendFileSync } from 'node:fs'

export default async function inject({ ctx, load }, fault) {
  const { FsError } = await load('dsh-fs')
  let provider = ctx.get('fs')
  while (!Object.hasOwn(provider, 'writeText')) provider = Object.getPrototypeOf(provider)
  const once = (method, instead) => {
    const original = ctx.get('fs')[method]
    const owned = Object.getOwnPropertyDescriptor(provider, method)
    provider[method] = function (...args) {
      if (owned) Object.defineProperty(provider, method, owned)
      else delete provider[method]
      return instead(() => original.apply(this, args), ...args)
    }
  }
  const fail = () => Promise.reject(new FsError('the disk is full', 'FS_IO_ERROR'))
  const afterWrite = then => once('writeText', async (write, target) => {
    const outcome = await write()
    await then(target)
    return outcome
  })
  const faults = {
    'failed write': () => once('writeText', fail),
    'outside save before the write': () => once('writeText', (write, target) => (appendFileSync(target.targetKey, 'outside\n'), write())),
    'outside save after the write': () => afterWrite(target => appendFileSync(target.targetKey, 'outside\n')),
    'failed read after the write': () => afterWrite(() => once('readBytes', fail)),
    'slow return from the write': () => afterWrite(() => new Promise(done => setTimeout(done, 600))),
  }
  faults[fault]()
}
