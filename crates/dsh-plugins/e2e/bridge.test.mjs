// The bridge alone, under the real `bash` and the stock file tools.
import assert from 'node:assert/strict'
import { mkdirSync, symlinkSync } from 'node:fs'
import { after, before, describe, test } from 'node:test'
import { host, startDsh } from '../harness/index.mjs'
import { assertLands, assertRefused, bash, edit, editLine, hold, inject, lines, overwrite } from './calls.mjs'

const PROMPT = /a shell command or a search has already shown/

let dsh
const boot = options => {
  before(async () => (dsh = await startDsh({ plugins: ['bridge'], ...options })))
  after(() => dsh.close())
}

/** One turn of the real agent loop, in a new session and a new folder that holds `files`. */
async function turn(files, play) {
  const folder = crypto.randomUUID()
  const write = more => dsh.write(Object.fromEntries(Object.entries(more).map(([name, text]) => [`${folder}/${name}`, text])))
  write(files)
  const session = await dsh.session({ cwd: dsh.path(folder) })
  await session.turn(model => play(model, { write, read: name => dsh.read(`${folder}/${name}`), root: dsh.path(folder) }))
}

describe('with only the strict grammars', () => {
  boot({ config: { 'fs-observation-bridge': { disabledSources: ['printed-lines'], maxSourceBytes: 100_000 } } })

  test('each form lets an edit land anywhere in the file', async () => {
    const forms = [
      'cat F', 'cat -- F', 'head F', 'head -n 3 F', 'head -3 F', 'tail F', 'tail -n 3 F', 'tail -n +28 F', "sed -n '4p' F",
      "sed -n '4,6p' F", "sed -n '28,$p' F", 'cat -n F', 'cat -b F', 'nl -ba F', 'cat F | head -n 3', 'cat F | tail -n 3',
      "cat F | sed -n '2,4p'", 'cat F | nl -ba', 'cat F | head -n 5 | tail -n 2', "cat F | sed -n '2,4p' | nl -ba",
      "cat F | nl -ba | sed -n '2,4p'", "nl -ba F | sed -n '2,4p'", "sed -n '2,4p' F | nl -ba",
    ]
    await turn(Object.fromEntries(forms.map((_, index) => [`[id] é/${index}`, lines(30)])), async (model, { read }) => {
      const calls = forms.flatMap((form, index) => [bash(form.replace('F', `'[id] é/${index}'`)), editLine(`[id] é/${index}`, 15)])
      for (const result of await model.calls(calls)) assert(result.ok, result.text)
      for (const index of forms.keys()) assert.match(read(`[id] é/${index}`), /^line 15!$/m)
    })
  })

  test('a BOM, CRLF, a missing final newline, an empty file and a workdir change nothing', async () => {
    await turn({ 'sub/f': '\ufeffline 1;\r\nline 2;', f: '\ufeffline 1;\r\nline 2;', empty: '' }, async model => {
      await model.calls([bash('cat f', { workdir: 'sub' }), bash('cat empty')])
      await assertLands(model, editLine('sub/f', 2), overwrite('empty'))
      await assertRefused(model, editLine('f', 2))
    })
  })

  test('link/../f is the file that cat opened', async () => {
    await turn({ f: lines(2), 'deep/f': lines(2) }, async (model, { root }) => {
      mkdirSync(`${root}/deep/er`)
      symlinkSync('deep/er', `${root}/link`)
      await model.call(...bash('cat link/../f'))
      await assertRefused(model, editLine('f', 1))
      await assertLands(model, editLine('deep/f', 1))
    })
  })

  test('each failed condition leaves the edit refused', async () => {
    const files = { f: lines(30), spilled: lines(5300), truncated: lines(8000), large: lines(10_000) }
    await turn(files, async model => {
      const rejected = ['cat f f', 'cat -A f', 'head -c 99 f', 'cat < f', 'cd . && cat f', 'cat f*', 'cat f | head | tail | head', 'grep -n line f']
      await model.calls([...rejected.map(command => bash(command)), bash('sed -n 99p f'), bash('head -n 0 f'), bash('cat f', { run_in_background: true })])
      const [spilled, truncated] = await model.calls([bash('cat spilled'), bash('cat truncated'), bash('head large')])
      assert(!spilled.value.stdout.truncated && spilled.text.length < files.spilled.length && truncated.value.stdout.truncated)
      await assertRefused(model, ...Object.keys(files).map(file => editLine(file, 1)))
    })
  })

  for (const fault of ['exit status', 'stderr', 'rewritten text', 'file changed before the check', 'file changed while read']) {
    test(`a read is not credited after: ${fault}`, async () => {
      await turn({ f: lines(3) }, async model => {
        await inject(dsh, fault)
        assert((await model.call(...bash('cat f'))).ok)
        await assertRefused(model, editLine('f', 1))
      })
    })
  }

  for (const fault of ['failed read', 'nonsense from the provider', 'throwing addon']) {
    test(`the model's call is as it was after: ${fault}`, async () => {
      await turn({ f: lines(3) }, async model => {
        await inject(dsh, fault)
        const { ok, text } = await model.call(...bash('cat f'))
        assert.deepEqual({ ok, text }, { ok: true, text: lines(3) })
        await assertRefused(model, editLine('f', 1))
        await assertLands(model, bash('cat f'), editLine('f', 1))
      })
    })
  }

  test('a file changed after the read is stale', async () => {
    await turn({ f: lines(3) }, async (model, { write }) => {
      await model.call(...bash('cat f'))
      write({ f: lines(4) })
      assert.equal((await model.call(...editLine('f', 1))).code, 'FS_STALE_VERSION')
    })
  })

  test('an older read that ends last leaves the file stale', async () => {
    dsh.write({ raced: lines(3) })
    const [session, result] = [await dsh.session(), await hold(dsh, 'result')]
    const older = session.call(...bash('cat raced'))
    await result.reached()
    dsh.write({ raced: lines(4) })
    await assertLands(session, bash('cat raced'))
    await Promise.all([result.release(), older])
    assert.equal((await session.call(...editLine('raced', 1))).code, 'FS_STALE_VERSION')
  })

  test('a read that is not credited logs its reason at debug level', async () => {
    await dsh.inside(({ ctx }) => {
      globalThis.logged = []
      ctx.logger.exporter({ levels: { default: 3 }, export: ({ type, args }) => globalThis.logged.push(`${type} ${args.join(' ')}`) })
    })
    await turn({ large: lines(10_000) }, model => model.call(...bash('head large')))
    assert.match((await dsh.inside(() => globalThis.logged)).join('\n'), /^debug .*not credited.*shell-read: .*large" is too large/m)
  })
})

describe('with every source', () => {
  boot({})

  test('the prompt says that shown lines can be edited', async () => {
    await turn({ f: '' }, async model => {
      await model.call(...bash('true'))
      assert.match(model.request.system, PROMPT)
    })
  })

  test('one search hit unlocks its line, through any number of edits, and never an overwrite', async () => {
    for (const search of [bash("grep -n 'line 2;' f"), ['grep', { pattern: 'line 2;' }]]) {
      await turn({ f: lines(5) }, async (model, { read }) => {
        await model.call(...search)
        await assertRefused(model, overwrite('f'), editLine('f', 3), edit('f', 'line 2;\nline 3;', ''))
        await assertLands(model, edit('f', 'line 2;', 'new a\nnew b'), edit('f', 'new b', 'new c'))
        await assertRefused(model, overwrite('f'), editLine('f', 3))
        assert.equal(read('f'), lines(5).replace('line 2;', 'new a\nnew c'))
      })
    }
  })

  test('a view, a stock read or full coverage lifts the sighted-only mark', async () => {
    for (const look of [bash('head -n 1 f'), ['read', { file_path: 'f', limit: 1 }], bash("grep -nv '!' f")]) {
      await turn({ f: lines(5) }, async model => {
        await assertLands(model, bash("grep 'line 2;' f"), editLine('f', 2), look, editLine('f', 5), overwrite('f'))
      })
    }
  })

  test('windows add up, and an overwrite waits for the last line', async () => {
    await turn({ f: lines(5) }, async model => {
      await model.calls([bash('cd . && head -2 f'), bash('cd . && sed -n 3,4p f')])
      await assertRefused(model, overwrite('f'))
      await assertLands(model, bash('tail -1 f'), overwrite('f'))
    })
  })

  test('replace_all must not reach an unseen line', async () => {
    await turn({ f: 'old a\nold b\nold c\n' }, async model => {
      await model.call(...bash('grep -n -m2 old f'))
      await assertRefused(model, edit('f', 'old', 'new', { replace_all: true }))
      await assertLands(model, bash('grep -n c f'), edit('f', 'old', 'new', { replace_all: true }))
    })
  })

  test('exit status and stderr do not matter to a sighting', async () => {
    await turn({ f: lines(3) }, model => assertLands(model, bash('cat f missing'), editLine('f', 2)))
  })

  test('a sighting is void after a change from outside or later in the command', async () => {
    await turn({ f: lines(3), g: lines(4) }, async (model, { write }) => {
      await model.calls([bash('grep -n line f'), bash('cat g; echo more >> g')])
      write({ f: lines(4) })
      await assertRefused(model, editLine('f', 1), editLine('g', 1))
    })
  })

  test('identical files, a named file and echoed text get nothing', async () => {
    await turn({ 'a/f': lines(3), 'b/f': lines(3), named: lines(2), echoed: 'line 9;\n' }, async model => {
      await model.calls([bash('cd a && cat f'), bash('head -1 a/f; wc -l named'), bash("echo 'line 9;'; grep x echoed")])
      await assertRefused(model, editLine('b/f', 1), editLine('named', 1), editLine('echoed', 9))
      await assertLands(model, editLine('a/f', 1))
    })
  })

  test('of spilled and truncated output, exactly the whole lines that the model got are unlocked', async () => {
    for (const count of [5300, 9000]) {
      await turn({ f: lines(count) }, async model => {
        const { text } = await model.call(...bash('cat f'))
        const got = new Set(text.split('\n').slice(count > 6000 ? 1 : 0))
        const isShown = number => got.has(`line ${number};`)
        // The lines on either side of each cut. An unmarked seam can join two halves into a true line, so skip one.
        const edges = Array.from({ length: count - 3 }, (_, index) => index + 2).filter(number => isShown(number) !== isShown(number + 1))
        assert(edges.length >= 2)
        for (const edge of edges) {
          const [shown, hidden] = isShown(edge) ? [edge - 1, edge + 1] : [edge + 2, edge]
          await assertRefused(model, editLine('f', hidden), overwrite('f'))
          await assertLands(model, editLine('f', shown))
        }
      })
    }
  })

  test('the stock grep unlocks only the matches that it printed', async () => {
    await turn({ f: lines(300), long: `line 1;${'x'.repeat(5000)}\n` }, async model => {
      const [found] = await model.calls([['grep', { pattern: 'line', path: 'f' }], ['grep', { pattern: 'line', path: 'long' }]])
      assert(found.text.includes('line 250;') && !found.text.includes('line 251;'), found.text.slice(-300))
      await assertRefused(model, editLine('f', 251), editLine('long', 1))
      await assertLands(model, editLine('f', 250))
    })
  })

  test('what one session saw unlocks nothing in another', async () => {
    dsh.write({ viewed: lines(3), sighted: lines(3) })
    const [reader, other] = [await dsh.session(), await dsh.session()]
    await assertLands(reader, bash('cat viewed'), bash('grep -n line sighted'))
    await assertRefused(other, editLine('viewed', 1), editLine('sighted', 1))
    await assertLands(reader, editLine('viewed', 1), editLine('sighted', 1))
  })

  test("another plugin's veto stands", async () => {
    await turn({ f: lines(3) }, async model => {
      await model.call(...bash('grep -n line f'))
      await inject(dsh, 'veto')
      assert.match((await model.call(...editLine('f', 1))).text, /locked/)
    })
  })
})

describe('in the web profile', () => {
  boot({ profile: 'web' })

  test('the standard preset is bridged, and the persistent bash of the minimal one is not', async () => {
    dsh.write({ f: lines(3), g: lines(3) })
    await (await dsh.session({ preset: 'standard' })).turn(model => assertLands(model, bash('cd . && cat f'), editLine('f', 1)))
    await (await dsh.session({ preset: 'minimal' })).turn(async model => {
      const { text, observed } = await model.call('bash', { command: 'cat g' })
      assert.match(text, /line 3;/)
      assert.deepEqual(observed, [])
    })
  })

  test('code mode has no prompt section, and its shell output counts for nothing', async () => {
    dsh.write({ h: lines(3) })
    await (await dsh.session({ preset: host.codeMode })).turn(async model => {
      const code = `await tools.bash(${JSON.stringify(bash('cat h')[1])}); await tools.edit(${JSON.stringify(editLine('h', 1)[1])})`
      await model.call('run_code', { code, description: 'Read, then edit' })
      assert.doesNotMatch(model.request.system, PROMPT)
    })
    assert.equal(dsh.read('h'), lines(3))
  })
})

test('a bad setting fails activation and is named', async () => {
  const bad = [{ disabledSources: ['nope'] }, { maxSourceBytes: -1 }, { maxEvidenceFiles: 0 }, { maxFiles: 1 }]
  for (const config of bad) {
    await assert.rejects(startDsh({ plugins: ['bridge'], config: { 'fs-observation-bridge': config } }), new RegExp(Object.keys(config)[0]))
  }
})
