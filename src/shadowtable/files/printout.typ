// The layout of a printed sheet. Its content comes as JSON from printout.py.
#let printout = json(bytes(sys.inputs.printout))
#let portraits = json(bytes(sys.inputs.portraits))
#let sizes = json(bytes(sys.inputs.sizes))
#let accent = rgb("#0b6e60")
#let faint = luma(95)
#let display = ("Chakra Petch", "Libertinus Serif")
#let caps(body) = text(font: display, size: 0.85em, weight: "bold", fill: accent, upper(body))

#set document(title: printout.title)
#set text(size: 9.9pt)
// As wide as A4 and as tall as US Letter, so that it prints unscaled on both.
#set page(width: 210mm, height: 279mm, margin: (x: 13mm, top: 13mm, bottom: 15mm), footer: text(size: 7pt, fill: faint)[
  \* Figures that are Shadowtable's stand-ins for a lost table. #h(1fr) Shadowtable, an unofficial fan tool
])

#let track(it, side) = box(inset: (right: 1.2em, y: 0.2em), {
  caps(it.label)
  linebreak()
  if it.bar [#box(width: 9em, height: side, stroke: (bottom: 0.5pt), align(bottom, text(fill: faint, str(it.marked)))) of #it.size]
  else {
    for number in range(1, it.size + 1) {
      let round = it.tone == "luck"
      box(
        width: side, height: side, stroke: 0.6pt, radius: if round { 50% } else { 1pt },
        fill: if number <= it.marked { if round { accent.lighten(75%) } else { luma(190) } },
        align(center + horizon, text(size: 0.7em, fill: faint, str(number))),
      )
      h(if it.step > 0 and calc.rem(number, it.step) == 0 { 0.5em } else { 0.1em })
    }
  }
})

#let tile(it) = align(center)[
  #text(size: 0.88em, it.label) \ #text(size: 1.35em, font: display, weight: "bold", it.value)
  #if it.note != "" [\ #text(size: 0.8em, fill: faint, it.note)]
]

#let entry(it) = block(width: 100%, breakable: false, spacing: 0.2em, inset: (y: 0.3em), stroke: (bottom: 0.3pt + luma(200)))[
  #it.label #h(1fr) #strong(it.value)
  #if it.note != "" [\ #text(size: 0.85em, fill: faint, it.note)]
]

#let brief(it) = grid(
  columns: (1fr, auto), column-gutter: 0.3em,
  [#it.label #if it.note != "" { text(size: 0.85em, fill: faint)[(#it.note)] }], strong(it.value),
)

#let section(it, compact) = if compact {
  block(sticky: true, above: 1.1em, below: 0.5em, caps(it.title))
  it.lines.map(each => [#each.label #strong(each.value)#if each.note != "" and not it.tiles [ #text(fill: faint)[(#each.note)]]]).join[ · ]
} else {
  // Its title stands beside it, which spares a row.
  block(spacing: 0.7em, breakable: not it.tiles and it.lines.len() > 3, grid(
    columns: (6.6em, 1fr),
    pad(top: 0.4em, right: 0.7em, text(size: 0.85em, caps(it.title))),
    if it.dense {
      grid(columns: (1fr,) * 4, column-gutter: 1.2em, inset: (y: 0.28em), stroke: (bottom: 0.3pt + luma(200)), ..it.lines.map(brief))
    } else if it.tiles {
      grid(columns: (1fr,) * 8, gutter: 0.3em, inset: 0.35em, fill: (x, _) => if x < it.lines.len() { luma(242) }, ..it.lines.map(tile))
    } else {
      grid(columns: (1fr,) * 3, column-gutter: 1.2em, row-gutter: 0.2em, ..it.lines.map(entry))
    },
  ))
}

#let reminder(it) = block(width: 100%, breakable: false, spacing: 0pt, inset: (y: 0.32em), stroke: (bottom: 0.3pt + luma(215)))[
  #if it.value == "" [#strong(it.label) #h(0.3em) #it.note] else [
    #it.label #h(0.3em) #text(fill: faint, it.note) #h(1fr) #strong(it.value)
  ]
]

#let panel(it) = block(above: 1.1em, breakable: it.lines.len() > 8, {
  block(sticky: true, below: 0.25em, caps(it.title))
  for each in it.lines { reminder(each) }
})

#let draw(card) = {
  let compact = printout.compact or card.follows
  block(width: 100%, sticky: true, above: 1.6em, inset: (bottom: 0.5em), stroke: (bottom: 1.5pt + accent), grid(
    columns: (auto, auto, 1fr), align: (bottom, bottom, bottom + right),
    if card.portrait in portraits { pad(right: 1em, box(radius: 50%, clip: true, image(bytes(portraits.at(card.portrait)), width: 16mm))) },
    text(size: if compact { 1.3em } else if printout.one_page { 1.7em } else { 2.4em }, font: display, weight: "bold", card.title),
    pad(left: 1em, card.summary),
  ))
  for (name, tracks) in card.tracks {
    block(spacing: 0.5em, breakable: false, {
      if card.tracks.len() > 1 { box(width: 7em, inset: (bottom: 0.5em), strong(name)) }
      for each in tracks { track(each, if compact { 1.4em } else { 1.75em }) }
    })
  }
  for each in card.blocks { section(each, compact) }
  if printout.one_page {
    columns(3, gutter: 1.4em, card.rules.map(panel).join())
  } else if card.rules != () {
    set text(size: 0.85em)
    block(breakable: false, above: 1.5em, grid(columns: (1fr,) * card.rules.len(), gutter: 1.4em, ..card.rules.map(panel)))
  }
}

#set par(leading: 0.45em)
#if printout.compact {
  text(size: 2.2em, weight: "bold", printout.title)
  for card in printout.cards { draw(card) }
} else {
  // Each character begins a page, and notes the page on which they end.
  let sheets = ()
  for card in printout.cards { if card.follows { sheets.at(-1).push(card) } else { sheets.push((card,)) } }
  for (cards, size) in sheets.zip(sizes) {
    pagebreak(weak: true)
    set text(size: size * 1.1pt)
    for card in cards { draw(card) }
    context [#metadata(here().page()) <end>]
  }
}
