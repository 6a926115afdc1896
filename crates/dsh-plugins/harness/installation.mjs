// A throwaway DSH home and workspace, and the `dsh` command that runs in them.
import { spawn } from 'node:child_process'
import { mkdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { disable, host, mount, offlineRows, powershellRows } from './host.mjs'
import { scratchDir, writeFiles } from './scratch.mjs'
import { distDir, toolEnv, toolsDir } from './tools.mjs'

/** The three packages, by the short names that `plugins` takes. */
export const packages = { bridge: 'dsh-fs-observation-bridge', tools: 'dsh-coding-tools', guard: 'dsh-source-guard' }

/** The path of a package's built tarball. */
export function tarballOf(name) {
  const { version } = JSON.parse(readFileSync(join(distDir, name, 'package.json')))
  return join(distDir, `${name}-${version}.tgz`)
}

export function createInstallation({ profile = 'headless', settings = {}, patch = [], env = {}, shell }) {
  const root = scratchDir()
  const [work, home, user, temp] = ['work', 'home', 'user', 'tmp'].map(name => mkdirSync(join(root, name), { recursive: true }))
  const profilePatch = join(home, 'profiles', profile, 'cordis.patch.yml')
  const settingsFile = host.isNew ? profilePatch : join(home, 'settings.yaml')

  function start(args, variables) {
    const [program, ...prefix] = host.command
    const child = spawn(program, [...prefix, ...args], { cwd: work, env: { ...variables, DSH_HOME: home }, stdio: ['ignore', 'pipe', 'pipe'] })
    const run = { child, stdout: '', stderr: '' }
    for (const stream of ['stdout', 'stderr']) child[stream].setEncoding('utf8').on('data', text => (run[stream] += text))
    run.exited = new Promise((resolve, reject) => child.on('error', reject).on('close', (code, signal) => resolve(code ?? signal)))
    return run
  }

  return {
    paths: { root, work, home, user, settingsFile },

    /** pnpm keeps the caller's environment, for its registry and store. It hard-links a `file:` folder, which is quick. */
    async addPlugins(plugins) {
      const specs = plugins.map(plugin => (packages[plugin] ? `file:${join(distDir, packages[plugin])}` : plugin))
      const run = start(['plugin', '--profile', profile, 'add', ...specs], { ...process.env, ...toolEnv })
      if ((await run.exited) !== 0) throw new Error(`dsh plugin add failed (run \`cargo xtask dist\` first):\n${run.stdout}${run.stderr}`)
    },

    /** Writes what a user would: the profile's patch and the saved settings. JSON is valid YAML. */
    configure(config) {
      const rows = { ...config }
      // DSH 0.2 saves settings into the row's config; 0.1 has a file for them.
      if (host.isNew) for (const [id, values] of Object.entries(settings)) rows[id] = { ...config[id], ...values }
      else writeFiles(home, { [settingsFile]: JSON.stringify(settings) })
      const configured = Object.entries(rows).map(([id, values]) => ({ id, config: values }))
      writeFiles(home, { [profilePatch]: JSON.stringify([...(shell === 'pwsh' ? powershellRows : []), ...patch, ...configured]) })
    },

    /** DSH gets a minimal environment, and the driver in place of the one-shot runner. */
    boot(modelUrl, socket) {
      const isWeb = profile === 'web'
      const rows = [...offlineRows(profile, modelUrl), ...(isWeb ? [] : disable('headless-runner')), mount('driver', { socket })]
      writeFiles(root, { 'overlay.yml': JSON.stringify(rows) })
      const appArgs = isWeb ? ['--no-open', '--host', '127.0.0.1', '--port', '0'] : ['Wait for the driver.']
      return start(['--profile', profile, '--patch', join(root, 'overlay.yml'), ...appArgs], {
        ...toolEnv,
        LANG: 'C.UTF-8',
        HOME: user,
        TMPDIR: temp,
        // pwsh cannot start without folders of its own, and under the sandbox it can make them only in /tmp.
        ...(shell === 'pwsh' && { TMPDIR: '/tmp', XDG_CACHE_HOME: '/tmp', XDG_CONFIG_HOME: '/tmp', XDG_DATA_HOME: '/tmp' }),
        NODE_COMPILE_CACHE: join(toolsDir, 'compile-cache'),
        ...env,
        DEEPSEEK_API_KEY: 'scripted',
        DEEPSEEK_BASE_URL: modelUrl,
        DEEPSEEK_SEARCH_BASE_URL: modelUrl,
      })
    },

    remove: () => rmSync(root, { recursive: true, force: true, maxRetries: 3 }),
  }
}
