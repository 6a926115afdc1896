// The Coding tools card in real Chromium. With SCREENSHOTS=<folder> it also saves a picture of each theme and language.
import assert from 'node:assert/strict'
import { mkdirSync, readFileSync, renameSync, rmdirSync, rmSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { after, before, describe, test } from 'node:test'
import { host, needs, startDsh, toolsDir, which } from '../harness/index.mjs'
import { eventually } from '../harness/wait.mjs'

const LANGUAGES = {
  'en-US': { settings: 'Settings', plugins: 'Plugins', title: 'Coding tools', approval: 'Require edit approval', warning: /^Warning/ },
  'zh-CN': { settings: '设置', plugins: '插件', title: '编码工具', approval: '编辑需要审批', warning: /^警告/ },
}

describe('the Coding tools card', needs('chromium'), () => {
  let dsh, browser, page
  const button = name => page.getByRole('button', { name, exact: typeof name === 'string' }).first()
  const toggle = name => page.getByRole('switch', { name, exact: true })
  const positions = () => page.locator('.sightline-form').getByRole('switch').evaluateAll(inputs => inputs.map(input => input.checked))
  const saved = pattern => eventually(() => assert.match(readFileSync(dsh.settingsFile, 'utf8'), pattern))

  async function visit(locale) {
    await page?.close()
    page = await browser.newPage({ locale, viewport: { width: 1100, height: 1250 } })
    // The 0.2 page does not connect while the browser says it is offline, as it does with only loopback.
    await page.addInitScript(() => Object.defineProperty(navigator, 'onLine', { value: true }))
    await page.goto(await dsh.webUrl())
  }

  async function openCard({ settings, plugins, title } = LANGUAGES['en-US']) {
    for (const name of host.isNew ? [plugins] : [settings, plugins]) await button(name).click()
    await button(new RegExp(title)).press('Enter')
    await toggle('code_read').waitFor()
  }

  before(async () => {
    const config = { 'dsh-coding-tools': { lsp: { enabled: false }, approvals: { processStart: false } } }
    dsh = await startDsh({ plugins: ['tools'], profile: 'web', config })
    const { chromium } = createRequire(join(toolsDir, 'dsh-0.1/package.json'))('playwright-core')
    browser = await chromium.launch({ executablePath: which('chromium'), args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'] })
    await visit('en-US')
    await button('Continue').click()
    await openCard()
  })
  after(() => Promise.all([browser?.close(), dsh?.close()]))

  test("shows seven switches, set as the row's configuration has them, and no other field", async () => {
    assert.deepEqual(await positions(), [true, true, true, false, true, false, false])
    assert.equal(await page.locator('.sightline-form :is(input, textarea, select)').count(), 7)
  })

  test('a tool that is switched off leaves the model at once, and is still off after a reload', async () => {
    const session = await dsh.session()
    const modelHas = tool => session.turn(model => model.request.tools.some(({ name }) => name === tool))
    assert(await modelHas('code_read'))
    await toggle('code_read').uncheck()
    await saved(/codeReadEnabled"?: ?false/)
    await eventually(async () => assert(!(await modelHas('code_read'))))
    assert(await modelHas('edit_ranges'))

    await page.reload()
    await openCard()
    assert.deepEqual(await positions(), [false, true, true, false, true, false, false])
  })

  test('works by keyboard, and saves each switch under the name that a release keeps', async () => {
    await toggle('code_read').focus()
    for (let index = 0; index < 7; index++) {
      await page.keyboard.press('Space')
      await page.keyboard.press('Tab')
    }
    await saved(/allowWindowsPartialReadOnlyProcessConfinement"?: ?true/)
    assert.deepEqual(await positions(), [true, false, false, true, false, true, true])
    const expected = { codeReadEnabled: true, editRangesEnabled: false, astGrepEnabled: false, lspEnabled: true, requireEditApproval: false, requireProcessStartApproval: true }
    for (const [name, position] of Object.entries(expected)) await saved(new RegExp(`${name}"?: ?${position}`))
    assert.equal(await page.locator('.sightline-form').getByRole('alert').count(), 0)
  })

  test('follows a change made elsewhere', async () => {
    const values = { editRangesEnabled: true, astGrepEnabled: true, requireEditApproval: true, allowWindowsPartialReadOnlyProcessConfinement: false }
    await dsh.updateSettings('dsh-coding-tools', values)
    await eventually(async () => assert.deepEqual(await positions(), [true, true, true, true, true, true, false]))
  })

  test('shows a refused save as refused', async () => {
    // 0.2 refuses to save a row that the home's patch configures. 0.1 cannot write where a folder has the file's name.
    const homePatch = join(dsh.home, 'cordis.patch.yml')
    if (host.isNew) writeFileSync(homePatch, JSON.stringify([{ id: 'dsh-coding-tools', config: { inlineMaxBytes: 4096 } }]))
    else {
      renameSync(dsh.settingsFile, `${dsh.settingsFile}.aside`)
      mkdirSync(dsh.settingsFile)
    }
    await toggle('Require edit approval').click()
    await page.getByRole('alert').filter({ hasText: 'Not saved' }).waitFor()
    assert(await toggle('Require edit approval').isChecked())
    await screenshot('refused')

    if (host.isNew) rmSync(homePatch)
    else {
      rmdirSync(dsh.settingsFile)
      renameSync(`${dsh.settingsFile}.aside`, dsh.settingsFile)
    }
  })

  for (const [locale, texts] of Object.entries(LANGUAGES)) {
    test(`speaks ${locale}, and can be read in the light and the dark theme`, async () => {
      await visit(locale)
      await openCard(texts)
      assert(await toggle(texts.approval).isChecked())
      const warning = page.getByRole('note').filter({ hasText: texts.warning })
      for (const colorScheme of ['light', 'dark']) {
        await page.emulateMedia({ colorScheme })
        await eventually(async () => {
          const colors = await warning.evaluate(note => [getComputedStyle(note).color, getComputedStyle(note).backgroundColor])
          const [text, background] = colors.map(color => color.match(/\d+/g).slice(0, 3).reduce((sum, part) => sum + part / 3, 0))
          assert((colorScheme === 'dark' ? text - background : background - text) > 150, `${colorScheme}: ${colors}`)
        })
        await screenshot(`${locale}-${colorScheme}`)
      }
    })
  }

  async function screenshot(name) {
    if (!process.env.SCREENSHOTS) return
    await page.evaluate(() => document.activeElement.blur())
    const path = suffix => join(process.env.SCREENSHOTS, `${host.generation}-${name}${suffix}.png`)
    await page.locator(host.isNew ? '.sightline-form' : '.sightline-card').screenshot({ path: path(''), animations: 'disabled' })
    await page.screenshot({ path: path('-page'), animations: 'disabled' })
  }
})
