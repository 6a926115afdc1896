import type { Link, LinkAddon } from '../shared/channel.ts'
import type { EditorAddon } from '../shared/editors.ts'
import type { LedgerAddon, SessionLedger } from '../shared/ledgers.ts'
import type { Observer } from '../shared/readers.ts'

/** The tools under one configuration. The other end is `src/tools.rs`. */
export interface CodingTools {
  definitions(canEscalate: boolean): string
  observer(): Observer
  run(link: Link, job: number, ledger: SessionLedger, caller: string, tool: string, args: string): void
  reportsAfter(tool: string, session: string): boolean
  newProblems(link: Link, job: number, ledger: SessionLedger, caller: string, file: string, before: string | null): void
  endSession(link: Link, job: number, session: string): void
  shutDown(link: Link, job: number): void
}

export interface ToolsAddon extends LinkAddon, LedgerAddon, EditorAddon {
  CodingTools: new (config: string, packageDirectory: string) => CodingTools
  presentCall(tool: string, args: string): string
  presentResult(card: string, text: string): string | null
  committedAnyway(reply: string): string
}
