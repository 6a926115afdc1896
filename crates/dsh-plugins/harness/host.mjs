// The DSH generation under test, which the variable DSH_HOST selects, and what differs between the two.
import { realpathSync } from 'node:fs'
import { join } from 'node:path'
import { toolsDir } from './tools.mjs'

const generation = process.env.DSH_HOST ?? '0.1'
if (generation !== '0.1' && generation !== '0.2') throw new Error(`DSH_HOST is "${generation}"; use 0.1 or 0.2`)
const isNew = generation === '0.2'

export const host = {
  /** '0.1' or '0.2'. */
  generation,
  isNew,
  /** This host's name for code mode, as a preset and in DSH_TOOLS_MODE. */
  codeMode: isNew ? 'ptc' : 'code',
  /** The command line that stands for `dsh`. */
  get command() {
    const executable = `deepseek-harness-sdk-runtime-${process.platform.replace('darwin', 'macos')}-${process.arch}`
    return isNew
      ? [join(toolsDir, 'dsh-0.2/deepseek_harness_runtime/runtime', executable)]
      : [process.execPath, realpathSync(join(toolsDir, 'dsh-0.1/node_modules/@deepseek-ai/dsh/lib/bin.js'))]
  },
}

export const disable = (...ids) => ids.map(id => ({ id, disabled: true }))

/** A patch row that mounts a module of this folder. */
export const mount = (id, config) => ({ insert: [{ id: `harness-${id}`, name: import.meta.resolve(`./${id}.mjs`), config }] })

/** Patch rows that keep this host on this machine. They were chosen for the pinned versions: look again when moving a pin. */
export function offlineRows(profile, modelUrl) {
  if (!isNew) return disable('session-title-llm')
  const base = [
    ...disable('session-title-llm', 'session-log-deepseek', 'plugin-package-inventory-deepseek', 'session-telemetry-otel'),
    ...disable('deepseek-account', 'llm-deepseek-account', 'llm-pi-ai', 'web-deepseek-api', 'web-fetch-http'),
    { id: 'plugin-manager', config: { registry: `${modelUrl}/`, fallbackRegistries: [] } },
  ]
  const web = [
    ...disable('desktop-product-telemetry', 'product-analytics', 'account-controller', 'ui-settings-account', 'office-to-pdf'),
    { id: 'ui-plugin-manager', config: { registryProbeEnabled: false } },
    ...disable('workspace-controller'),
    mount('web-ui-fix'),
  ]
  return profile === 'web' ? [...base, ...web] : base
}

/** Patch rows that put the `pwsh` tool in the place of `bash`. */
export const powershellRows = [
  ...disable('bash-sandbox', 'tool-bash'),
  { id: 'pwsh-sandbox', disabled: false },
  { id: 'tool-pwsh', disabled: false },
]
