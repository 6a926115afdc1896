// Runs inside DSH. Makes one thing go wrong once around a shell read, as no real command or disk will on demand.
import { appendFileSync } from 'node:fs'
import { createRequire } from 'node:module'

/** Replaces the next call of a method, wherever in the object's prototypes it is defined. */
function once(object, method, instead) {
  while (!Object.hasOwn(object, method)) object = Object.getPrototypeOf(object)
  const original = object[method]
  object[method] = function (...args) {
    object[method] = original
    return instead(() => original.apply(this, args), ...args)
  }
}

export default function sabotage({ ctx }, fault) {
  const fs = Object.getPrototypeOf(ctx.get('fs'))
  const listenOnce = (event, listener) => {
    const dispose = ctx.on(event, (...args) => (dispose(), listener(...args)), { prepend: true })
  }
  const changeValue = changes => listenOnce('tools/execute', async (_exec, next) => {
    const result = await next()
    return { ...result, value: { ...result.value, ...changes } }
  })
  const addon = () => Object.values(createRequire(import.meta.url).cache).find(({ filename }) => filename?.endsWith('sightline.node')).exports
  const faults = {
    'exit status': () => changeValue({ exitCode: 1 }),
    stderr: () => changeValue({ stderr: { text: 'warning', truncated: false } }),
    'rewritten text': () => listenOnce('tools/post-execute', async (_exec, _result, next) => ({ ...(await next()), content: [{ type: 'text', text: '[redacted]' }] })),
    'file changed before the check': () => once(fs, 'stat', (stat, target) => (appendFileSync(target.targetKey, 'outside\n'), stat())),
    'file changed while read': () => once(fs, 'readBytes', (read, target) => read().finally(() => appendFileSync(target.targetKey, 'outside\n'))),
    'I/O error': () => once(fs, 'readBytes', () => Promise.reject(new Error('the disk is gone'))),
    'nonsense from the provider': () => once(fs, 'stat', () => ({ version: 7 })),
    // This is how a panic reaches the shim.
    'throwing addon': () => once(addon().Observer.prototype, 'observe', () => {
      throw new Error('internal error in Sightline: panic')
    }),
    veto: () => {
      const dispose = ctx.on('fs/edit-intent', () => {
        dispose()
        throw new Error('vetoed')
      }, { prepend: true })
    },
  }
  faults[fault]()
}
