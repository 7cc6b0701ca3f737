// Cards and badges, edge to edge so that one cut parts two.

#import "theme.typ": *
#import "fitting.typ": *

#let frame-gap = 2mm
#let padding = 2.6mm
#let sizes = (10pt, 9pt, 8pt, 7pt, 6pt)

// The word is set on white beside its colour, so that any printer leaves it legible.
#let draw-mark(mark, width) = block(width: width, stroke: 0.5pt + ink, {
  set block(spacing: 0pt)
  block(width: 100%, height: 1.9em, fill: rgb(mark.colour), stroke: 0.5pt + ink)
  pad(y: 0.35em, stack(
    spacing: 0.35em,
    strong(shrunk(mark.word, 1.15em, width - 1mm)),
    shrunk(mark.label, 0.85em, width - 1mm),
  ))
})

#let draw-marks(marks, width, across) = {
  let count = calc.min(across, marks.len())
  let each = (width - (count - 1) * 1.2mm) / count
  grid(columns: count, gutter: 1.2mm, ..marks.map(mark => draw-mark(mark, each)))
}

#let face(card, width, badge) = {
  set align(center)
  set block(spacing: 0.65em)
  set par(spacing: 0.65em, leading: 0.45em)
  block(strong(shrunk(card.title, if badge { 2.3em } else { 1.5em }, width)))
  if card.subtitle != "" { block(emph(shrunk(card.subtitle, 1em, width, least: 0.85))) }
  if not badge { block(width: 70%, flourish) }
  if card.corner != "" {
    let size = if badge { 1.2em } else if card.corner.clusters().len() > 3 { 1.3em } else { 3.2em }
    block(inset: (y: size * 0.1), shrunk(card.corner, size, width, least: 0.4))
  }
  if card.qr != "" { image(bytes(card.qr), format: "svg", width: 36mm, alt: "QR code") }
  if card.marks != () { draw-marks(card.marks, width, if badge { 4 } else { 2 }) }
  for words in card.lines { block(shrunk(words, 0.95em, width, least: 1)) }
}

// A card's face at the largest size that fits, with the height that it then needs.
#let fitted(card, width, height, badge) = {
  let face = face(card, width, badge)
  let size = size-to-fit(face, sizes, width, height)
  if size != none { return (face: text(size: size, face), height: height) }
  let face = text(size: sizes.last(), face)
  (face: face, height: measure(face, width: width).height)
}

#let draw-cards(block, room) = context {
  let badge = block.size == "badge"
  let below-title = room.height - 9mm
  let (width, height) = if badge { (88mm, 55mm) } else { (60mm, calc.min(82mm, below-title / 3)) }
  let across = calc.max(1, calc.floor(room.width / width + 0.01))
  let edge = 2 * (frame-gap + padding)
  for row in block.cards.chunks(across) {
    let faces = row.map(card => fitted(card, width - edge, height - edge, badge))
    let tallest = calc.max(..faces.map(each => each.height)) + 2 * padding
    let framed(each) = std.block(
      width: 100%,
      height: if tallest < room.height { tallest } else { auto },
      inset: padding,
      radius: 2mm,
      stroke: 0.8pt + amber,
      align(horizon, each.face),
    )
    std.block(spacing: 0pt, breakable: tallest >= room.height, grid(
      columns: (width,) * row.len(),
      inset: frame-gap,
      stroke: (paint: luma(45%), thickness: 0.3pt, dash: "dashed"),
      ..faces.map(framed),
    ))
  }
}
