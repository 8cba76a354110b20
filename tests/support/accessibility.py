"""What axe finds serious or critical on a page."""

from axe_playwright_python.sync_playwright import Axe

_VIOLATIONS = r"""async () => {
    // A formula is one labelled picture, and axe would spend seconds on the outlines inside it.
    for (const svg of document.querySelectorAll(".math > svg")) svg.replaceChildren();
    const mild = axe._audit.rules.filter(rule => ["minor", "moderate"].includes(rule.impact))
        .map(rule => [rule.id, {enabled: false}]);

    // Contrast takes axe 2 ms a word of code, so it gets one text of each look on each ground.
    const grounds = new Map([[null, ""]]);
    const groundOf = part => {
        if (!grounds.has(part)) {
            const {backgroundColor, backgroundImage, opacity, position} = getComputedStyle(part);
            const own = [part.localName, backgroundColor, backgroundImage, opacity, position];
            grounds.set(part, groundOf(part.parentElement) + own);
        }
        return grounds.get(part);
    };
    const texts = new Map();
    for (const part of document.body.querySelectorAll("*")) {
        const words = [...part.childNodes].map(node => node.data ?? "").join("").trim();
        if (!words && !part.matches("input, select, textarea") || !part.checkVisibility()) continue;
        const {color, font, textShadow, visibility} = getComputedStyle(part);
        // axe passes over a single letter, bare punctuation, and what is scrolled out of sight.
        const isSure = /[\p{L}\d].|.[\p{L}\d]/u.test(words);
        const look = [groundOf(part), color, font, textShadow, visibility, isSure, part.disabled];
        const {right} = part.getBoundingClientRect();
        if (!(texts.get(`${look}`)?.right <= right)) texts.set(`${look}`, {part, right});
    }
    const chosen = new Set([...texts.values()].map(({part}) => part));
    const contrast = axe._audit.rules.find(rule => rule.id === "color-contrast");
    const {matches} = contrast;
    contrast.matches = (part, ...rest) =>
        (chosen.has(part) || part.getRootNode() !== document) && matches(part, ...rest);

    // Preloading fetches the style sheets, which file:// forbids.
    const options = {rules: Object.fromEntries(mild), resultTypes: ["violations"], preload: false};
    return (await axe.run(options)).violations
        .filter(found => ["serious", "critical"].includes(found.impact))
        .map(found => [found.id, found.nodes[0].html]);
}"""


def serious_violations(page):
    page.evaluate(Axe().axe_script)
    return page.evaluate(_VIOLATIONS)
