// Starts the addon's jobs and serves what they ask of DSH. The other end is `src/link.rs`.

/** Takes a request's arguments, then its payload if it has one. Answers with JSON data or bytes. */
export type Services = Record<string, (...args: never[]) => unknown>

export interface Link {
  drain(): Request[]
  answer(id: number, json: string): void
  answerBytes(id: number, bytes: Uint8Array): void
  fail(id: number, code: string, message: string): void
  cancel(job: number): void
}

export interface LinkAddon {
  Link: new (wake: () => void) => Link
}

interface Request {
  /** 0 if no answer is wanted. */
  id: number
  job: number
  service: string
  json: string
  payload?: string | Uint8Array
}

interface Job {
  services: Services | undefined
  resolve(value: unknown): void
  reject(error: Error): void
}

export class Channel {
  readonly #link: Link
  readonly #services: Services
  readonly #jobs = new Map<number, Job>()
  /** Node cannot see that a job waits for one of the addon's threads, and would exit. */
  readonly #keepAlive = setInterval(() => {}, 2 ** 30).unref()
  #lastJob = 0
  #isPumpDue = false

  /** `services` serve every job, and whatever a job leaves running. */
  constructor(addon: LinkAddon, services: Services) {
    this.#link = new addon.Link(() => this.#pump())
    this.#services = services
  }

  /** Runs the job that `start` hands to the addon. `services` serve it alone, and `signal` cancels it. */
  async run<Value>(start: (link: Link, job: number) => void, services?: Services, signal?: AbortSignal): Promise<Value> {
    const job = (this.#lastJob = (this.#lastJob % 2 ** 31) + 1)
    const { promise, resolve, reject } = Promise.withResolvers<unknown>()
    const cancel = (): void => this.#link.cancel(job)
    this.#jobs.set(job, { services, resolve, reject })
    this.#keepAlive.ref()
    signal?.addEventListener('abort', cancel)
    try {
      start(this.#link, job)
      if (signal?.aborted) cancel()
      this.#pump()
      return (await promise) as Value
    } finally {
      signal?.removeEventListener('abort', cancel)
      this.#jobs.delete(job)
      if (this.#jobs.size === 0) this.#keepAlive.unref()
    }
  }

  /** Lets go of the timer. Jobs under way still finish while the host lives. */
  close(): void {
    clearInterval(this.#keepAlive)
  }

  #pump(): void {
    for (const request of this.#link.drain()) {
      const job = this.#jobs.get(request.job)
      if (request.service === 'resolve job') job?.resolve(JSON.parse(request.json))
      else if (request.service === 'reject job') job?.reject(new Error(JSON.parse(request.json) as string))
      else void this.#serve(request, job?.services?.[request.service] ?? this.#services[request.service])
    }
  }

  async #serve({ id, service: name, json, payload }: Request, service: Services[string] | undefined): Promise<void> {
    try {
      if (!service) throw new Error(`the service "${name}" is gone`)
      const answer = await service(...([...(JSON.parse(json) as unknown[]), payload] as never[]))
      if (id === 0) return
      if (answer instanceof Uint8Array) this.#link.answerBytes(id, answer)
      else this.#link.answer(id, JSON.stringify(answer ?? null))
    } catch (error) {
      const { code, message } = Object(error) as { code?: unknown; message?: unknown }
      this.#link.fail(id, String(code), String(message ?? error))
    }
    this.#pumpSoon()
  }

  /** Once for all the answers of a turn of the event loop: file requests that start together wake Node's pool once. */
  #pumpSoon(): void {
    if (this.#isPumpDue) return
    this.#isPumpDue = true
    setImmediate(() => {
      this.#isPumpDue = false
      this.#pump()
    })
  }
}
