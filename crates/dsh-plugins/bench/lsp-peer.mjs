// Runs inside DSH. Registers `peer_lsp`, a tool that does the least that the usual designs must do:
// it reopens the document for each query, as DSH's own tool does, and waits for diagnostics to be pushed.
import { pathToFileURL } from 'node:url'

export default async function register({ ctx }, { argv, root, initializationOptions }) {
  const [fs, tools] = [ctx.get('fs'), ctx.get('tools')]
  const server = ctx.get('subprocess').spawn({ argv, cwd: root, env: { GOPROXY: 'off', GOTOOLCHAIN: 'local' }, graceMs: 500, stdio: { stdin: 'pipe', stdout: 'pipe', stderr: { maxBytes: 1024 } } })
  const waiting = new Map()
  const versions = new Map()
  let lastId = 0
  let onPush = () => {}

  function send(message) {
    const body = JSON.stringify({ jsonrpc: '2.0', ...message })
    server.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`)
  }
  const notify = (method, params) => send({ method, params })
  const request = (method, params) => new Promise(resolve => (waiting.set(++lastId, resolve), send({ id: lastId, method, params })))

  let unread = Buffer.alloc(0)
  server.stdout.on('data', chunk => {
    unread = Buffer.concat([unread, chunk])
    for (let header; (header = /^Content-Length: (\d+).*?\r\n\r\n/s.exec(unread.toString('latin1', 0, 128))); ) {
      const end = header[0].length + Number(header[1])
      if (unread.length < end) return
      const { id, method, params, result } = JSON.parse(unread.toString('utf8', header[0].length, end))
      unread = unread.subarray(end)
      if (!method) waiting.get(id)(result)
      else if (id !== undefined) send({ id, result: params?.items?.map(() => null) ?? null })
      else if (method === 'textDocument/publishDiagnostics') onPush(params)
    }
  })
  const rootUri = pathToFileURL(root).href
  const capabilities = { textDocument: { publishDiagnostics: {} } }
  await request('initialize', { processId: null, rootUri, workspaceFolders: [{ uri: rootUri, name: 'root' }], capabilities, initializationOptions })
  notify('initialized', {})

  async function execute({ action, file, languageId, line, column, expect }) {
    const target = await fs.resolve(file, { cwd: root })
    const [uri, text] = [fs.fileUrl(target), await fs.readText(target)]
    const version = versions.set(uri, (versions.get(uri) ?? 0) + 1).get(uri)
    if (action === 'diagnostics' && version > 1) notify('textDocument/didChange', { textDocument: { uri, version }, contentChanges: [{ text }] })
    else notify('textDocument/didOpen', { textDocument: { uri, version, languageId, text } })
    if (action === 'diagnostics') {
      return new Promise(resolve => (onPush = push => JSON.stringify(push).includes(expect) && resolve(JSON.stringify(push))))
    }
    const result = await request(`textDocument/${action}`, { textDocument: { uri }, position: { line: line - 1, character: column - 1 } })
    notify('textDocument/didClose', { textDocument: { uri } })
    versions.delete(uri)
    return JSON.stringify(result)
  }
  const output = { schema: { type: 'string' }, render: (_args, text) => [{ type: 'text', text }] }
  tools.register({ name: 'peer_lsp', description: 'The peer', parameters: { type: 'object' }, output, execute })
}
