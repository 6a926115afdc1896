// Each session's ledger, kept in step with the other package's and with what the model still has.
import type { Agent, Context, Execution, Session, ToolResult } from './dsh.ts'
import { type Target, toHost } from './files.ts'
import { callsReplacedBy } from './host.ts'

export interface SessionLedger {
  record(event: string): void
  forget(calls: string[]): void
  isWhole(key: string, hash: string): boolean
  observedWhole(key: string): void
  sightedOnlyFiles(): string[]
}

export interface LedgerAddon {
  SessionLedger: new () => SessionLedger
}

interface Observation {
  target: Target
  stamp: string
}

/** What a call has earned. The other end is `src/ledger.rs`. */
export interface Credit {
  event?: object
  observed: Observation[]
  ifWhole?: [Observation, hash: string]
}

export const textOf = (content: ToolResult['content']): string => content.map(block => block.text ?? '').join('\n')

export class Ledgers {
  readonly #ctx: Context
  readonly #addon: LedgerAddon
  readonly #ledgers = new Map<Session, SessionLedger>()
  readonly #ended = new WeakSet<Session>()
  readonly #ownEvents = new WeakSet<object>()
  readonly #promised = new WeakMap<Execution, { credit: Credit; text: string; isRefusal: boolean }>()

  constructor(ctx: Context, addon: LedgerAddon) {
    this.#ctx = ctx
    this.#addon = addon
    ctx.on('sightline/seen', (session, event) => {
      if (!this.#ownEvents.has(event)) this.of(session).record(JSON.stringify(event))
    })
    ctx.on('tools/result', (exec, result) => {
      const promised = this.#promised.get(exec)
      if (promised?.isRefusal !== result.isError) return
      if (textOf(result.content).includes(promised.text)) this.enter(exec, promised.credit)
      else ctx.logger.debug('%s: not credited: the result was changed after it was checked', exec.name)
    })
    ctx.on('session/event', (session, event) => {
      const calls = callsReplacedBy(session, event)
      if (calls.length > 0) this.#ledgers.get(session)?.forget(calls)
    })
    ctx.on('session/disposed', session => {
      this.#ended.add(session)
      this.#ledgers.delete(session)
    })
    ctx.effect(() => () => this.#withdrawSightings())
  }

  /** A call with no session, or of one that has ended, gets a ledger that nobody keeps. */
  of(session: Session | undefined): SessionLedger {
    const ledger = (session && this.#ledgers.get(session)) ?? new this.#addon.SessionLedger()
    if (session && !this.#ended.has(session)) this.#ledgers.set(session, ledger)
    return ledger
  }

  /** Enters `credit` when the call's final result is in, provided that the model gets `text` whole. */
  enterIfShown(exec: Execution, credit: Credit, text: string, isRefusal = false): void {
    this.#promised.set(exec, { credit, text, isRefusal })
  }

  hasPromised(exec: Execution): boolean {
    return this.#promised.has(exec)
  }

  enter(exec: Execution, credit: Credit): void {
    if (credit.event) this.of(exec.agent?.session).record(JSON.stringify(credit.event))
    this.publish(exec, credit)
  }

  /** Tells DSH and the other package of what this package's ledger already holds. */
  publish(exec: Execution, { event, observed, ifWhole }: Credit): void {
    const session = exec.agent?.session
    if (!session) return
    if (event) {
      this.#ownEvents.add(event)
      this.#ctx.emit('sightline/seen', session, event)
    }
    const whole = ifWhole && this.of(session).isWhole(ifWhole[0].target.key, ifWhole[1]) ? [ifWhole[0]] : []
    for (const { target, stamp } of [...observed, ...whole]) {
      this.#ctx.emit('fs/observed', toHost(target), { kind: 'present', version: stamp }, exec)
    }
  }

  /** With this plugin gone, nothing would hold DSH back from files that it takes for observed only by a sighting. */
  #withdrawSightings(): void {
    for (const [session, ledger] of this.#ledgers) {
      const agent: Agent = { session }
      for (const key of ledger.sightedOnlyFiles()) {
        this.#ctx.emit('fs/observed', { targetKey: key, displayPath: key }, { kind: 'present', version: '' }, { agent })
      }
    }
    this.#ledgers.clear()
  }
}
