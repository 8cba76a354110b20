// The only file that knows BokehJS's modules and views. The others use its models' properties.
const { Document: BokehDocument } = Bokeh.require("document");
const { add_document_standalone } = Bokeh.require("embed/standalone");
const { GlyphRendererView } = Bokeh.require("models/renderers/glyph_renderer");
const { ndarray } = Bokeh.require("core/util/ndarray");
const { InlineStyleSheet } = Bokeh.require("core/dom");
const { DOMComponentView } = Bokeh.require("core/dom_view");
const { VisualProperties } = Bokeh.require("core/visuals/visual");
Bokeh.set_log_level("warn");
// Bokeh gives a plot over a hundred <style> elements, most of them empty or alike, and rewrites some
// at each paint. Shared sheets, swapped only when their text changes, spare the browser that work.
const sharedSheets = new Map();
function sharedSheet(css) {
  if (!sharedSheets.has(css)) {
    if (sharedSheets.size > 1000) sharedSheets.clear(); // each size of a plot adds a few
    sharedSheets.set(css, new CSSStyleSheet());
    sharedSheets.get(css).replaceSync(css);
  }
  return sharedSheets.get(css);
}
const writeStyle = InlineStyleSheet.prototype._update;
InlineStyleSheet.prototype._update = function (css) {
  if (css === (this.text ?? "")) return;
  writeStyle.call(this, (this.text = css));
  this.changed?.();
};
const installStyles = DOMComponentView.prototype._apply_stylesheets;
DOMComponentView.prototype._apply_stylesheets = function (styles) {
  const isShared = (style) => typeof style === "string" || style.constructor === InlineStyleSheet;
  const shared = styles.filter(isShared);
  const adopt = () => {
    const texts = shared.map((style) => (typeof style === "string" ? style : style.text));
    this.shadow_el.adoptedStyleSheets = texts.filter(Boolean).map(sharedSheet);
  };
  for (const style of shared) if (typeof style !== "string") style.changed = adopt;
  adopt();
  installStyles.call(this, styles.filter((style) => !isShared(style)));
};
// Before each stroke, Bokeh would ask the browser whether the page's CSS overrides its colour.
VisualProperties.prototype._get_css_value = () => "";
// The data go on Bokeh's upper canvas, so that a new frame does not repaint the axes, which take
// most of the time. That canvas clips to the axes only what asks for it.
Object.defineProperty(GlyphRendererView.prototype, "needs_clip", { value: true });
// Bokeh reads new columns over several microtasks, and fails if they change again meanwhile.
// So it starts only once the changes are all made, which also spares it a second reading.
const readColumns = GlyphRendererView.prototype.update_data;
GlyphRendererView.prototype.update_data = function () {
  return (this.reading ??= Promise.resolve().then(() => {
    this.reading = null;
    return readColumns.call(this);
  }));
};
// 350000 and 0.0008, not 3.500e+5 and 8.000e-4, also on a colour bar or a zoomed logarithmic axis.
Bokeh.Models.BasicTickFormatter.override({ power_limit_low: -6, power_limit_high: 7 });

function makeArray(buffer, bytesEach, shape) {
  return ndarray(buffer, { dtype: `float${8 * bytesEach}`, shape });
}

function makeModel(type, properties) {
  return new Bokeh.Models[type](properties);
}

function copyModel(model) {
  const given = [...model].filter((property) => property.dirty);
  return makeModel(model.type, Object.fromEntries(given.map((p) => [p.attr, p.get_value()])));
}

function setColumns(source, data) {
  source.setv({ data }, { check_eq: false });
}

// Leaves out a label of a number or a date that would run into its neighbour. Bokeh moves a label
// that sticks out of the plot only after this choice, so that move is counted here.
function keepLabelsApart(plot) {
  for (const axis of [...plot.below, ...plot.above, ...plot.left, ...plot.right]) {
    if (!(axis instanceof Bokeh.Models.ContinuousAxis)) continue;
    if (axis.major_label_policy.type !== "AllLabels") continue;
    const policy = (axis.major_label_policy = makeModel("NoOverlap", { min_distance: 4 }));
    const choose = policy.filter.bind(policy);
    policy.filter = (indices, boxes, gap) => {
      const move = (i) => Math.max(0, boxes[i].right - plot.outer_width, -boxes[i].left);
      return choose(indices, boxes, (i, j) => gap(i, j) - move(i) - move(j));
    };
  }
}

// A Bokeh document: one plot, or a grid of them.
class Drawing {
  /** @type {Axes[]} */
  axes = [];

  constructor(json) {
    this.document = BokehDocument.from_json(json);
    this.root = this.document.roots()[0];
  }

  model(id) {
    return this.document.get_model_by_id(id);
  }

  modelsOf(type) {
    return [...this.document.all_models].filter((model) => model instanceof Bokeh.Models[type]);
  }

  async mount(element, painted) {
    this.views = await add_document_standalone(this.document, element);
    if (this.isRemoved) return this.remove();
    this.view = this.views.find_one(this.root);
    const views = this.modelsOf("Plot").map((plot) => this.views.find_one(plot));
    this.axes = views.filter(Boolean).map((view) => new Axes(view, painted));
  }

  // The drawing at its element's present size, and where it stands in the window.
  toSvg() {
    this.layOut();
    const svg = this.view.export("svg", false).canvas;
    // Bokeh writes each text a second time, for an outline that has no colour.
    for (const text of svg.querySelectorAll('text[fill="none"][stroke-opacity="0"]')) text.remove();
    return { svg, box: this.view.el.getBoundingClientRect() };
  }

  layOut() {
    this.view?.compute_layout();
  }

  remove() {
    this.isRemoved = true;
    for (const view of [...(this.views ?? [])]) view.remove();
    this.document.clear();
    const index = Bokeh.documents.indexOf(this.document);
    if (index >= 0) Bokeh.documents.splice(index, 1);
  }
}

// One drawn plot. Its pixels are the window's, as in a pointer event.
class Axes {
  constructor(view, painted) {
    this.view = view;
    this.plot = view.model;
    view.repainted.connect(painted);
    // Measuring the axes is half the work of a paint, and new data alone cannot change them.
    const measure = view._invalidate_layout_if_needed.bind(view);
    view._invalidate_layout_if_needed = () => {
      const isData = (painter) => painter.model.level === "overlay";
      const isOnlyData = !view._invalidate_all && [...view._invalidated_painters].every(isData);
      if (view._needs_layout || !isOnlyData) measure();
    };
    // Bokeh's own timer skips a screen refresh when one paint follows close on another.
    view.throttled_paint = () =>
      (this.painting ??= new Promise(requestAnimationFrame).then(() => {
        this.painting = null;
        if (!view.is_destroyed) view.repaint();
      }));
  }

  get origin() {
    return this.view.el.getBoundingClientRect();
  }

  // The rectangle inside the axes.
  get box() {
    const { origin } = this;
    const { left, top, width, height } = this.view.frame.bbox;
    return new DOMRect(origin.x + left, origin.y + top, width, height);
  }

  pixelsOf(axis, values, renderer = null) {
    const scales = renderer ? this.view.views.get_one(renderer).coordinates : this.view.frame;
    const offset = this.origin[axis];
    return scales[`${axis}_scale`].v_compute(values).map((pixel) => pixel + offset);
  }

  valueAt(axis, pixel) {
    return this.view.frame[`${axis}_scale`].invert(pixel - this.origin[axis]);
  }

  // The row of the renderer's data at this place and, in an image, the cell.
  hit(renderer, { x, y }) {
    const { origin } = this;
    const place = { type: "point", sx: x - origin.x, sy: y - origin.y };
    const found = this.view.views.get_one(renderer).hit_test(place);
    const [image] = found?.image_indices ?? [];
    return image ? { row: image.index, cell: image.flat_index } : { row: found?.indices.at(-1) };
  }
}
