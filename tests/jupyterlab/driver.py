"""Works a notebook in a real JupyterLab, through the commands behind its menus."""

from tests.support.figures import wait_until_drawn

PATIENCE = 180_000
PANEL = "jupyterapp.shell.currentWidget"
# JupyterLab's own Markdown and MathJax, but not the layout, which takes five times as long.
_FORMULAS = """async source => {
    const {rendermime} = PANEL.content, type = "text/markdown";
    const latexTypesetter = {typeset() {}};
    const renderer = rendermime.clone({latexTypesetter}).createRenderer(type);
    await renderer.renderModel(rendermime.createModel({data: {[type]: source}, trusted: true}));
    const mathjax = await rendermime.latexTypesetter.mathDocument();
    mathjax.options.elements = [renderer.node];
    const found = [...mathjax.clear().findMath().compile().math];
    delete mathjax.options.elements;
    mathjax.clear();
    const isBad = ({root}) => root.findNodes("merror").length
        || root.findNodes("mtext").some(text => text.attributes.get("mathcolor") === "red");
    return {count: found.length, bad: found.filter(isBad).map(formula => formula.math)};
}""".replace("PANEL", PANEL)


class LabWindow:
    """Works on the notebook that was opened last. The lab needs --expose-app-in-browser."""

    def __init__(self, lab, page):
        self.lab, self.page = lab, page
        page.set_default_timeout(PATIENCE)

    def open(self, name, *, kernel=True):
        """Beside whatever scripts earlier notebooks have left in the page."""
        if self.page.evaluate("window.jupyterapp !== undefined"):
            self.command("docmanager:open", path=name, kernelPreference={"shouldStart": kernel})
            self._wait_until_open(name)
        else:
            self.open_in_new_page(name)

    def open_in_new_page(self, name):
        # `reset` forgets the tabs that an earlier test left open.
        self.page.goto(self.lab.notebook_url(name) + "&reset")
        self._wait_until_open(name)

    def _wait_until_open(self, name):
        self.page.wait_for_function(
            f"name => window.{PANEL.replace('.', '?.')}?.context?.path === name", arg=name
        )
        self.page.evaluate(f"Promise.all([jupyterapp.restored, {PANEL}.context.ready]).then()")

    def close_all(self):
        self.page.evaluate(
            """async () => {
                for (const tab of [...window.jupyterapp?.shell.widgets("main") ?? []]) {
                    await tab.sessionContext?.shutdown();
                    tab.dispose();
                }
            }"""
        )

    def wait_for_kernel(self):
        kernel = f"{PANEL}.sessionContext.session?.kernel"
        self.page.wait_for_function(f"{kernel}?.status === 'idle'")

    def command(self, name, **arguments):
        run = "async ([name, args]) => { await jupyterapp.commands.execute(name, args); }"
        self.page.evaluate(run, [name, arguments])

    def run_all(self):
        self.wait_for_kernel()
        self.command("notebook:run-all-cells")

    def on_cell(self, index, command):
        self.page.evaluate(f"{PANEL}.content.activeCellIndex = {index}")
        self.command(f"notebook:{command}")

    def run_cell(self, index):
        self.wait_for_kernel()
        self.on_cell(index, "run-cell")

    def cells(self):
        return self.page.evaluate(f"{PANEL}.model.toJSON().cells")

    def save(self):
        self.page.evaluate(f"{PANEL}.context.save()")

    def save_shut_down_and_reload(self):
        self.save()
        self.page.evaluate(f"{PANEL}.sessionContext.shutdown()")
        self.open_in_new_page(self.page.evaluate(f"{PANEL}.context.path"))

    def formulas(self, markdown):
        """How many JupyterLab finds in the text, and those that its MathJax cannot read."""
        return self.page.evaluate(_FORMULAS, markdown)

    def figures(self):
        """Scrolls to each figure in turn, as a reader would, and yields it once it is drawn."""
        indices = self.page.evaluate(
            f"""{PANEL}.model.toJSON().cells.flatMap((cell, index) =>
                JSON.stringify(cell.outputs ?? []).includes("data-packed=") ? [index] : [])"""
        )
        for index in indices:
            self.page.evaluate(f"{PANEL}.content.scrollToItem({index}, 'center')")
            cell = self.page.locator(f'.jp-Cell[data-windowed-list-index="{index}"]:visible')
            figure = cell.locator("[data-packed]")
            wait_until_drawn(figure)
            yield figure
