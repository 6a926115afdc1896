// Carries saved switches from DSH to the addon. `src/settings.rs` decides what they mean.
import { loadAddon } from '../shared/addon.ts'
import type { Context, Schema, Schemas } from '../shared/dsh.ts'
import { announce, hostModule, unboxed, watchSettings } from '../shared/host.ts'

interface SettingsAddon {
  switches(): { name: string; section: string; key: string }[]
  switchPositions(row: string, saved: string): { values: Record<string, boolean>; warnings: string[] }
  configuration(row: string, saved: string): string
}

const addon = loadAddon<SettingsAddon>()
const json = (value: unknown): string => JSON.stringify(value ?? {}, (_key, field: unknown) => unboxed(field))

/** DSH validates a value many times over, and before there is a context to log to. */
const warned = new Set<string>()

function positions(row: unknown, saved: unknown): Record<string, boolean> {
  const { values, warnings } = addon.switchPositions(json(row), json(saved))
  for (const warning of warnings) {
    if (!warned.has(warning)) console.error(warning)
    warned.add(warning)
  }
  return values
}

const flatFields = (field: () => Schema) => Object.fromEntries(addon.switches().map(({ name }) => [name, field()]))

/** Marks the switches, by both of their names, as editable. The other keys pass through to the addon. */
function rowSchema(z: Schemas): Schema {
  const editable = (field: Schema) => field.extra('volatile', true)
  const sections: Record<string, Record<string, Schema>> = {}
  for (const { section, key } of addon.switches()) (sections[section] ??= {})[key] = editable(z.any())
  const nested = Object.entries(sections).map(([section, fields]) => [section, z.object(fields)] as const)
  const schema = z.object({ ...flatFields(() => editable(z.boolean())), ...Object.fromEntries(nested) })

  // The card reads the flat names, so validation sets each to the position in force.
  const standard = schema['~standard']
  const validate = (row: unknown) => standard.validate({ ...(row as object), ...positions(row, {}) })
  return Object.defineProperty(schema, '~standard', { value: { ...standard, validate } })
}

/** DSH wants this before there is a context. The import fails only for a linked install on 0.1, which can do without. */
export const Config = await import('@deepseek-ai/schemastery').then(
  module => rowSchema(module.default as unknown as Schemas),
  () => undefined,
)

/** Calls `configure` with the whole configuration as JSON, now and after each change. Only a bad row makes it reject. */
export async function followSettings(ctx: Context, id: string, row: unknown, configure: (config: string) => Promise<void>): Promise<void> {
  const apply = async (saved: unknown) => configure(addon.configuration(json(row), json(saved)))
  await apply({})

  const { default: z } = await hostModule<{ default: Schemas }>(ctx, 'schemastery')
  const schema = new Proxy(z.object(flatFields(() => z.boolean())), { apply: (_schema, _this, [saved]) => positions(row, saved) })
  const warn = (error: unknown) => announce(ctx, 'warn', `${id}: ${String(error)}`)
  await watchSettings(ctx, id, schema, {
    changed: saved => apply(saved).catch(warn),
    unreadable(error) {
      warn(error)
      return apply(String(error)).catch(warn)
    },
  })
}
