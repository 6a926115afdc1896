// Runs inside DSH. Makes one thing go wrong once, as no real command or disk will on demand.
import { appendFileSync, statSync } from 'node:fs'
import { createRequire } from 'node:module'

/** Replaces the next call of a method that passes `applies`, wherever in the object's prototypes it is defined. */
function once(object, method, instead, applies = () => true) {
  while (!Object.hasOwn(object, method)) object = Object.getPrototypeOf(object)
  const original = object[method]
  object[method] = function (...args) {
    if (!applies(...args)) return original.apply(this, args)
    object[method] = original
    return instead(() => original.apply(this, args), ...args)
  }
}

const isFile = target => statSync(target.targetKey, { throwIfNoEntry: false })?.isFile()
const saveFromOutside = target => appendFileSync(target.targetKey, 'outside\n')

export default async function inject({ ctx, load }, fault) {
  const { FsError } = await load('dsh-fs')
  // DSH 0.2 also looks at the session's directory during a call.
  const onFile = (method, instead) => once(Object.getPrototypeOf(ctx.get('fs')), method, instead, isFile)
  const fail = () => Promise.reject(new FsError('the disk is full', 'FS_IO_ERROR'))
  const afterWrite = then => onFile('writeText', (write, target) => write().finally(() => then(target)))
  const listenOnce = (event, listener) => {
    const dispose = ctx.on(event, (...args) => (dispose(), listener(...args)), { prepend: true })
  }
  const changeValue = changes => listenOnce('tools/execute', async (_exec, next) => {
    const result = await next()
    return { ...result, value: { ...result.value, ...changes } }
  })
  function hold() {
    const held = (globalThis.held = { reached: Promise.withResolvers(), released: Promise.withResolvers() })
    return () => (held.reached.resolve(), held.released.promise)
  }
  const holdFile = (method, wait = hold()) => onFile(method, call => wait().then(call))
  const addon = () => Object.values(createRequire(import.meta.url).cache).find(({ filename }) => filename?.endsWith('sightline.node')).exports
  const faults = {
    'exit status': () => changeValue({ exitCode: 1 }),
    stderr: () => changeValue({ stderr: { text: 'warning', truncated: false } }),
    'rewritten text': () => listenOnce('tools/post-execute', async (_exec, _result, next) => ({ ...(await next()), content: [{ type: 'text', text: '[redacted]' }] })),
    veto: () => listenOnce('fs/edit-intent', () => Promise.reject(new FsError('locked', 'FS_PERMISSION_DENIED'))),
    // This is how a panic reaches the shim.
    'throwing addon': () => once(addon().Observer.prototype, 'observe', () => {
      throw new Error('internal error in Sightline: panic')
    }),
    'nonsense from the provider': () => onFile('stat', () => ({ version: 7 })),
    'file changed before the check': () => onFile('stat', (stat, target) => (saveFromOutside(target), stat())),
    'file changed while read': () => onFile('readText', (read, target) => read().finally(() => saveFromOutside(target))),
    'failed read': () => ['readText', 'readBytes'].forEach(method => onFile(method, fail)),
    'failed write': () => onFile('writeText', fail),
    'held read': () => holdFile('readText'),
    'held write': () => holdFile('writeText'),
    'held result': (wait = hold()) => listenOnce('tools/post-execute', (_exec, _result, next) => next().finally(wait)),
    'outside save before the write': () => onFile('writeText', (write, target) => (saveFromOutside(target), write())),
    'outside save after the write': () => afterWrite(saveFromOutside),
    'failed read after the write': () => afterWrite(() => onFile('readBytes', fail)),
    'slow return from the write': () => afterWrite(() => new Promise(done => setTimeout(done, 600))),
  }
  faults[fault]()
}
