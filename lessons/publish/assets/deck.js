// Shows one slide at a time. The address ends in the slide's number, so a reload keeps the place.
function runDeck() {
  const stage = new Stage(byId("stage"));
  const notes = byId("notes");
  const overview = new Overview(show);
  const send = (message) => speaker?.postMessage(message, "*"); // a file has no origin to name
  const mirror = new Mirror(stage, send);
  let [index, part, speaker, addressing] = [0, 0, null, 0];

  function show(wantedIndex, wantedPart = 0) {
    overview.current = index = Math.max(0, Math.min(wantedIndex, SLIDES.length - 1));
    const parts = stage.open(index);
    stage.showFigure(index);
    notes.innerHTML = slideAt(index).notes;
    // Once for a burst of keys: a new address is slow, and Safari allows only so many.
    clearTimeout(addressing);
    addressing = setTimeout(() => history.replaceState(null, "", `#${index + 1}`));
    showPart(Math.min(wantedPart, parts.length - 1));
  }

  function showPart(wantedPart) {
    stage.showPart((part = wantedPart));
    const size = { width: stage.box.clientWidth, height: stage.box.clientHeight };
    const view = { index, part, parts: stage.parts.length, size, isBlank: document.body.matches(".blank") };
    byId("place").textContent = placeText(view);
    send({ view });
    const { figure } = stage;
    if (figure && speaker) whenDrawn(figure).then(() => send({ figure: figure.dataset.figure, setting: figure.setting }));
  }

  const hasSpeaker = () => speaker?.closed === false;
  const actions = {
    forward() {
      if (part + 1 < stage.parts.length) showPart(part + 1);
      else if (index + 1 < SLIDES.length) show(index + 1);
    },
    back() {
      if (part > 0) showPart(part - 1);
      else if (index > 0) show(index - 1, Infinity);
    },
    first: () => show(0),
    last: () => show(Infinity, Infinity),
    blank() {
      document.body.classList.toggle("blank");
      showPart(part);
    },
  };
  // The speaker window cannot ask for these.
  const here = {
    overview: () => overview.open(),
    print: printDeck,
    notes: () => (notes.hidden = !notes.hidden || hasSpeaker()), // with two screens, the room sees this one
    fullScreen: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
    speaker() {
      if (hasSpeaker()) speaker.focus();
      else speaker = open("?speaker", "", "popup,width=1200,height=750");
      notes.hidden = true;
    },
  };

  addEventListener("message", (event) => {
    const [source, { data }] = [/** @type {Window} */ (event.source), event];
    if (source?.opener !== window) return;
    const isNew = data.isNew || source !== speaker;
    speaker = source;
    if (isNew) showPart(part);
    if (Object.hasOwn(actions, data.action)) actions[data.action]();
    if (Number.isInteger(data.goTo)) show(data.goTo);
    mirror.follow(data);
  });
  listenToPresenter(stage, overview, (action) => (actions[action] ?? here[action])());

  const showAddressed = () => show((parseInt(location.hash.slice(1)) || 1) - 1);
  const refit = () => stage.box.clientHeight && show(index, part);
  addEventListener("hashchange", showAddressed);
  addEventListener("resize", refit);
  // A picture's size is known only once it has loaded.
  const pictures = SLIDES.flatMap((slide) => [...slide.content.querySelectorAll("img")]);
  const loaded = pictures.map((picture) => document.importNode(picture));
  Promise.allSettled(loaded.map((picture) => picture.decode())).then(() => loaded.length && refit());
  showAddressed();
}

enliven(document);
if (location.search === "?speaker") runSpeakerWindow();
else runDeck();
