import { WebSocketServer } from "ws";

const PRIVILEGED = (1 << 1) | (1 << 8) | (1 << 15);

/** Sessions, heartbeats and resuming. `world` gives the bot, its token and its guilds. */
export function startGateway(server, url: string, world) {
  const sessions = new Map();
  const sockets = new WebSocketServer({ server });
  const gateway = {
    /** The payload of each Identify. */
    identified: [],
    /** Set to close each new session with this code. */
    refuseWith: undefined as number | undefined,
    /** While true, a client that comes back is not let in. */
    down: false,
    /** What is dispatched until the client resumes is replayed then. */
    drop(code = 4000) {
      for (const socket of sockets.clients) socket.close(code);
    },
    dispatch(type: string, data, guild?: string) {
      for (const session of sessions.values()) if (hears(session, guild)) emit(session, type, data);
    },
    /** A pong follows all that was sent before its ping. */
    heard: () =>
      Promise.all(
        [...sockets.clients].map((socket) => {
          socket.ping(undefined, undefined, () => {});
          return new Promise((resolve) => socket.once("pong", resolve));
        }),
      ),
    close() {
      for (const socket of sockets.clients) socket.terminate();
      sockets.close();
    },
  };

  const hears = ({ shard: [index, count] }, guild?: string) =>
    (guild ? Number((BigInt(guild) >> 22n) % BigInt(count)) : 0) === index;

  function emit(session, t: string, d) {
    const frame = JSON.stringify({ op: 0, t, s: ++session.sequence, d });
    session.recent.push({ sequence: session.sequence, frame });
    if (session.recent.length > 200) session.recent.shift();
    session.socket.send(frame, () => {});
  }

  function identify(socket, d) {
    gateway.identified.push(d);
    const refusal = d.token !== world.token ? 4004 : d.intents & PRIVILEGED ? 4014 : gateway.refuseWith;
    if (refusal) return socket.close(refusal);
    const id = `session-${gateway.identified.length}`;
    const session = { socket, shard: d.shard ?? [0, 1], sequence: 0, recent: [] };
    sessions.set(id, session);
    socket.on("close", (code) => code === 1000 && sessions.delete(id));
    const guilds = world.guilds().filter((guild) => hears(session, guild.id));
    emit(session, "READY", {
      v: 10,
      user: world.bot,
      application: { id: world.bot.id, flags: 0 },
      session_id: id,
      resume_gateway_url: url,
      shard: session.shard,
      guilds: guilds.map(({ id }) => ({ id, unavailable: true })),
    });
    for (const guild of guilds) emit(session, "GUILD_CREATE", guild);
  }

  function resume(socket, d) {
    const session = sessions.get(d.session_id);
    if (!session) return socket.send(JSON.stringify({ op: 9, d: false }));
    session.socket = socket;
    for (const { sequence, frame } of session.recent) if (sequence > d.seq) socket.send(frame);
    emit(session, "RESUMED", {});
  }

  sockets.on("connection", (socket) => {
    socket.on("error", () => {});
    if (gateway.down) return socket.close(4000);
    socket.send(JSON.stringify({ op: 10, d: { heartbeat_interval: 41_250 } }));
    socket.on("message", (frame) => {
      const { op, d } = JSON.parse(frame);
      if (op === 1) socket.send(JSON.stringify({ op: 11 }));
      if (op === 2) identify(socket, d);
      if (op === 6) resume(socket, d);
    });
  });
  return gateway;
}
