// Nothing is ever cut off: it wraps, or else it shrinks, or else its box grows.

// Typst lets a word that is wider than its line run off the page, so a very long one may break.
#let long-word = regex("\S{25,}")
#let break-anywhere(word) = word.text.clusters().join(box())

// The width of the widest of these strings. Only the likeliest are measured.
#let widest(strings, style: it => it) = {
  let likeliest = strings.sorted(key: each => -each.len()).chunks(5).first(default: ())
  calc.max(0pt, ..likeliest.dedup().map(each => measure(style(each)).width))
}

// The narrowest that these strings can be set.
#let widest-word(strings, style: it => it) = widest(
  strings.map(each => each.replace(long-word, "mmmmmmmm").split()).flatten(),
  style: style,
)

// Words at this size, or smaller: on one line if a little shrinking does it, and else wrapped.
#let shrunk(words, size, width, least: 0.6) = context {
  let style = text.with(size: size)
  // No letter is much wider than it is tall, so most words need no measuring.
  let surely-fits(part) = part.len() * 1.05 * size.to-absolute() <= width
  if surely-fits(words) or (least == 1 and words.split().all(surely-fits)) { return style(words) }
  let whole = measure(style(words)).width * 1.02
  if whole <= width { return style(words) }
  let scale = calc.max(least, width / whole)
  let scale = calc.min(scale, width / calc.max(1pt, widest-word((words,), style: style) * 1.02))
  text(size: size * scale, words)
}

// The first of the type sizes at which the body is no taller than `height`, if there is one.
#let size-to-fit(body, sizes, width, height) = {
  let height-at(size) = measure(text(size: size, body), width: width).height
  // Text shrinks little faster than the square of its size, which saves trying in vain.
  let tallest = height-at(sizes.first())
  let hopeful = sizes.filter(size => tallest * calc.pow(size / sizes.first(), 2.3) <= height)
  hopeful.find(size => height-at(size) <= height)
}
