// A scripted model on loopback. A script is an async function that plays the model for one turn of the agent loop.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { chatCompletions, messages } from './model-protocols.mjs'

/** `traceOf(callId)` gives what DSH knows about a call beyond the text that the model was sent. */
export async function startModel(traceOf) {
  /** For each unfinished script, by its prompt: the function that takes its next request. */
  const waiting = new Map()
  let scripts = 0

  /**
   * Returns the `prompt` that starts `play(model)` when DSH sends it, and `finished`, which settles as `play` does.
   * `model.request` is the latest request, and `model.requests` all of them.
   */
  function script(play, task = 'Follow the script.') {
    const prompt = `${task} [script ${++scripts}]`
    let respond
    const nextRequest = () => new Promise(arrived => waiting.set(prompt, (request, reply) => {
      model.requests.push(request)
      model.request = request
      respond = reply
      arrived()
    }))
    const model = {
      requests: [],
      call: async (tool, args) => (await model.calls([[tool, args]]))[0],
      /** Several calls, `[[tool, args], ...]`, in one reply. */
      async calls(list) {
        const calls = list.map(([tool, args = {}]) => ({ id: `call_${crypto.randomUUID().slice(0, 13)}`, tool, args }))
        const answered = nextRequest()
        respond({ calls })
        await answered
        const { results } = model.request
        return Promise.all(calls.map(async ({ id }) => ({ ...(await traceOf(id)), callId: id, text: results[id] })))
      },
    }
    const finished = nextRequest().then(() => play(model)).finally(() => {
      waiting.delete(prompt)
      respond({ text: 'Done.' })
    })
    return { prompt, finished, abandon: () => waiting.delete(prompt) }
  }

  function answer(request) {
    const open = [...waiting.keys()]
    const owner = request.prompts.flatMap(text => open.filter(prompt => text.includes(prompt))).at(-1)
    if (request.tools.length && owner) return new Promise(reply => waiting.get(owner)(request, reply))
    // A title, a summary for compaction, or a session with no script. The summary keeps the scripts going.
    return { text: ['Done.', ...(owner ? [owner] : [])].join(' ') }
  }

  const server = createServer(async (incoming, response) => {
    try {
      const protocol = incoming.url.endsWith('/chat/completions') ? chatCompletions : incoming.url.endsWith('/messages') && messages
      const body = protocol && JSON.parse(Buffer.concat(await incoming.toArray()))
      // The web search provider posts here too, without streaming.
      if (!body?.stream) return void response.writeHead(404).end()
      const reply = await answer(protocol.read(body))
      response.writeHead(200, { 'content-type': 'text/event-stream' }).end(protocol.write(reply))
    } catch (error) {
      response.writeHead(400).end(JSON.stringify({ error: { message: `scripted model: ${error.message}` } }))
    }
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    script,
    close() {
      server.closeAllConnections()
      server.close()
    },
  }
}
