// Each kind of block in core/blocks.py. `room` is the width and height that it may fill.

#import "theme.typ": *
#import "fitting.typ": *
#import "tables.typ": draw-grid, column-needs
#import "cards.typ": draw-cards

#let draw-text(block, room) = for words in block.text.split(regex("\n\s*\n")) { par(words) }

#let draw-points(block, room) = list(
  marker: box(height: 0.62em, align(horizon, lozenge(0.36em))),
  spacing: 0.65em,
  ..block.items,
)

#let draw-figures(block, room) = context {
  let gap = 0.6em.to-absolute()
  let most = calc.max(1, calc.floor(room.width / 7em.to-absolute()))
  let count = calc.max(1, block.figures.len())
  let across = calc.ceil(count / calc.ceil(count / most))
  let width = (room.width - (across - 1) * gap) / across
  let edges = (y: 0.7pt + amber, x: hairline)
  let tile((label, value)) = grid.cell(breakable: false, fill: wash, stroke: edges, stack(
    spacing: 0.6em,
    caps(shrunk(label, 1em, width - 2 * gap, least: 0.8)),
    strong(shrunk(value, 1.55em, width - 2 * gap)),
  ))
  set par(leading: 0.4em)
  grid(
    columns: (width,) * across,
    gutter: gap,
    inset: (x: gap, y: 0.7em),
    align: center,
    ..block.figures.map(tile),
  )
}

#let tick-boxes(track, size) = range(track.boxes).map(at => box(
  width: size,
  height: size,
  baseline: 0.25em,
  radius: size / 9,
  stroke: 0.7pt + ink,
  if at < track.filled { align(center + horizon, square(size: size * 0.6, fill: ink)) },
) + h(if calc.rem(at, 5) == 4 { 0.7em } else { 0.25em })).join()

#let draw-dice-boxes(block, room) = {
  let labels = block.tracks.map(track => (track.label,) * track.boxes).flatten()
  let across = calc.max(1, calc.min(labels.len(), calc.floor(room.width / 24mm)))
  let width = (room.width - (across - 1) * 2mm) / across
  grid(columns: (width,) * across, gutter: 2mm, ..labels.map(label => grid.cell(
    breakable: false,
    stroke: 0.9pt + ink,
    inset: 1.5mm,
    align(center, strong(caps(shrunk(label, 1.25em, width - 3mm)))) + v(19mm),
  )))
}

#let draw-boxes(block, room) = context {
  if block.for_dice { return draw-dice-boxes(block, room) }
  let labels = block.tracks.map(track => track.label)
  let width = calc.min(widest(labels) * 1.05, room.width * 0.6)
  grid(
    columns: (width, 1fr),
    gutter: 0.7em,
    align: horizon,
    ..block.tracks.map(track => (track.label, [#tick-boxes(track, 1.15em)])).flatten(),
  )
}

#let draw-by-kind = (
  Text: draw-text,
  Points: draw-points,
  Figures: draw-figures,
  Grid: (block, room) => draw-grid(block, room.width),
  Boxes: draw-boxes,
  Cards: draw-cards,
)

#let draw(block, room) = {
  if block.title != "" { heading(level: 2, bookmarked: false, block.title) }
  std.block(width: room.width, draw-by-kind.at(block.kind)(block, room))
}

// The width at which a block needs no wrapping, for those that may stand beside another.
#let natural-width(block) = {
  if block.kind == "Grid" { return column-needs(block).map(need => need.most).sum() }
  if block.kind == "Points" { return widest(block.items) + 1em.to-absolute() }
  if block.kind == "Boxes" and not block.for_dice {
    let boxes = calc.max(0, ..block.tracks.map(track => track.boxes))
    return widest(block.tracks.map(track => track.label)) + (boxes + 1) * 1.5em.to-absolute()
  }
}

// About how many lines of text a block is as tall as, across a whole page.
#let rough-lines(block) = {
  let lines(words) = 1 + words.matches("\n").len() + calc.quo(words.len(), 90)
  let parts = if block.kind == "Text" { (block.text,).map(lines) }
    else if block.kind == "Points" { block.items.map(lines) }
    else if block.kind == "Figures" { block.figures.map(_ => 1) }
    else if block.kind == "Grid" { (1, ..block.rows.map(row => lines(row.sum(default: "")))) }
    else if block.kind == "Boxes" { block.tracks.map(_ => 1.5) }
    else { block.cards.map(_ => 5) }
  2.5 + parts.sum(default: 0)
}
