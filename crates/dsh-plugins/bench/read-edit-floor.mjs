// Runs inside DSH. Registers tools that make only the calls which no implementation over `ctx.fs` can avoid.

export default function registerFloors({ ctx, work }) {
  const fs = ctx.get('fs')
  const page = 'a line of about the usual length, numbered\n'.repeat(200)
  const readBytes = target => fs.readBytes(target, undefined, 2 ** 25)
  const read = (target, size) => (size < 2 ** 18 ? fs.readText(target) : readBytes(target))
  const texts = new Map()
  const floors = {
    floor_window: target => fs.stat(target).then(() => page),
    async floor_first(target) {
      await read(target, (await fs.stat(target)).size)
      await fs.stat(target)
      return page
    },
    async floor_edit(target, exec) {
      const { version, size } = await fs.stat(target)
      const content = await read(target, size)
      if (!texts.has(target.targetKey)) texts.set(target.targetKey, content.toString())
      const policy = ctx.get('sandboxPolicy').resolve({ session: exec.agent.session })
      await fs.writeText(target, texts.get(target.targetKey), { kind: 'replaceIfVersion', version }, exec.signal, policy)
      await readBytes(target)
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
