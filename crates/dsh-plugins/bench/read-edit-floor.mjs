// Runs inside DSH. Registers tools that make only the calls which no implementation over `ctx.fs` can avoid.

export default function registerFloors({ ctx, work }) {
  const fs = ctx.get('fs')
  const page = 'a line of about the usual length, numbered\n'.repeat(200)
  const read = target => fs.readBytes(target, undefined, 2 ** 25)
  const texts = new Map()
  const floors = {
    floor_window: target => fs.stat(target).then(() => page),
    async floor_first(target) {
      await fs.stat(target)
      await read(target)
      await fs.stat(target)
      return page
    },
    async floor_edit(target, exec) {
      const { version } = await fs.stat(target)
      const bytes = await read(target)
      if (!texts.has(target.targetKey)) texts.set(target.targetKey, bytes.toString())
      const policy = ctx.get('sandboxPolicy').resolve({ session: exec.agent.session })
      await fs.writeText(target, texts.get(target.targetKey), { kind: 'replaceIfVersion', version }, exec.signal, policy)
      await read(target)
      return 'done'
    },
  }
  for (const [name, run] of Object.entries(floors)) {
    ctx.get('tools').register({
      name,
      description: name,
      parameters: { type: 'object' },
      output: { schema: { type: 'string' }, render: (_args, text) => [{ type: 'text', text }] },
      execute: async ({ file }, exec) => run(await fs.resolve(file, { cwd: work }), exec),
    })
  }
}
