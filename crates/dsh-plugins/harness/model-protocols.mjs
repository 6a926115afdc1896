// The two model protocols: chat completions (DSH 0.1) and Messages (DSH 0.2), both as server-sent events.
// A request is read as {system, prompts, results, tools, raw}. A reply is {text} or {calls: [{id, tool, args}]}.

const textOf = content => (typeof content === 'string' ? content : (content ?? []).map(block => block.text ?? '').join(''))

export const chatCompletions = {
  read(raw) {
    const from = role => raw.messages.filter(message => message.role === role)
    return {
      system: from('system').map(message => textOf(message.content)).join('\n'),
      prompts: from('user').map(message => textOf(message.content)),
      results: Object.fromEntries(from('tool').map(message => [message.tool_call_id, textOf(message.content)])),
      tools: (raw.tools ?? []).map(tool => tool.function),
      raw,
    }
  },

  write({ text, calls }) {
    const toolCalls = calls?.map(({ id, tool, args }, index) => ({
      index, id, type: 'function', function: { name: tool, arguments: JSON.stringify(args) },
    }))
    const chunks = [
      { choices: [{ index: 0, delta: { role: 'assistant', content: text, tool_calls: toolCalls } }] },
      {
        choices: [{ index: 0, delta: {}, finish_reason: calls ? 'tool_calls' : 'stop' }],
        usage: { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 },
      },
    ]
    return `${chunks.map(chunk => `data: ${JSON.stringify(chunk)}\n\n`).join('')}data: [DONE]\n\n`
  },
}

export const messages = {
  read(raw) {
    const blocks = raw.messages.flatMap(message => message.content)
    // Some model settings withdraw a tool by a block in the history, and leave it in "tools".
    const isWithdrawn = ({ name }) => blocks.findLast(block => block.tool?.name === name)?.type === 'tool_removal'
    const results = blocks.filter(block => block.type === 'tool_result')
    return {
      system: textOf(raw.system),
      prompts: raw.messages.filter(message => message.role === 'user').map(message => textOf(message.content)).filter(Boolean),
      results: Object.fromEntries(results.map(block => [block.tool_use_id, textOf(block.content)])),
      tools: (raw.tools ?? []).filter(tool => !isWithdrawn(tool))
        .map(({ name, description, input_schema }) => ({ name, description, parameters: input_schema })),
      raw,
    }
  },

  write({ text, calls }) {
    const blocks = calls?.map(({ id, tool, args }) => [
      { type: 'tool_use', id, name: tool, input: {} },
      { type: 'input_json_delta', partial_json: JSON.stringify(args) },
    ]) ?? [[{ type: 'text', text: '' }, { type: 'text_delta', text }]]
    const events = [
      { type: 'message_start', message: { role: 'assistant', content: [], usage: { input_tokens: 1, output_tokens: 0 } } },
      ...blocks.flatMap(([content_block, delta], index) => [
        { type: 'content_block_start', index, content_block },
        { type: 'content_block_delta', index, delta },
        { type: 'content_block_stop', index },
      ]),
      { type: 'message_delta', delta: { stop_reason: calls ? 'tool_use' : 'end_turn' }, usage: { output_tokens: 1 } },
      { type: 'message_stop' },
    ]
    return events.map(event => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('')
  },
}
