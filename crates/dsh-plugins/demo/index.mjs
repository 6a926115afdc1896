// `cargo xtask demo`: a scripted model does each task in the real agent loop, in stock DSH and then with the built tarballs.
import { host } from '../harness/index.mjs'
import { catThenEdit } from './cat-then-edit.mjs'
import { compare } from './compare.mjs'
import { printComparison } from './print.mjs'
import { refactor } from './refactor.mjs'

console.log(`DSH ${host.generation}, with a scripted model. Every figure is measured in this run; times leave out a real model's thinking.`)
for (const task of [catThenEdit, refactor]) printComparison(task, await compare(task))
