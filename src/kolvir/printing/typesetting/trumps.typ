// Trumps, nine to a sheet, with the backs of each sheet on the page after it.

#import "theme.typ": *
#import "fitting.typ": *

#let (title, names) = json(bytes(sys.inputs.words))
#let (fronts, back) = json(bytes(sys.inputs.drawings))
#let (width, height) = (63mm, 88mm)
#let plate = (width: 52mm, height: 14.5mm, inset: 1.5mm)

#set document(title: title, date: none)
#set page(paper: (a4: "a4", letter: "us-letter").at(sys.inputs.size), margin: 0pt)
#set text(fill: ink, lang: "en", region: "GB", hyphenate: false, weight: "bold")
#set par(leading: 0.35em)
#show long-word: break-anywhere

#let drawn(svg) = image(bytes(svg), format: "svg", width: width, height: height)

// A name too long for its plate at the smallest size makes the plate grow upwards.
#let name-plate(name) = context {
  let room = plate.width - 2 * plate.inset
  let sizes = (19pt, 15pt, 12pt, 10pt, 8pt)
  let fits(size) = {
    let words = text(size, name)
    let is-low = measure(words, width: room).height <= plate.height - 2 * plate.inset
    is-low and widest-word((name,), style: text.with(size)) <= room
  }
  let size = sizes.find(fits)
  block(
    ..plate,
    ..if size == none { (height: auto) },
    fill: rgb("#f7efdc"),
    stroke: 0.5pt + faint,
    radius: 1mm,
    align(center + horizon, text(if size == none { sizes.last() } else { size }, name)),
  )
}

#let front((name, svg)) = box({
  drawn(svg)
  place(bottom + center, dy: -5.5mm, name-plate(name))
})

// The cards are in the middle of the page, so that turning it over puts each back on its card.
#let sheet(cards, mirrored: false) = page(align(center + horizon, box(width: 3 * width, height: 3 * height, {
  for (at, card) in cards.enumerate() {
    let column = if mirrored { 2 - calc.rem(at, 3) } else { calc.rem(at, 3) }
    place(top + left, dx: column * width, dy: calc.quo(at, 3) * height, card)
  }
  if not mirrored {
    let mark(x, y, ..way) = place(top + left, dx: x, dy: y, line(stroke: 0.3pt + ink, ..way))
    for across in range(4) {
      for down in range(calc.ceil(cards.len() / 3) + 1) {
        let (x, y) = (across * width, down * height)
        let (before, after) = (if across == 0 { 6mm } else { 1.5mm }, if across == 3 { 6mm } else { 1.5mm })
        mark(x - before, y, length: before + after)
        let (above, below) = (if down == 0 { 6mm } else { 1.5mm }, if down * 3 >= cards.len() { 6mm } else { 1.5mm })
        mark(x, y - above, length: above + below, angle: 90deg)
      }
    }
  }
})))

#for cards in names.zip(fronts).chunks(9) {
  sheet(cards.map(front))
  sheet(cards.map(_ => drawn(back)), mirrored: true)
}
#context [#metadata(counter(page).final().first()) <last-page>]
