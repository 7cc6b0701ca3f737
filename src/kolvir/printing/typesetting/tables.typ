// Tables, whose columns share the width as a browser's do.

#import "theme.typ": *
#import "fitting.typ": *

#let padding = 0.4em
#let number = regex("^[+−-]?[\d.,½]*%?$")

#let padded-rows(block) = {
  let count = calc.max(1, block.headers.len(), ..block.rows.map(array.len))
  (block.headers, ..block.rows).map(row => row + ("",) * (count - row.len()))
}

// For each column, the width it must have and the width it would like.
#let column-needs(block) = {
  let (headers, ..rows) = padded-rows(block)
  let margin = 2.1 * padding.to-absolute()
  headers.enumerate().map(((at, header)) => {
    let cells = rows.map(row => row.at(at))
    let least = calc.max(widest-word(cells), widest-word((header,), style: caps)) * 1.03
    let most = calc.max(least, widest(cells) * 1.03, measure(caps(header)).width)
    (least: least + margin, most: most + margin)
  })
}

#let column-widths(needs, width) = {
  let least = needs.map(need => need.least).sum()
  let most = needs.map(need => need.most).sum()
  if most <= width { return needs.map(need => width * (need.most / most)) }
  if least >= width { return needs.map(need => width * (need.least / least)) }
  // The square root keeps a column of prose from starving its neighbours.
  let wants = needs.map(need => calc.sqrt((need.most - need.least).pt()))
  let widths = needs.zip(wants).map(((need, want)) => (
    calc.min(need.most, need.least + (width - least) * want / wants.sum())
  ))
  let lacks = needs.zip(widths).map(((need, got)) => need.most - got)
  widths.zip(lacks).map(((got, lack)) => got + (width - widths.sum()) * (lack / lacks.sum()))
}

#let draw-grid(block, width) = context {
  let (headers, ..rows) = padded-rows(block)
  let needs = column-needs(block)
  let numeric = range(headers.len()).map(at => (
    at > 0 and rows.all(row => number in row.at(at)) and rows.any(row => row.at(at) != "")
  ))
  set text(size: 1em * calc.min(1, width / needs.map(need => need.least).sum()))
  let headed = headers.any(header => header != "")
  let first = if headed { 1 } else { 0 }
  table(
    columns: column-widths(needs, width),
    // An empty row is there to be written in.
    rows: (auto,) * first + rows.map(row => if row.all(cell => cell == "") { 8mm } else { auto }),
    inset: (x: padding, y: 0.33em),
    align: (x, y) => (
      if numeric.at(x) { center } else { left } + if y < first { bottom } else { top }
    ),
    stroke: (_, y) => (bottom: if y < first { 0.6pt + amber } else { 0.25pt + faint }),
    fill: (_, y) => if calc.odd(y - first) and y >= first { wash },
    ..if headed { (table.header(..headers.map(caps)),) },
    ..rows.flatten().map(cell => table.cell(breakable: cell.len() > 400, cell)),
  )
  if block.note != "" { std.block(above: 0.6em, text(0.92em, emph(block.note))) }
}
