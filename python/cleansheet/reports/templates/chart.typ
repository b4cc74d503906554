// One chart at full text width, on a page of its own size. See `render_chart_pdf` in ../pages.py.
#let settings = json(bytes(sys.inputs.settings))
#let width = (settings.text_width_in + 2 * settings.padding_in) * 1in

#set page(width: width, height: auto, margin: 0pt)
#image(bytes(json(bytes(sys.inputs.data)).svg), format: "svg", width: width)
