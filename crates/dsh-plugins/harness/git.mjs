// Real repositories, made without the user's git configuration.
import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { writeFiles } from './scratch.mjs'

export function git(cwd, ...args) {
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' }
  return execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], { cwd, env, stdio: 'pipe' })
}

/** Makes `<root>/staging`, holding `files` on the branch `live/one`, with a task worktree at `.worktrees/task` inside it. */
export function makeCheckout(root, files) {
  const staging = join(root, 'staging')
  writeFiles(staging, files)
  git(staging, 'init', '-b', 'live/one')
  git(staging, 'add', '.')
  git(staging, 'commit', '-m', 'First')
  git(staging, 'worktree', 'add', '-b', 'task/x', '.worktrees/task')
  return staging
}
