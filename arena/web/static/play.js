// A game against house bots. The server knows the rules; this shows its answers card by card.
(() => {
  const { root, rules, names, choices, part, say, sayWith, spoken, chip, signed, announce } = Play;
  const line = new GameLine(root.dataset.game);
  const table = new OwnTable(pick);
  const CONTROLS = ["chooser", "result", "hint", "back", "next", "again", "reload"];
  // What appears under a finger in the middle of a double click must not take the second half.
  const SETTLING_MS = 350;

  let state = null;
  // Whether the table waits for the player, and since when.
  let open = false;
  let openedAt = 0;
  let lookingBack = null;
  let askedAdviceAt = null;
  let byKeys = false;
  let toastTimer = 0;

  const beat = (times = 1) => GameLine.pause(times * part("pace").value);
  const resting = () => state.phase === "resting" || state.phase === "over";
  const settled = () => open && (byKeys || performance.now() - openedAt > SETTLING_MS);
  const status = (...pieces) => part("status").replaceChildren(...pieces);

  function tell(text, heard = text) {
    status(text);
    announce(heard);
  }

  function offer(...shown) {
    for (const name of CONTROLS) part(name).hidden = !shown.includes(name);
  }

  function toast(text, lasting = false) {
    clearTimeout(toastTimer);
    if (!lasting || part("toast").textContent !== text) part("toast").textContent = text;
    if (text && !lasting) toastTimer = setTimeout(toast, 3000 + 50 * text.length, "");
  }

  function draw(count, options) {
    table.show(state, count, options);
    Panels.notes(state, count);
  }

  // Moves

  function pick(move) {
    if (!settled() || resting()) return;
    if (state.legal.includes(move)) return send(move);
    if (state.phase === "playing") table.refuse(move);
    toast(state.refusals[move] ?? (choices.has(move) ? rules.declaring : say("choose")));
  }

  async function send(move) {
    open = false;
    toast("");
    if (state.phase === "playing") table.show(state, state.hand.plays.length, { adding: move });
    else offer();
    status();
    await fetchState({ do: "move", turn: state.turn, move }, move);
  }

  async function fetchState(query, move = null) {
    try {
      const news = await line.ask(query, (why) => toast(say(why), true));
      toast("");
      await present(news, move);
    } catch (error) {
      toast(error.message, true);
      offer("reload");
    }
  }

  // Another tab may have played meanwhile.
  async function catchUp() {
    if (!open || document.hidden) return;
    const { turn } = state;
    const unchanged = () => open && state.turn === turn;
    const news = await line.ask({ do: "look" }, () => {}, unchanged).catch(() => null);
    if (news && unchanged() && news.turn !== turn) await present(news, null);
  }

  // Showing what happened

  // Where to go on from, if `news` follows from the player's `move` and from nothing else.
  function startOf(news, move) {
    if (!state) return news.turn === news.hand.plays.length + 1 && !ownCards(news.hand) ? 0 : null;
    if (resting()) return news.hand.index === state.hand.index + 1 && !ownCards(news.hand) ? 0 : null;
    const at = state.hand.plays.length;
    const made = state.phase === "choosing" ? news.hand.choice : news.hand.plays[at];
    const own = ownCards(state.hand) + (state.phase === "playing");
    return news.hand.index === state.hand.index && made === move && ownCards(news.hand) === own ? at : null;
  }

  const ownCards = (hand) => hand.plays.filter((card) => hand.dealt.includes(card)).length;

  async function present(news, move) {
    const from = startOf(news, move);
    const declared = state?.phase !== "playing";
    if (state && from === null) toast(say("movedOn"));
    if (news.standIn && !root.dataset.toldOfStandIn) {
      root.dataset.toldOfStandIn = "yes";
      toast(say("standIn", { bot: news.standIn }));
    }
    [state, open, lookingBack] = [news, false, null];
    if (from !== null && state.hand.choice) {
      offer("hint");
      if (declared) await showContract();
      for (let count = from + 1; count <= state.hand.plays.length; count += 1) await showCard(count);
    }
    openTable(from === null);
  }

  async function showContract() {
    const { choice, declarer, leaders } = state.hand;
    const key = !rules.isChosen ? "comes" : declarer ? "declares" : "youDeclare";
    const told = (contract) => say(key, { bot: names[declarer], contract });
    const { title, lines } = choices.get(choice);
    draw(0);
    tell(told(title), `${told(spoken(choice))} ${lines[0] ?? ""}`);
    if (leaders[0]) await beat(2);
  }

  async function showCard(count) {
    const { hand } = state;
    const seat = CardTable.seatOf(hand, count - 1);
    if (seat) await beat();
    draw(count);
    if (seat) announce(`${names[seat]}: ${spoken(hand.plays[count - 1])}.`);
    if (count % 4) return;
    const trick = count >> 2;
    const [winner, points] = [hand.leaders[trick], hand.points[trick - 1]];
    const key = winner ? (points ? "scores" : "takes") : points ? "youScore" : "youTake";
    tell(say(key, { bot: names[winner], trick, points: signed(points) }));
    await beat(2);
    await table.gather(winner);
    draw(count, { cleared: true });
  }

  function openTable(arriving) {
    [open, openedAt] = [true, performance.now()];
    draw(state.hand.plays.length, { cleared: true });
    if (resting()) return openResult();
    const leading = state.hand.plays.length % 4 === 0;
    const prompt = say(state.phase === "choosing" ? "choose" : leading ? "yourLead" : "yourTurn");
    if (state.phase === "choosing") offer("hint", "chooser");
    else offer("hint");
    // Cards do not appear under the finger, so they are ready at once.
    if (state.phase === "playing" && state.hand.plays.length > 3) openedAt = 0;
    if (arriving || state.phase === "choosing") announce(description());
    tell(prompt);
    showMoves();
    if (state.phase === "playing" && state.legal.length === 1 && part("forced").checked) playForced();
  }

  async function playForced() {
    const { turn } = state;
    await beat();
    if (open && state.turn === turn) send(state.legal[0]);
  }

  function showMoves() {
    const advice = state.advice?.hint;
    const focus = byKeys && !document.activeElement.closest(".notes");
    if (state.phase === "choosing") {
      table.point(state.hand.dealt, false);
      Panels.chooser(state.legal, advice, pick);
      const first = [...part("choices").children].find(({ value }) => value === (advice?.best ?? state.legal[0]));
      if (focus) first.focus();
    } else {
      table.mark({ legal: state.legal, refusals: state.refusals, advice });
      table.point(advice ? [advice.best] : state.legal, focus);
    }
    if (!advice) return;
    const key = state.phase === "choosing" ? "hintChoice" : "hint";
    status(...sayWith(key, { move: chip(advice.best) }));
    announce(say(key, { move: spoken(advice.best) }));
  }

  function description(count = state.hand.plays.length) {
    const { hand } = state;
    const { trick, seats } = OwnTable.position(state, count);
    const held = `${say("yourCards")}: ${seats[0].cards.map(spoken).join(", ")}.`;
    if (!hand.choice) return held;
    const lying = count % 4 ? trick.map(({ seat, card }) => `${names[seat]} ${spoken(card)}`) : [say("nothing")];
    const values = { contract: spoken(hand.choice), trick: (count >> 2) + 1, points: signed(seats[0].points) };
    return `${say("table", { ...values, cards: lying.join(", ") })} ${held}`;
  }

  // Advice

  // Returns the advice for this turn, or null if the player has gone on or the server refuses.
  async function askAdvice(waiting) {
    const { turn } = state;
    const wanted = () => open && state.turn === turn;
    if (askedAdviceAt === turn) return null;
    askedAdviceAt = turn;
    waiting(say("thinking"));
    try {
      const delayed = (why) => wanted() && waiting(say(why === "busy" ? "adviserBusy" : why));
      const advice = await line.ask({ do: "advise", turn }, delayed, wanted);
      return wanted() ? (state.advice = advice) : null;
    } catch (error) {
      if (wanted()) waiting(error.message);
      catchUp();
      return null;
    } finally {
      if (askedAdviceAt === turn) askedAdviceAt = null;
    }
  }

  async function hint() {
    if (open && !resting() && (state.advice || (await askAdvice(tell)))) showMoves();
  }

  async function openResult() {
    Panels.result(state);
    showResult();
    part("result").scrollTop = 0;
    part("outcome").focus({ preventScroll: true });
    const advice = state.advice ?? (await askAdvice((why) => Panels.review(null, why)));
    if (advice) Panels.review(advice.review, "", lookBack);
  }

  function showResult() {
    offer("result", state.phase === "over" ? "again" : "next");
    status(say("handOver"));
    draw(state.hand.plays.length, { cleared: true });
    lookingBack?.focus();
    lookingBack = null;
  }

  // The table as it stood at one of the player's decisions, with what each move was worth.
  function lookBack(decision, button) {
    const legal = Object.keys(decision.values);
    lookingBack = button;
    table.show(state, decision.play ?? 0, { cleared: true });
    if (decision.play === null) Panels.chooser(legal, decision, () => {});
    else table.mark({ legal, advice: decision });
    offer("back", decision.play === null && "chooser");
    status(...Panels.verdictOn(decision));
    announce(description(decision.play ?? 0));
    part("back").focus();
  }

  function goOn() {
    if (!settled() || !resting()) return;
    if (state.phase === "over") part("again").requestSubmit();
    else send("next");
  }

  // Input

  function step(by) {
    const buttons = [...part("choices").children];
    const at = buttons.indexOf(document.activeElement);
    if (at < 0) table.step(by);
    else buttons.at((at + by) % buttons.length).focus();
  }

  const KEYS = {
    arrowleft: () => step(-1),
    arrowright: () => step(1),
    h: hint,
    n: goOn,
    t: () => open && !resting() && toast(description()),
    escape: () => lookingBack && showResult(),
  };

  document.addEventListener("keydown", (event) => {
    byKeys = true;
    // A key that is held down must not play the next card too.
    if (event.repeat && ["Enter", " ", "n"].includes(event.key)) return event.preventDefault();
    const action = KEYS[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey || event.target.closest("select")) return;
    if (event.key !== "Escape") event.preventDefault();
    action();
  });
  document.addEventListener("pointerdown", () => (byKeys = false));
  // A screen reader presses a button with neither a key nor a pointer.
  document.addEventListener("click", ({ detail }) => (byKeys ||= !detail), true);
  document.addEventListener("visibilitychange", catchUp);
  window.addEventListener("focus", catchUp);
  part("hint").addEventListener("click", hint);
  part("next").addEventListener("click", goOn);
  part("back").addEventListener("click", showResult);
  part("toast").addEventListener("click", () => toast(""));

  // A browser may refuse storage, and a setting then lasts as long as the page.
  for (const [name, property] of [["pace", "value"], ["forced", "checked"]]) {
    try {
      const [control, key] = [part(name), `arena-play-${name}`];
      control[property] = JSON.parse(localStorage.getItem(key)) ?? control[property];
      control.addEventListener("change", () => localStorage.setItem(key, JSON.stringify(control[property])));
    } catch {}
  }

  fetchState({ do: "look" });
})();
