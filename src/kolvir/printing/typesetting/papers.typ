// The pages. Everything to print arrives as JSON, so nothing that a user typed is ever markup.

#import "theme.typ": *
#import "fitting.typ": *
#import "blocks.typ": draw, natural-width, rough-lines

#let papers = json(bytes(sys.inputs.papers))
// Both are for a work in volumes, whose pages are numbered right through.
#let volume = sys.inputs.volume
#let pages-before = int(sys.inputs.pages-before)
#let (short-side, long-side) = (a4: (210mm, 297mm), letter: (8.5in, 11in)).at(sys.inputs.size)
#let margin = (x: 15mm, top: 13mm, bottom: 17mm)
#let slim = (x: 10mm, top: 10mm, bottom: 14mm)
#let gutter = 5mm
#let masthead-height = 22mm
// On a screen, a table shorter than this moves whole to the next column.
#let unsplit = 70mm

#set document(title: papers.at(0, default: (title: "Kolvir")).title, date: none)
#set page(width: short-side, height: long-side, margin: margin)
#set columns(gutter: gutter)
#set text(size: 10.5pt, fill: ink, lang: "en", region: "GB", hyphenate: false)
#set par(leading: 0.55em, spacing: 0.9em)
#set block(spacing: 0.9em)
// Watching for long words is slow, and most papers have none.
#show: body => if long-word in sys.inputs.papers {
  show long-word: break-anywhere
  body
} else { body }
#show heading: set text(size: 1em)
#show heading.where(level: 1): it => it.body
#show heading.where(level: 2): it => context block(above: 1.3em, below: 0.6em, sticky: true, {
  text(weight: "bold", caps(it.body))
  h(0.5em)
  box(width: 1fr, baseline: -0.22em, line(length: 100%, stroke: hairline))
})

#let masthead(paper, width) = block(below: 4mm, {
  let words = width - 17mm
  grid(
    columns: (words, 1fr),
    align: (left + horizon, right + horizon),
    stack(
      spacing: 2.6mm,
      heading(level: 1, shrunk(paper.title, 24pt, words)),
      ..if paper.subtitle != "" { (text(10.5pt, fill: amber, emph(paper.subtitle)),) },
    ),
    emblem(13mm),
  )
  block(above: 2mm, flourish)
})

// Names each page, so that a dropped pile can be sorted.
#let footer(paper) = context {
  set text(8pt)
  let letters = paper.title.replace("\n", " ").clusters()
  let title = if letters.len() > 60 { letters.slice(0, 60).join() + "…" } else { letters.join() }
  [#emph[#title] #h(1fr) #caps[Kolvir] #h(0.4em) #(pages-before + counter(page).get().first())]
}

// Neighbours that each need only half the width stand side by side.
#let paired(blocks, room) = context {
  let half = (..room, width: (room.width - gutter) / 2)
  let narrow = blocks.map(natural-width).map(width => width != none and width <= half.width * 1.1)
  let at = 0
  while at < blocks.len() {
    let pair = if narrow.at(at) and narrow.at(at + 1, default: false) { blocks.slice(at, at + 2) }
    // Boxes for the pencil keep to themselves.
    if pair != none and pair.filter(each => each.kind == "Boxes").len() != 1 {
      let drawn = pair.map(each => draw(each, half))
      block(above: 1.5em, grid(columns: 2, column-gutter: gutter, ..drawn))
      at += 2
    } else {
      draw(blocks.at(at), room)
      at += 1
    }
  }
}

#let ruled-for-notes = block(height: 1fr, spacing: 0pt, layout(left => {
  let lines = calc.floor((left.height - 10mm) / 8mm)
  if lines < 2 { return }
  place(dy: 7mm, strong(caps[Notes in play]))
  for at in range(lines) { place(dy: 18mm + at * 8mm, line(length: left.width, stroke: hairline)) }
}))

#let upright(paper) = page(footer: footer(paper), context {
  let height = long-side - margin.top - margin.bottom - masthead-height
  let room = (width: short-side - 2 * margin.x, height: height)
  let body = paired(paper.blocks, room)
  // Slightly smaller type is better than a second page with three lines on it.
  // Measuring is slow, so only a paper that might run over is measured.
  let cut-out = paper.blocks.any(each => each.kind == "Cards")
  let size = if not cut-out and paper.blocks.map(rough-lines).sum(default: 0) > 40 {
    size-to-fit(body, (10.5pt, 9.5pt, 8.5pt), room.width, height)
  }
  masthead(paper, room.width)
  text(size: if size == none { 10.5pt } else { size }, body)
  if paper.ruled { ruled-for-notes }
})

// How many columns of this height the blocks fill, given that a short one is never split.
#let columns-filled(heights, column) = {
  let (count, left) = (1, column(1))
  for height in heights {
    if height > left and height < unsplit { (count, left) = (count + 1, column(count + 1)) }
    while height > left {
      height += 5mm - left
      (count, left) = (count + 1, column(count + 1))
    }
    left -= height + 1.4em.to-absolute()
  }
  count
}

// On its side, in three columns, at the largest size that keeps to one page or else to two.
#let dense(paper) = page(flipped: true, columns: 3, margin: slim, footer: footer(paper), context {
  let width = long-side - 2 * slim.x
  let height = short-side - slim.top - slim.bottom
  let room = (width: (width - 2 * gutter) / 3, height: height)
  let drawn = paper.blocks.map(each => draw(each, room))
  let heights(size) = drawn.map(each => measure(text(size: size, each), width: room.width).height)
  let column(number) = if number <= 3 { height - masthead-height } else { height }
  let pages(size) = calc.ceil(columns-filled(heights(size), column) / 3)
  let wanted = pages(8pt)
  let sizes = if wanted > 2 { (7.5pt, 7pt) } else { (11pt, 10pt, 9.5pt, 9pt, 8.5pt) }
  let size = sizes.find(size => pages(size) <= calc.min(wanted, 2))
  let size = if size == none { 8pt } else { size }
  place(top, scope: "parent", float: true, clearance: 4mm, masthead(paper, width))
  set text(size: size)
  for (each, height) in drawn.zip(heights(size)) {
    block(above: 1.5em, breakable: height >= unsplit, each)
  }
})

#let bound(paper) = {
  let side = 32mm
  let room = (width: short-side - 2 * side, height: long-side - 2 * side)
  set page(margin: (x: side, y: side - 6mm))
  page(align(center + horizon, stack(
    spacing: 9mm,
    emblem(42mm),
    heading(level: 1, shrunk(paper.title, 30pt, room.width)),
    block(width: 60%, flourish),
    text(14pt, fill: amber, emph(paper.subtitle)),
    ..if volume != "" { (caps(volume, size: 14pt),) },
    30mm,
  )))
  set text(size: 11.5pt)
  set par(leading: 0.68em)
  page(footer: footer(paper), paper.blocks.map(each => draw(each, room)).join())
}

#for paper in papers {
  if paper.bound { bound(paper) } else if paper.dense { dense(paper) } else { upright(paper) }
}
#context [#metadata(counter(page).final().first()) <last-page>]
