// What the guard adds to a stock `write`. One host runs both sides: the guard is mounted for one of two like sessions.
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { makeCheckout } from '../harness/git.mjs'
import { scratchDir, startDsh } from '../harness/index.mjs'
import { report } from '../harness/measure.mjs'

/** Runs inside the host. */
async function measure({ ctx, newSession }, { helpers, config, cwd, events, loadsSkill }) {
  const { interleave } = await import(helpers)
  const { createRequire } = await import('node:module')
  const sessions = [await newSession({ cwd }), await newSession({ cwd })]
  await sessions[0].agent.ctx.plugin(await import(createRequire(ctx.baseUrl).resolve('dsh-source-guard')), config)

  const sides = []
  for (const { id, agent, call } of sessions) {
    const write = folder => call('write', { file_path: `${folder}/${id}.txt`, content: `${Math.random()}\n` })
    const isGuarded = (await write(config.protectedCheckout)).text.includes('directly is not allowed')
    if (isGuarded !== (id === sessions[0].id)) throw new Error('only the first session should be guarded')
    for (let index = 0; index < events; index++) {
      agent.session.append('tool/call', { turn: 1, step: 1, callId: `old-${index}`, name: 'read', arguments: '{}' })
    }
    const source = { kind: 'skill-invocation', name: 'dsh-customize' }
    if (loadsSkill) agent.session.append('user/message', { id: 'load', role: 'user', content: [], source }, { surfaceOp: 'append' })
    await ctx.sessions.flush(agent.session)
    sides.push(async () => {
      const result = await write('src')
      if (!result.ok) throw new Error(result.text)
      return result.ms
    })
  }
  const times = await interleave({ ours: sides[0], peer: sides[1] }, { rounds: 401, warmUp: 40 })
  for (const session of sessions) await session.close()
  return times
}

const root = scratchDir()
const staging = makeCheckout(root, { 'src/a.txt': 'a\n' })
const places = [
  ['in a task worktree', { cwd: join(staging, '.worktrees/task') }],
  ['in the checkout after the load', { cwd: staging, loadsSkill: true }],
]
try {
  await using dsh = await startDsh({ plugins: ['guard'], patch: [{ id: 'source-guard', disabled: true }] })
  const common = { helpers: import.meta.resolve('../harness/measure.mjs'), config: { protectedCheckout: staging } }
  for (const events of [0, 100_000]) {
    for (const [place, options] of places) {
      const times = await dsh.inside(measure, { ...common, ...options, events })
      const name = `write ${place}, ${events.toLocaleString('en')} logged events`
      report({ feature: 'guard', case: name, ...times, peerName: 'write without the guard', goal: 0.95 })
    }
  }
} finally {
  rmSync(root, { recursive: true })
}
