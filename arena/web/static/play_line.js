// Asks the server about one game. A move names its turn, so asking again is always safe.
class GameLine {
  #address;

  constructor(game) {
    this.#address = `/api/play/${game}?lang=${document.documentElement.lang}&`;
  }

  static pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

  // Tries until it is answered, or is no longer `wanted`. `delayed` is told "busy" or "offline".
  // A refusal is thrown, with the server's words.
  async ask(query, delayed, wanted = () => true) {
    for (let tries = 1; wanted(); tries += 1) {
      const { status, body, retryAfter } = await this.#send(query);
      if (status === 200) return body;
      if (status && status !== 429) throw new Error(body.detail);
      delayed(status ? "busy" : "offline");
      // Spread out, so that a room which was refused together does not come back together.
      await GameLine.pause(1000 * (retryAfter || 0) + Math.min(tries, 8) * (250 + 500 * Math.random()));
    }
    return null;
  }

  async #send(query) {
    try {
      const options = { method: "POST", signal: AbortSignal.timeout(20_000) };
      const response = await fetch(this.#address + new URLSearchParams(query), options);
      const retryAfter = Number(response.headers.get("Retry-After"));
      return { status: response.status, body: await response.json(), retryAfter };
    } catch {
      // Also a proxy's own error page, while the server restarts.
      return {};
    }
  }
}
