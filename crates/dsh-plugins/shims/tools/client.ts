// The Coding tools card. The browser loads this file alone, as a classic script, so it imports nothing.

interface CardForm {
  subscribe(listener: () => void): () => void
  getSnapshot(): { status: string; writable: boolean; value?: Record<string, unknown> }
  /** Also resolves when the host refuses. */
  set(name: string, value: boolean): Promise<unknown>
}

interface CardContext {
  inject(services: string[], body: (ctx: CardContext) => void): void
  effect(start: () => () => void): void
  locale: { register(namespace: string, texts: Record<string, Record<string, string>>): () => void }
  slots: { inject(slot: string, fill: () => unknown): void; register(options: object, component: unknown): unknown }
  /** 0.1 only. */
  settingsScope: { bind(options: { namespace: string }): CardForm }
  /** 0.2 only. */
  configForms: { get(row: string): CardForm }
}

declare const __ModuleLoader__: {
  load(module: { id: string; factory(require: (name: 'react') => typeof import('react')): object }): void
}

// oxlint-disable-next-line no-underscore-dangle -- DSH's name
__ModuleLoader__.load({
  id: 'dsh-coding-tools',
  factory(require) {
    const { createElement: h, useId, useState, useSyncExternalStore } = require('react')
    /** The package, its row and its settings share one name. */
    const id = 'dsh-coding-tools'
    const windowsOptIn = 'allowWindowsPartialReadOnlyProcessConfinement'
    const groups = {
      tools: ['codeReadEnabled', 'editRangesEnabled', 'astGrepEnabled', 'lspEnabled'],
      approvals: ['requireEditApproval', 'requireProcessStartApproval'],
      windows: [windowsOptIn],
    } as const

    const en = {
      title: 'Coding tools',
      summary: 'Which tools the agent has, and when it asks first.',
      tools: 'Tools',
      approvals: 'Approvals',
      windows: 'Native Windows',
      codeReadEnabled: 'code_read',
      'codeReadEnabled.hint': 'Reads exact, numbered lines.',
      editRangesEnabled: 'edit_ranges',
      'editRangesEnabled.hint': 'Changes lines that the agent has seen, in one write.',
      astGrepEnabled: 'ast_grep',
      'astGrepEnabled.hint': 'Searches code by its structure.',
      lspEnabled: 'lsp',
      'lspEnabled.hint': 'Asks language servers for definitions, references and errors.',
      requireEditApproval: 'Require edit approval',
      'requireEditApproval.hint': 'Ask before each line edit. Widening the sandbox always asks.',
      requireProcessStartApproval: 'Require process-start approval',
      'requireProcessStartApproval.hint': 'Ask before the search worker or a language server starts.',
      [windowsOptIn]: 'Allow partial process confinement on Windows',
      [`${windowsOptIn}.hint` as const]:
        'Warning: this reduces isolation. Search and language-server processes may be able to write to your files. ' +
        'Use it only with repositories and programs that you trust.',
      footer: 'Changes apply at once. Limits and programs are set in the profile.',
      readOnly: 'These settings cannot be changed from this browser.',
      refused: 'Not saved: DSH refused the change. Check that its settings file is writable, and that no later patch configures this plugin.',
    }
    const zh: typeof en = {
      title: '编码工具',
      summary: '智能体可用哪些工具，以及何时先征求同意。',
      tools: '工具',
      approvals: '审批',
      windows: '原生 Windows',
      codeReadEnabled: 'code_read',
      'codeReadEnabled.hint': '精确读取带行号的内容。',
      editRangesEnabled: 'edit_ranges',
      'editRangesEnabled.hint': '一次写入，修改智能体已看过的行。',
      astGrepEnabled: 'ast_grep',
      'astGrepEnabled.hint': '按语法结构搜索代码。',
      lspEnabled: 'lsp',
      'lspEnabled.hint': '向语言服务器查询定义、引用和错误。',
      requireEditApproval: '编辑需要审批',
      'requireEditApproval.hint': '每次按行编辑前先询问。放宽沙箱权限时始终会询问。',
      requireProcessStartApproval: '启动进程需要审批',
      'requireProcessStartApproval.hint': '启动搜索进程或语言服务器前先询问。',
      [windowsOptIn]: '在 Windows 上允许不完整的进程隔离',
      [`${windowsOptIn}.hint` as const]: '警告：这会降低隔离强度，搜索进程和语言服务器可能得以写入你的文件。请仅用于你信任的仓库和程序。',
      footer: '更改立即生效。各项上限和程序路径在 profile 中设置。',
      readOnly: '无法从此浏览器更改这些设置。',
      refused: '未保存：DSH 拒绝了此更改。请确认设置文件可写，且没有更靠后的补丁配置此插件。',
    }

    const color = (name: string) => `var(--dsw-alias-${name})`
    const styles = `
      .sightline-card { list-style: none; border: 1px solid ${color('border-l2')}; border-radius: 12px; background: ${color('bg-layer-3')} }
      .sightline-card:hover, .sightline-card:has(> [aria-expanded=true]) { border-color: ${color('label-dimmed')} }
      .sightline-card:has(> [aria-expanded=true]) { background: ${color('bg-layer-2')} }
      .sightline-card > button { all: unset; box-sizing: border-box; display: flex; align-items: center; gap: 12px; width: 100%;
        padding: 14px 16px; border-radius: 12px; cursor: pointer; font-size: 13px; line-height: 1.5; color: ${color('label-tertiary')} }
      .sightline-card > button > span { flex: 1 }
      .sightline-card > button b { display: block; margin-bottom: 4px; font-size: 15px; font-weight: 600; line-height: 1.4; color: ${color('label-primary')} }
      .sightline-card > [aria-expanded=true] svg { transform: rotate(180deg) }
      .sightline-card > .sightline-form { margin: 0 16px; padding: 12px 0; border-top: 1px solid ${color('border-l2')} }
      .sightline-card > button:focus-visible { outline: 2px solid ${color('brand-primary')}; outline-offset: -2px }
      .sightline-form :focus-visible { outline: 2px solid ${color('state-business-primary')}; outline-offset: 2px }
      .sightline-form { font-size: 12px; line-height: 1.5; color: ${color('label-tertiary')} }
      .sightline-form p { margin: 0; grid-column: 1 }
      .sightline-form fieldset { min-width: 0; margin: 0 0 12px; padding: 0 0 6px; border: 0; border-bottom: 1px solid ${color('border-l2')} }
      .sightline-form legend { padding: 0; font-weight: 500; color: ${color('label-secondary')} }
      .sightline-form fieldset > div { display: grid; grid-template-columns: 1fr auto; align-items: center; column-gap: 16px; padding: 6px 0 }
      .sightline-form label { font-size: 13px; font-weight: 500; color: ${color('label-primary')} }
      .sightline-form input { appearance: none; grid-area: 1 / 2 / span 2; box-sizing: border-box; width: 36px; height: 20px; margin: 0;
        padding: 2px; border-radius: 10px; corner-shape: round; cursor: pointer; background: ${color('border-l4')} }
      .sightline-form input::before { content: ''; display: block; width: 16px; height: 16px; border-radius: 50%; corner-shape: round;
        background: #fff; transition: translate .12s }
      .sightline-form input:checked { background: ${color('brand-primary')} }
      .sightline-form input:checked::before { translate: 16px; background: ${color('label-primary-foreground')} }
      .sightline-form input:disabled { opacity: .5; cursor: default }
      .sightline-form [role=note] { margin-top: 6px; padding: 8px 10px; border-left: 3px solid ${color('state-warn-primary')}; border-radius: 6px;
        font-weight: 500; color: ${color('label-primary')}; background: ${color('state-warn-tertiary')} }
      .sightline-form [role=alert] { margin-top: 4px; color: ${color('state-error-primary')} }
      @media (forced-colors: active) { .sightline-form input { appearance: auto } .sightline-form input::before { content: none } }`

    interface Props {
      form: CardForm
      t: (key: keyof typeof en) => string
    }

    const useSnapshot = (form: CardForm) => useSyncExternalStore(listener => form.subscribe(listener), () => form.getSnapshot())

    let lastSave = Promise.resolve(true)

    /** Only the snapshot tells whether a save was accepted, and it lags while another is queued. So they go one at a time. */
    function trySave(form: CardForm, name: string, wanted: boolean): Promise<boolean> {
      lastSave = lastSave.then(() => form.set(name, wanted)).then(() => form.getSnapshot().value?.[name] === wanted, () => false)
      return lastSave
    }

    function Switch({ form, t, name }: Props & { name: (typeof groups)[keyof typeof groups][number] }) {
      const { value } = useSnapshot(form)
      const inputId = useId()
      const [save, setSave] = useState<{ wanted: boolean; refused?: true }>()

      async function change(wanted: boolean) {
        const attempt = { wanted }
        setSave(attempt)
        const outcome = (await trySave(form, name, wanted)) ? undefined : { wanted, refused: true as const }
        setSave(latest => (latest === attempt ? outcome : latest))
      }

      return h('div', null,
        h('label', { htmlFor: inputId }, t(name)),
        h('input', {
          id: inputId,
          type: 'checkbox',
          role: 'switch',
          'aria-describedby': `${inputId}-hint`,
          checked: save && !save.refused ? save.wanted : value?.[name] === true,
          onChange: event => void change(event.target.checked),
        }),
        h('p', { id: `${inputId}-hint`, role: name === windowsOptIn ? 'note' : undefined }, t(`${name}.hint`)),
        save?.refused && value?.[name] !== save.wanted && h('p', { role: 'alert' }, t('refused')),
      )
    }

    function Form({ form, t }: Props) {
      const { status, writable } = useSnapshot(form)
      if (status !== 'ready') return null
      return h('div', { className: 'sightline-form' },
        ...(['tools', 'approvals', 'windows'] as const).map(group =>
          h('fieldset', { disabled: !writable }, h('legend', null, t(group)), ...groups[group].map(name => h(Switch, { form, t, name })))),
        h('p', null, t(writable ? 'footer' : 'readOnly')),
      )
    }

    /** 0.1 lists plugins as cards that open. */
    function Card(props: Props) {
      const [open, setOpen] = useState(false)
      const chevron = h('path', { d: 'M3 5l4 4 4-4', fill: 'none', stroke: 'currentColor', strokeWidth: 1.2 })
      return h('li', { className: 'sightline-card' },
        h('style', null, styles),
        h('button', { type: 'button', 'aria-expanded': open, onClick: () => setOpen(!open) },
          h('span', null, h('b', null, props.t('title')), props.t('summary')),
          h('svg', { width: 14, height: 14, 'aria-hidden': true }, chevron)),
        open && h(Form, props),
      )
    }

    /** 0.2 gives the package a page, which has the title already. */
    const Page = (props: Props) => h('div', null, h('style', null, styles), h(Form, props))

    function fill(ctx: CardContext, slot: string, view: import('react').FunctionComponent<Props>, form: CardForm) {
      ctx.slots.inject(slot, () => ctx.slots.register({ name: slot, key: id, locale: id }, ({ t }: Props) => h(view, { form, t })))
    }

    // Each version has one of the two services, and the other injection never starts.
    function apply(ctx: CardContext) {
      ctx.effect(() => ctx.locale.register(id, { en, zh }))
      ctx.inject(['settingsScope', 'connection', 'remote'], host => fill(host, 'settings.plugin.item', Card, host.settingsScope.bind({ namespace: id })))
      ctx.inject(['configForms'], host => fill(host, 'plugins.bundle.config', Page, host.configForms.get(id)))
    }
    return { inject: ['slots', 'locale'], apply }
  },
})
