// The A4 layout of a report. ../pages.py compiles it twice: the layout pass reserves space for the charts and returns
// their heights, and the second pass has the charts drawn at those heights.
//
// Values from `report` are strings, which Typst never parses as markup. Do not pass them to `eval`, and do not import
// packages, which Typst would download.
#let report = json(bytes(sys.inputs.data))
#let settings = json(bytes(sys.inputs.settings))

#let (foreground, muted, border, light-grey, warning) = (
  ("FOREGROUND", "MUTED", "BORDER", "LIGHT_GREY", "RED").map(name => rgb(settings.theme.at(name)))
)
#let (title-size, text-size, small-size) = (
  ("TITLE_PT", "TEXT_PT", "SMALL_PT").map(name => settings.theme.at(name) * 1pt)
)
#let text-width = settings.text_width_in * 1in
#let (logo-width, header-height) = (110pt, 24pt)
#let row-gap = 13pt
#let cell-gap = 7pt
// Charts shrink to this fraction of their preferred height before a row moves to the next page.
#let min-chart-scale = 0.86
// A longer table may break across pages.
#let max-unbroken-rows = 20

#let draw-rule(stroke: 0.5pt + border) = block(line(length: 100%, stroke: stroke))

// Allow line breaks inside a word that could be wider than the page.
#let break-long-words(value) = value.replace(regex("\S{40,}"), match => match.text.clusters().join("\u{200b}"))

// Return `value`, truncated with an ellipsis if it is wider than `max-width` in the current text style.
#let truncate-text(value, max-width) = context {
  let width = measure(value).width
  if width <= max-width + 0.01pt { return value }
  let clusters = value.clusters()
  let truncate(count) = clusters.slice(0, count).join(default: "").trim(at: end) + "…"
  let count = int(clusters.len() * calc.max(max-width / width, 0))
  while count > 0 and measure(truncate(count)).width > max-width { count -= 1 }
  truncate(count)
}

#let draw-header() = context {
  let is-first-page = here().page() == 1
  let max-width = text-width - if report.has_logo { logo-width + 10pt } else { 0pt }
  let natural-width = measure(text(weight: "bold", size: 22pt, report.title)).width
  let scale = calc.min(1, max-width / (natural-width + 1pt))
  set text(weight: "bold", size: if is-first-page { calc.max(12pt, 22pt * scale) } else { 11pt })
  block(width: 100%, height: header-height, {
    place(bottom, dy: if is-first-page { -2pt } else { -4pt }, truncate-text(report.title, max-width))
    if report.has_logo {
      // Scale the logo by whichever of its width and height reaches its limit first.
      let logo = image.with("logo.png", alt: "Logo")
      let is-wide = measure(logo(height: header-height - 2pt)).width > logo-width
      place(top + right, if is-wide { logo(width: logo-width) } else { logo(height: header-height - 2pt) })
    }
    if not is-first-page { place(bottom, dy: 1pt, draw-rule(stroke: 1pt + foreground)) }
  })
}

#let draw-footer() = context {
  set text(size: small-size)
  set block(spacing: 2.5pt)
  // On the first page, the rule is above the notes.
  if here().page() > 1 or report.notes == "" {
    v(3pt)
    draw-rule()
  }
  grid(
    columns: (1fr, auto),
    column-gutter: 10pt,
    text(weight: "bold", fill: if report.is_simulated { warning } else { foreground }, report.credit),
    counter(page).display("1 of 1", both: true),
  )
  block(text(fill: warning, settings.font_warning))
}

#let draw-key-metrics(metrics) = block(above: 7pt, fill: light-grey, inset: (y: 6pt), grid(
  columns: (1fr,) * metrics.len(),
  align: center,
  ..metrics.map(metric => {
    let truncate(value) = truncate-text(value, text-width / metrics.len() - 2pt)
    set text(size: small-size, fill: muted)
    stack(
      spacing: 3.5pt,
      truncate(metric.label),
      text(size: 13pt, weight: "bold", fill: foreground, truncate(metric.value)),
      truncate(metric.detail),
    )
  }),
))

// Return column widths that sum to `total-width`. Spare width is shared, and the widest text columns shrink first.
#let compute-column-widths(data, total-width) = {
  let natural-widths = data.headings.enumerate().map(((index, heading)) => calc.max(
    ..(heading, ..data.rows.map(row => row.at(index))).map(value => measure(value).width),
  ))
  let limit-widths(limit) = natural-widths.enumerate().map(((index, width)) => {
    if index < data.text_column_count { calc.min(width, limit) } else { width }
  })
  let limit = total-width
  while limit > 10pt and limit-widths(limit).sum() > total-width { limit -= 1pt }
  let widths = limit-widths(limit)
  widths.map(width => width + (total-width - widths.sum()) / widths.len())
}

#let draw-table(data, total-width) = context {
  let draw-caption(title) = {
    block(text(size: title-size, weight: "bold", truncate-text(title, total-width)))
    if data.note != "" { block(above: 3.3pt, text(fill: muted, break-long-words(data.note))) }
  }
  if data.rows.len() == 0 { return draw-caption(data.title) }
  let column-count = data.headings.len()
  let widths = compute-column-widths(data, total-width - cell-gap * (column-count - 1))
  let draw-cells(row) = row.zip(widths).map(((value, width)) => truncate-text(value, width))
  // The header repeats on every page that the table spans.
  let header-count = counter("table-header")
  header-count.update(0)
  table(
    columns: widths.enumerate().map(((index, width)) => width + if index > 0 { cell-gap } else { 0pt }),
    align: (x, _) => if x < data.text_column_count { left } else { right },
    inset: (x, _) => (left: if x > 0 { cell-gap } else { 0pt }, right: 0pt, y: 2pt),
    stroke: (_, y) => if y > 0 { (bottom: 0.5pt + if y == 1 { muted } else { light-grey }) },
    table.header(
      table.cell(colspan: column-count, align: left, inset: (x: 0pt, top: 0.8pt, bottom: 4.5pt), {
        header-count.step()
        context draw-caption(data.title + if header-count.get().first() > 1 { ", continued" })
      }),
      ..draw-cells(data.headings).map(cell => text(fill: muted, cell)),
    ),
    ..data.rows.map(draw-cells).flatten(),
  )
}

#let draw-block(data, min-chart-height) = {
  if "table" in data {
    draw-table(data.table, data.width_in * 1in)
  } else if report.is_layout_pass {
    block(height: min-chart-height)
  } else {
    let padding = settings.padding_in * 1in
    let (width, height) = data.image.size_in.map(length => length * 1in)
    block(width: width, height: height, place(dx: -padding, dy: -padding, image(
      bytes(data.image.svg),
      format: "svg",
      alt: data.image.alt_text,
      width: width + 2 * padding,
      height: height + 2 * padding,
    )))
  }
}

#let draw-row(row, is-first) = {
  let preferred-height = row.chart_height_in * 1in
  let min-height = min-chart-scale * preferred-height
  let is-breakable = row.blocks.all(data => "table" in data and data.table.rows.len() > max-unbroken-rows)
  block(above: if is-first { 9pt } else { row-gap }, width: 100%, breakable: is-breakable, {
    context if not is-first and here().position().y > page.margin.top + 1pt { place(dy: -row-gap / 2, draw-rule()) }
    grid(
      columns: row.blocks.map(data => data.width_in * 1in),
      column-gutter: settings.gutter_in * 1in,
      ..row.blocks.map(data => draw-block(data, min-height)),
    )
  })
  // Fractional heights share the space that is left on the page, in proportion to the charts' preferred heights.
  if report.is_layout_pass {
    block(height: if preferred-height > 0pt { row.chart_height_in * 1fr } else { 0pt }, layout(spare => {
      let height = calc.min(min-height + calc.max(spare.height - 0.1pt, 0pt), preferred-height)
      [#metadata(height.inches()) <chart-height>]
    }))
  }
}

#set document(title: report.title)
#set text(font: settings.fonts, size: text-size, fill: foreground, ligatures: false)
#set text(top-edge: 0.8em, bottom-edge: -0.2em)
#set par(leading: 0.35em, spacing: 0pt)
#set block(spacing: 0pt)
#set page(
  paper: "a4",
  margin: (x: (210mm - text-width) / 2, top: 0.35in + header-height + 7pt, bottom: 0.55in),
  header: draw-header(),
  header-ascent: 7pt,
  footer: draw-footer(),
  footer-descent: 2.5pt,
)

#if report.notes != "" {
  place(bottom, float: true, clearance: 6pt, block(width: 100%, {
    draw-rule()
    block(above: 2.5pt, text(size: small-size, fill: muted, report.notes))
  }))
}
#v(-4pt)
#block(text(size: 8.5pt, fill: muted, break-long-words(report.subtitle)))
#if report.is_simulated { block(above: 3pt, text(size: 8.5pt, weight: "bold", fill: warning, report.credit)) }
#block(above: 4pt, draw-rule(stroke: 1pt + foreground))
#block(above: 8pt, text(size: 8.8pt, break-long-words(report.summary)))
#if report.key_metrics.len() > 0 { draw-key-metrics(report.key_metrics) }
#for (index, row) in report.rows.enumerate() { draw-row(row, index == 0) }
