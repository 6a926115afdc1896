import type { Session } from '../shared/dsh.ts'
import { type LogVisitor, ownEventsFrom, visitEvent } from '../shared/host.ts'
import type { SkillLoads } from './addon.ts'

/** Feeds one session's log to the addon, each event once. Events that the addon would ignore stay on this side. */
export class LogReader implements LogVisitor {
  /** Whether the skill was loaded, as of the last `catchUp`. */
  loaded = false
  readonly #loads: SkillLoads
  readonly #skillTool: string
  #next = 0
  #waiting = false

  constructor(loads: SkillLoads) {
    this.#loads = loads
    this.#skillTool = loads.tool
  }

  catchUp(session: Session): void {
    for (const event of ownEventsFrom(session, this.#next)) {
      this.#next = event.seq + 1
      try {
        visitEvent(event, this)
      } catch {
        // An event of an unknown shape is no load, and must not hide a later one.
      }
    }
    this.loaded = this.#loads.loaded
  }

  call(id: string, tool: string, args: unknown): void {
    if (tool !== this.#skillTool && !this.#waiting) return
    this.#waiting = this.#loads.call(id, tool, typeof args === 'string' ? args : JSON.stringify(args))
  }

  result(id: string, isError: boolean): void {
    if (this.#waiting) this.#waiting = this.#loads.result(id, isError)
  }

  invocation(skill: string): void {
    this.#waiting = this.#loads.invocation(skill)
  }
}
