// A player on one WebSocket: it hears the table and sends its commands there.
//
//     node examples/socket.js http://127.0.0.1:2121 1 20    # the server, the table, the rounds
//
// It needs no package. Before Node 22, run it with --experimental-websocket. `play` also works in a
// page of any site that the server names with --allow-origin.

/**
 * The parts of a table's view that are used here.
 * @typedef {object} View
 * @property {number} seq
 * @property {string} phase
 * @property {{min_bet: string}} rules
 * @property {{seat: number, player_id: number, ready: boolean, hands: {total: number}[]}[]} seats
 * @property {{seat: number, turn: number, hand: number, legal: string[]}[]} prompts
 */

/**
 * Plays as a new guest, and gives the balance at the end. To make it your own, change `choose`.
 * @param {string} server
 * @param {string} table
 * @param {number} rounds
 * @returns {Promise<string>}
 */
export async function play(server, table, rounds) {
  const api = new URL("/api/v1", server).href;
  const guest = await call(`${api}/players`, { method: "POST", body: '{"name":"Socket"}' });
  /** @type {View} */
  const { seats, rules } = await call(`${api}/tables/${table}`);
  const seat = [1, 2, 3, 4, 5, 6, 7].find((free) => !seats.some(({ seat }) => seat === free));
  if (!seat) throw new Error("the table is full");

  const live = connect(`${api.replace("http", "ws")}/tables/${table}/live?view=true`, guest.token);
  /** @param {View} view */
  const own = (view) => view.seats.find(({ player_id }) => player_id === guest.id);
  /** @param {View} view */
  const asked = (view) => view.prompts.find((prompt) => prompt.seat === seat);
  /** @param {View} view */
  const isOver = ({ phase }) => phase === "waiting_for_bets" || phase === "round_complete";
  try {
    await live.send({ type: "sit", seat, buy_in: guest.balance });
    for (let round = 0; round < rounds; round++) {
      await live.until(isOver);
      await live.send({ type: "bet", seat, amount: rules.min_bet });
      await live.send({ type: "deal" });
      for (;;) {
        const view = await live.until((view) => asked(view) || (isOver(view) && !own(view)?.ready));
        const prompt = asked(view);
        if (!prompt) break;
        const type = choose(prompt.legal, own(view)?.hands[prompt.hand].total ?? 0);
        await live.send({ type, seat, turn: prompt.turn });
      }
    }
    await live.send({ type: "leave", seat });
  } finally {
    live.close();
  }
  const headers = { authorization: `Bearer ${guest.token}` };
  return (await call(`${api}/me`, { headers })).balance;
}

/**
 * Draws as a dealer does, and declines every offer.
 * @param {string[]} legal
 * @param {number} total
 */
function choose(legal, total) {
  if (legal.includes("decline")) return "decline";
  return total < 17 && legal.includes("hit") ? "hit" : "stand";
}

/**
 * @param {string} url
 * @param {RequestInit} [options]
 * @returns {Promise<any>}
 */
async function call(url, options) {
  const response = await fetch(url, options);
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.message);
  return answer;
}

/**
 * A table's socket, on which updates have a `view` and receipts have a command's `id`.
 * @param {string} url
 * @param {string} token
 */
function connect(url, token) {
  const socket = new WebSocket(url);
  /** @type {View | undefined} */
  let view;
  /** @type {{id?: string, seq: number, refused?: {message: string}}} */
  let receipt = { seq: 0 };
  let [sent, isClosed, wake] = [0, false, () => {}];
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if ("id" in message) receipt = message;
    view = message.view ?? view;
    wake();
  };
  socket.onclose = socket.onerror = () => {
    isClosed = true;
    wake();
  };

  /** @param {(view: View) => unknown} holds */
  async function until(holds) {
    while (!view || !holds(view)) {
      if (isClosed) throw new Error("the socket has closed");
      await new Promise((resolve) => (wake = () => resolve(null)));
    }
    return view;
  }

  /**
   * Sends a command, and waits until the view shows it.
   * @param {object} command
   */
  async function send(command) {
    const id = String(++sent);
    await until(() => true);
    socket.send(JSON.stringify({ id, token, ...command }));
    await until(({ seq }) => receipt.id === id && (receipt.refused || seq >= receipt.seq));
    if (receipt.refused) throw new Error(receipt.refused.message);
  }

  return { until, send, close: () => socket.close() };
}

if (globalThis.process?.argv[1]?.endsWith("socket.js")) {
  const [server = "http://127.0.0.1:2121", table = "1", rounds = "20"] = process.argv.slice(2);
  console.log(`After ${rounds} rounds: ${await play(server, table, Number(rounds))}`);
}
