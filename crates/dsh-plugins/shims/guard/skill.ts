import type { Context } from '../shared/dsh.ts'
import type { SourceGuard } from './addon.ts'

/** Offers the package's skill while the guard is armed. Returns a function that brings the offer up to date. */
export function offerSkill(ctx: Context, provider: string, guard: SourceGuard): () => void {
  let skill = guard.skill()
  let invalidate = () => {}
  const invocation = { modelInvocable: true, userInvocable: true }
  // The lowest rank wins a name, so any other skill of this name is preferred.
  const offered = () => (skill ? [{ ...skill, provider, invocation, source: 'bundled', rank: Number.MAX_SAFE_INTEGER }] : [])

  ctx.inject(['skills'], ({ skills }) =>
    skills.registerProvider(control => {
      invalidate = () => control.invalidate()
      return { name: provider, list: async () => offered(), get: async () => offered()[0] }
    }),
  )
  return () => {
    const before = skill
    skill = guard.skill()
    if (skill?.name !== before?.name) invalidate()
  }
}
