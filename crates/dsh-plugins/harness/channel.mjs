// Calls in both directions between a test and the driver inside DSH, as lines of JSON on a socket.

/** Serves `methods` to the other end, and returns `ask(method, ...args)` for calling its methods. */
export function openChannel(socket, methods) {
  const pending = new Map()
  let count = 0
  let unfinished = ''
  const send = message => socket.write(`${JSON.stringify(message)}\n`)
  const closed = () => new Error('the connection to DSH has closed')

  async function receive({ id, method, args, value, error }) {
    if (method === undefined) {
      const { resolve, reject } = pending.get(id)
      pending.delete(id)
      return error ? reject(Object.assign(new Error(), error)) : resolve(value)
    }
    try {
      // JSON turns an argument that was left out into null.
      send({ id, value: await methods[method](...args.map(arg => arg ?? undefined)) })
    } catch (thrown) {
      send({ id, error: { message: thrown?.message ?? String(thrown), stack: thrown?.stack, code: thrown?.code } })
    }
  }

  socket.setEncoding('utf8').on('data', text => {
    const lines = text.split('\n')
    lines[0] = unfinished + lines[0]
    unfinished = lines.pop()
    for (const line of lines) void receive(JSON.parse(line))
  })
  socket.on('error', () => socket.destroy())
  socket.on('close', () => pending.forEach(({ reject }) => reject(closed())))

  return (method, ...args) => new Promise((resolve, reject) => {
    if (socket.destroyed) return reject(closed())
    pending.set(++count, { resolve, reject })
    send({ id: count, method, args })
  })
}
