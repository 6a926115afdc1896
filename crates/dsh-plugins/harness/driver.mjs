// The plugin that the harness mounts inside DSH. It does there what a test asks for over the channel.
import { createRequire } from 'node:module'
import { connect } from 'node:net'
import { pathToFileURL } from 'node:url'
import { settledRows } from './activation.mjs'
import { openChannel } from './channel.mjs'

export const name = 'harness-driver'
export const inject = ['tools', 'agents', 'agentDefaultModel', 'sessions']

export function apply(ctx, { socket }) {
  /** The host's own copy of one of its packages, such as 'dsh-fs'. */
  const load = id => import(pathToFileURL(createRequire(ctx.baseUrl).resolve(`@deepseek-ai/${id}`)))
  const sessions = new Map()
  const aborters = new Map()
  const traces = new Map()

  function traceOf(callId) {
    if (!traces.has(callId)) traces.set(callId, { observed: [], approvals: [], nested: [] })
    return traces.get(callId)
  }
  function takeTrace(callId) {
    const trace = traceOf(callId)
    traces.delete(callId)
    return trace
  }

  async function newSession({ cwd = process.cwd(), preset, resume } = {}) {
    const { installModelSelection } = await load('dsh-agent')
    const current = ctx.agentDefaultModel.currentSelection()
    const presets = ctx.get('agentPresets')
    const agentPreset = (await presets?.resolve(preset))?.id
    const options = {
      agentOptions: { provider: current.provider, model: current.model },
      async setup(agentCtx) {
        installModelSelection(agentCtx, { current, assembled: undefined })
        await presets?.mount(agentCtx, agentPreset)
      },
    }
    const id = resume ?? `session-${crypto.randomUUID()}`
    const handle = await (resume
      ? ctx.agents.resume({ ...options, resumeSessionId: id })
      : ctx.agents.create({ ...options, sessionId: id, meta: { cwd, ...(agentPreset && { agentPreset }) } }))
    const { agent } = handle
    let turnIsOpen = false

    async function call(tool, args = {}, { signal = new AbortController().signal } = {}) {
      // DSH asks for approval only inside a turn.
      if (!turnIsOpen) agent.session.append('turn/start', { turn: 1 })
      turnIsOpen = true
      const callId = `call_${crypto.randomUUID()}`
      const started = performance.now()
      const result = await ctx.tools.execute({ callId, name: tool, arguments: args, agent, signal })
      const ms = performance.now() - started
      return { ...takeTrace(callId), ...summarize(result), callId, ms }
    }

    async function prompt(text) {
      if (turnIsOpen) throw new Error('a session is driven either by call() or by turn(); open another')
      const { createUserMessage } = await load('dsh-llm')
      agent.followup(createUserMessage({ content: [{ type: 'text', text }], source: { kind: 'user' } }))
      await agent.whenIdle()
      await ctx.sessions.flush(agent.session)
    }

    sessions.set(id, { id, agent, call, prompt, close: () => (sessions.delete(id), handle.dispose()) })
    return sessions.get(id)
  }

  const connection = connect(socket)
  // A test that dies leaves no DSH behind.
  connection.on('end', () => process.kill(process.pid, 'SIGTERM'))
  // DSH 0.1 unloads every row when one of them fails.
  ctx.effect(() => () => connection.destroy())
  const ask = openChannel(connection, {
    rows: () => settledRows(ctx),
    newSession: async options => (await newSession(options)).id,
    closeSession: id => sessions.get(id).close(),
    prompt: (id, text) => sessions.get(id).prompt(text),
    cancel: id => sessions.get(id).agent.cancel({ kind: 'user' }),
    schemas: id => ctx.tools.schemas(sessions.get(id).agent),
    takeTrace,
    abort: key => aborters.get(key)?.abort(),
    call(id, tool, args, key) {
      aborters.set(key, new AbortController())
      return sessions.get(id).call(tool, args, aborters.get(key)).finally(() => aborters.delete(key))
    },
    updateSettings: async (namespace, values) => void (await ctx.get('settings').update(namespace, values)),
    async runModule(url, args) {
      const { default: run } = await import(url)
      return run({ ctx: ctx.root, load, newSession, session: id => sessions.get(id), work: process.cwd() }, ...args)
    },
  })

  ctx.on('tools/result', (exec, result) => {
    const trace = traceOf(exec.rootCallId)
    if (exec.parent === undefined) Object.assign(trace, summarize(result))
    else trace.nested.push({ tool: exec.name, ...summarize(result) })
  })
  ctx.on('fs/observed', (target, observation, exec) => {
    if (exec?.rootCallId) traceOf(exec.rootCallId).observed.push({ path: target.displayPath, state: observation.kind })
  })
  // Ahead of the web profile's own answerer, which waits for a browser.
  ctx.on('approval/request', async ({ callId, toolName, reason }, next) => {
    traceOf(callId).approvals.push(reason)
    return (await ask('approve', { callId, toolName, reason })) ?? next()
  }, { prepend: true })
}

function summarize({ isError, error, content, value, meta }) {
  return { ok: !isError, code: error?.info?.code, text: content.map(block => block.text ?? '').join('\n'), value, meta }
}
