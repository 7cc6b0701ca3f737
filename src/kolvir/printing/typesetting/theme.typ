// Ink, amber and ornament. Amber prints as a dark grey, and the wash as almost nothing.

#let ink = rgb("#1d1810")
#let amber = rgb("#8a4f06")
#let faint = rgb("#b39b74")
#let wash = rgb("#faf4e8")

#let hairline = 0.4pt + faint

#let caps(words, size: 1em) = text(size, fill: amber, tracking: 0.04em, smallcaps(words))

#let lozenge(size) = polygon(
  fill: amber,
  (size / 2, 0pt), (size, size / 2), (size / 2, size), (0pt, size / 2),
)

// One unbroken path that doubles back at each veil, from the rim to the centre.
#let emblem(size) = box(width: size, height: size, {
  let at(radius, angle) = (
    size * (0.5 + radius * calc.sin(angle)),
    size * (0.5 + radius * calc.cos(angle)),
  )
  let turns = (0deg, 335deg, 25deg, 320deg, 50deg, 360deg)
  let points = (at(0.5, 0deg),)
  for (ring, (from, to)) in turns.windows(2).enumerate() {
    for step in range(49) {
      points.push(at(0.45 - ring * 0.077, from + (to - from) * step / 48))
    }
  }
  points.push(at(0, 0deg))
  let stroke = (paint: amber, thickness: size / 38, cap: "round", join: "round")
  place(curve(stroke: stroke, curve.move(points.first()), ..points.slice(1).map(curve.line)))
  place(center + horizon, lozenge(size / 7))
})

// A rule with three lozenges at its middle: the three steps at the top of Kolvir.
#let flourish = grid(
  columns: (1fr, auto, auto, auto, 1fr),
  column-gutter: 3pt,
  align: horizon,
  line(length: 100%, stroke: 0.7pt + amber),
  lozenge(3pt), lozenge(5.5pt), lozenge(3pt),
  line(length: 100%, stroke: 0.7pt + amber),
)
