// The layout of a printed sheet. Its content comes as JSON from printout.py.
#let printout = json(bytes(sys.inputs.printout))
#let accent = rgb("#0b6e60")
#let faint = luma(95)
#let caps(body) = text(font: "DejaVu Sans Mono", size: 0.78em, weight: "bold", fill: accent, upper(body))

#set document(title: printout.title)
#set text(size: int(sys.inputs.size) * 1.1pt)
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
        fill: if number <= it.marked and not round { luma(170) },
        align(center + horizon, text(size: 0.7em, fill: faint, str(number))),
      )
      h(if it.step > 0 and calc.rem(number, it.step) == 0 { 0.5em } else { 0.1em })
    }
  }
})

#let tile(it) = box(width: 100%, inset: 0.35em, radius: 2pt, fill: luma(242), align(center)[
  #text(size: 0.88em, it.label) \ #text(size: 1.35em, weight: "bold", it.value)
  #if it.note != "" [\ #text(size: 0.8em, fill: faint, it.note)]
])

#let entry(it) = block(width: 100%, breakable: false, spacing: 0.2em, inset: (y: 0.3em), stroke: (bottom: 0.3pt + luma(200)))[
  #it.label #h(1fr) #strong(it.value)
  #if it.note != "" [\ #text(size: 0.85em, fill: faint, it.note)]
]

#let section(it) = {
  block(sticky: true, above: 1.1em, below: 0.5em, caps(it.title))
  if printout.compact {
    it.lines.map(each => [#each.label #strong(each.value)#if each.note != "" and not it.tiles [ #text(fill: faint)[(#each.note)]]]).join[ · ]
  } else if it.tiles {
    grid(columns: (1fr,) * 8, gutter: 0.3em, ..it.lines.map(tile))
  } else {
    grid(columns: (1fr,) * 3, column-gutter: 1.4em, row-gutter: 0.2em, ..it.lines.map(entry))
  }
}

#set par(leading: 0.45em)
#if printout.compact { text(size: 2.2em, weight: "bold", printout.title) }
#for card in printout.cards {
  block(width: 100%, sticky: true, above: 1.6em, inset: (bottom: 0.5em), stroke: (bottom: 1.5pt + accent))[
    #text(size: if printout.compact { 1.3em } else { 2.4em }, weight: "bold", card.title) #h(1fr) #card.summary
  ]
  for (name, tracks) in card.tracks {
    block(spacing: 0.5em, breakable: false, {
      if card.tracks.len() > 1 { box(width: 7em, inset: (bottom: 0.5em), strong(name)) }
      for each in tracks { track(each, if printout.compact { 1.4em } else { 1.75em }) }
    })
  }
  for each in card.blocks { section(each) }
}
#context [#metadata(counter(page).final().first()) <pages>]
