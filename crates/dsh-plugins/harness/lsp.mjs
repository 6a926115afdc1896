// The real language servers, and for each a project in which 200 files call one function.
import { existsSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { needs, repoDir, toolEnv, toolsDir, which } from './tools.mjs'

export const CALLERS = 200

/** The configuration of the fake server, which takes `.x` files. */
export const fakeServer = (...flags) => ({
  command: process.execPath,
  args: [join(repoDir, 'fixtures/lsp/fake-server.mjs'), ...flags],
  extensions: ['.x'],
})

const numbers = Array.from({ length: CALLERS }, (_, index) => index)
const callers = (name, text) => Object.fromEntries(numbers.map(index => [name(index), text(index)]))

// `library(extra)` defines `target`, with one more parameter if `extra`. `main(extra)` calls it with one argument, and
// `own` with one too many if `extra`. `mentions` is how often a caller names `target`.
const typescript = {
  libraryFile: 'src/library.ts',
  library: extra => `export function target(a: number${extra ? ', b: number' : ''}): number {\n  return a\n}\n`,
  mainFile: 'src/main.ts',
  main: extra => `import { target } from './library'\nfunction own(): void {}\nexport const value = target(1)\nown(${extra ? '1' : ''})\n`,
  comment: '//',
  mentions: 2,
  others: () => ({
    'tsconfig.json': JSON.stringify({ compilerOptions: { strict: true, lib: ['es2020'], types: [] }, include: ['src'] }),
    'src/shapes.ts': 'export interface Shape { area(): number }\nexport class Square implements Shape { area() { return 1 } }\n',
    // A tenth of the callers are in no project, as tests often are.
    ...callers(i => `${i % 10 ? 'src' : 'tests'}/c${i}.ts`, i => `import { target } from '../src/library'\nexport const c${i} = target(${i})\n`),
  }),
  filler: i => `export function filler${i}(a: number): number {\n  const b = a * ${i}\n  return b + target(a)\n}\n`,
}

const python = {
  libraryFile: 'library.py',
  library: extra => `def target(a: int${extra ? ', b: int' : ''}) -> int:\n    return a\n`,
  mainFile: 'main.py',
  main: extra => `from library import target\ndef own() -> None: ...\nvalue = target(1)\nown(${extra ? '1' : ''})\n`,
  comment: '#',
  mentions: 2,
  others: () => callers(i => `c${i}.py`, i => `from library import target\nc${i} = target(${i})\n`),
  filler: i => `def filler${i}(a: int) -> int:\n    b = a * ${i}\n    return b + target(a)\n\n`,
}

const c = {
  libraryFile: 'library.h',
  library: extra => `int target(int a${extra ? ', int b' : ''});\n`,
  mainFile: 'main.c',
  main: extra => `#include "library.h"\nvoid own(void);\nint value(void) { return target(1); }\nvoid other(void) { own(${extra ? '1' : ''}); }\n`,
  comment: '//',
  mentions: 1,
  others: root => ({
    // A tenth of the callers are not in the database.
    'compile_commands.json': JSON.stringify(
      ['main.c', ...numbers.filter(i => i % 10).map(i => `c${i}.c`)].map(file => ({ directory: root, file, arguments: ['cc', '-c', file] })),
    ),
    ...callers(i => `c${i}.c`, i => `#include "library.h"\nint c${i}(void) { return target(${i}); }\n`),
  }),
  filler: i => `int filler${i}(int a) {\n  int b = a * ${i};\n  return b + target(a);\n}\n`,
}

const go = {
  libraryFile: 'library.go',
  library: extra => `package p\n\nfunc target(a int${extra ? ', b int' : ''}) int { return a }\n`,
  mainFile: 'main.go',
  main: extra => `package p\nfunc own() {}\nvar Value = target(1)\nfunc Other() { own(${extra ? '1' : ''}) }\n`,
  comment: '//',
  mentions: 1,
  others: () => ({ 'go.mod': 'module example.test/p\n\ngo 1.21\n', ...callers(i => `c${i}.go`, i => `package p\n\nvar C${i} = target(${i})\n`) }),
  filler: i => `func Filler${i}(a int) int {\n\tb := a * ${i}\n\treturn b + target(a)\n}\n`,
}

const rust = {
  libraryFile: 'src/library.rs',
  library: extra => `pub fn target(a: i32${extra ? ', _b: i32' : ''}) -> i32 { a }\n`,
  mainFile: 'src/user.rs',
  main: extra => `use crate::library::target;\nfn own() {}\npub fn value() -> i32 { target(1) }\npub fn other() { own(${extra ? '1' : ''}) }\n`,
  comment: '//',
  mentions: 2,
  others: () => ({
    'Cargo.toml': '[package]\nname = "p"\nversion = "0.1.0"\nedition = "2021"\n\n[workspace]\n',
    'Cargo.lock': 'version = 3\n\n[[package]]\nname = "p"\nversion = "0.1.0"\n',
    'src/lib.rs': ['library', 'user', ...numbers.map(i => `c${i}`)].map(name => `pub mod ${name};\n`).join(''),
    ...callers(i => `src/c${i}.rs`, i => `use crate::library::target;\npub fn c${i}() -> i32 { target(${i}) }\n`),
  }),
  filler: i => `pub fn filler${i}(a: i32) -> i32 {\n    let b = a * ${i};\n    b + target(a)\n}\n`,
}

/** Every file of a project whose workspace is `root`. Line 3 of its main file calls `target`. */
export const projectFiles = (project, root) => ({
  ...project.others(root),
  [project.libraryFile]: project.library(false),
  [project.mainFile]: project.main(false),
})

const unpacked = join(toolsDir, 'rust-analyzer/usr')
const tsc = join(toolsDir, 'lsp-ts7/node_modules/.bin/tsc')
const optional = (path, what) => ({ skip: existsSync(path) ? false : `needs ${what}` })

/** What DSH needs in its environment for the presets to find these servers. */
export const serverEnv = {
  PATH: [join(unpacked, 'bin'), toolEnv.PATH].join(delimiter),
  LD_LIBRARY_PATH: join(unpacked, `lib/${process.arch === 'x64' ? 'x86_64' : 'aarch64'}-linux-gnu`),
  // The harness moves HOME, where rustup would look for its toolchain.
  RUSTUP_HOME: process.env.RUSTUP_HOME ?? join(process.env.HOME, '.rustup'),
}

/** `argv` runs each without our tools. */
export const servers = {
  pyright: { project: python, needs: needs('pyright-langserver'), argv: [which('pyright-langserver'), '--stdio'] },
  'typescript-language-server': {
    project: typescript,
    needs: needs('typescript-language-server'),
    argv: [which('typescript-language-server'), '--stdio'],
  },
  clangd: { project: c, needs: needs('clangd'), argv: [which('clangd')] },
  gopls: { project: go, needs: needs('gopls', 'go'), argv: [which('gopls')] },
  'rust-analyzer': { project: rust, needs: optional(join(unpacked, 'bin/rust-analyzer'), 'rust-analyzer'), argv: [join(unpacked, 'bin/rust-analyzer')] },
  typescript: { project: typescript, needs: optional(tsc, 'TypeScript 7'), argv: [tsc, '--lsp', '--stdio'] },
}

/** An environment in which TypeScript 7 is the only server for its files. */
export const typescript7Env = { PATH: [dirname(tsc), dirname(process.execPath), '/usr/bin', '/bin'].join(delimiter) }
