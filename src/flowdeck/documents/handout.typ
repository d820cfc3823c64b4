// This follows document.typ. It prints the first of the layouts whose first page fits, or else the last.
#let prose(body, ..style) = text(font: ("Libertinus Serif", "DejaVu Sans Mono"), size: 11pt, ..style, body)
#let caption(words) = block(below: 5pt, sticky: true, prose(weight: "bold", words))
#let rule = box(width: 1fr, stroke: (bottom: 0.5pt))
#let panel(body) = block(width: 100%, inset: 5pt, stroke: 0.5pt + luma(130), radius: 2pt, text(size: 8.5pt, body))
#let line-of(body) = block(above: 4pt, par(hanging-indent: 1.8em, body))

#let name-line(part) = block(inset: (top: 10pt), prose[Name #rule#rule#rule #if part.has_date [#h(12pt) Date #rule]])

#let paragraph(part) = par(leading: 5pt, prose(part.words))

#let exhibit(part) = block(breakable: part.lines.join().len() > 1500, {
  caption(part.title)
  panel(for words in part.lines { line-of(words) })
})

#let sample-run(part) = block(breakable: false, {
  caption(part.title)
  panel(for (shown, typed) in part.lines {
    line-of({
      shown
      if typed != none { underline(offset: 2pt, strong(typed)) } else if shown == "" { " " }
    })
  })
  if part.remark != "" { block(above: 5pt, prose(size: 10pt, style: "italic", part.remark)) }
})

#let question(part) = block(breakable: false, {
  par(leading: 5pt, prose(part.question))
  if part.answer == "" { block(above: 18pt, width: 100%, rule) } else {
    block(above: 6pt, inset: (left: 12pt), par(leading: 5pt, strong(part.answer)))
  }
})

#let trace-table(part) = {
  set text(size: part.size * 1pt)
  let strut = box(height: part.row_height * 1pt - 6pt)
  table(
    columns: part.widths.map(width => width * 1pt),
    inset: (x: 2pt, y: 3pt),
    stroke: 0.5pt,
    align: (x, y) => horizon + if x == part.left_aligned { left } else { center },
    fill: (x, y) => if y == 0 { luma(232) },
    table.header(..part.headings.map(words => pad(y: 2pt, strong(words)))),
    ..part.rows.flatten().map(words => table.cell(breakable: false, grid(columns: 2, align: horizon, strut, words))),
  )
}

#let show-all(parts) = for part in parts {
  if part.kind == "pages" { part.sheets.map(chart-page).join(); continue }
  block(below: 11pt, width: 100%, {
    if part.kind == "name" { name-line(part) }
    else if part.kind == "paragraph" { paragraph(part) }
    else if part.kind == "exhibit" { exhibit(part) }
    else if part.kind == "run" { sample-run(part) }
    else if part.kind == "question" { question(part) }
    else if part.kind == "table" { trace-table(part) }
    else if part.kind == "listing" { listing(part, size: part.size * 1pt, pitch: part.pitch * 1pt) }
    else if part.kind == "charts" { block(width: 100%, height: part.height * 1pt, breakable: false, placed(part.figures)) }
    else if part.kind == "columns" {
      grid(columns: part.widths.map(width => width * 1pt), column-gutter: data.gutter * 1pt, ..part.columns.map(show-all))
    }
  })
}

#let fits(layout) = {
  let front = layout.parts.filter(part => part.kind != "pages")
  let height = measure(block(width: (layout.width - 2 * data.side) * 1pt, show-all(front))).height
  height <= (layout.height - data.top - data.bottom) * 1pt
}

#context {
  let chosen = data.layouts.slice(0, -1).find(fits)
  if chosen == none { chosen = data.layouts.last() }
  set page(width: chosen.width * 1pt, height: chosen.height * 1pt)
  show-all(chosen.parts)
}
