// The gRPC plumbing. You need not read or change it: your bot is in strategy.ts.
import { join } from "node:path";
import { promisify } from "node:util";

import * as grpc from "@grpc/grpc-js";
import { loadSync } from "@grpc/proto-loader";

import type { ProtoGrpcType } from "./generated/bot";
import type { BotServiceHandlers } from "./generated/king/v1/BotService";
import type { Card } from "./king/cards";
import * as strategy from "./strategy";
import { type Choice, type Ruleset, Turn } from "./turn";

interface Strategy {
  chooseContract(turn: Turn, legal: Choice[]): Choice | Promise<Choice>;
  playCard(turn: Turn, legal: Card[]): string | Promise<string>;
}

const WARM_UP_ROUNDS = 10;

const definition = loadSync(join(__dirname, "..", "proto", "bot.proto"), { defaults: true });
const { BotService } = (grpc.loadPackageDefinition(definition) as unknown as ProtoGrpcType).king.v1;

/** An exception costs one move and not the process. */
function guarded<In, Out>(answer: (request: In) => Promise<Out>): grpc.handleUnaryCall<In, Out> {
  return (call, reply) =>
    answer(call.request).then(
      (response) => reply(null, response),
      (error) => {
        const lines = String(error?.stack ?? error).split("\n");
        console.error(lines.filter((line) => !/@grpc|node:internal/.test(line)).join("\n"));
        reply({ code: grpc.status.INTERNAL, details: String(error) });
      },
    );
}

async function listen(address: string, bot: Strategy) {
  let rules: Ruleset = { name: "", settings: {}, contracts: [], hands: 0, deck: [] };
  const handlers: BotServiceHandlers = {
    Handshake: guarded(async ({ ruleset }) => {
      rules = ruleset ?? rules;
      const token = process.env.ARENA_TOKEN ?? "";
      return { protocolVersion: 1, name: "typescript-starter", token };
    }),
    ChooseContract: guarded(async ({ view, legal }) => ({
      choice: await bot.chooseContract(new Turn(view!, rules), legal),
    })),
    PlayCard: guarded(async ({ view, legal }) => ({
      card: await bot.playCard(new Turn(view!, rules), legal as Card[]),
    })),
  };
  const server = new grpc.Server();
  server.addService(BotService.service, handlers);
  const bind = promisify(server.bindAsync.bind(server));
  return { server, port: await bind(address, grpc.ServerCredentials.createInsecure()) };
}

/** Node compiles code on first use. A stand-in takes those slow calls, so yours sees no fakes. */
async function warmUp(): Promise<void> {
  const first = <T>(_: Turn, legal: T[]) => legal[0];
  const { server, port } = await listen("127.0.0.1:0", { chooseContract: first, playCard: first });
  const client = new BotService(`127.0.0.1:${port}`, grpc.credentials.createInsecure(), {
    "grpc.enable_http_proxy": 0,
  });
  const choice = { contract: "trump", trump: "S" };
  const view = {
    choice,
    tricks: [{ plays: [{ card: "2C" }] }],
    history: [{ choice }],
    choicesLeft: [{ kinds: { trump: 1 } }],
    clock: { moveMs: 1 },
  };
  for (let round = 0; round < WARM_UP_ROUNDS; round++) {
    await new Promise((done) => client.ChooseContract({ view, legal: [choice] }, done));
    await new Promise((done) => client.PlayCard({ view, legal: ["QS"] }, done));
  }
  client.close();
  server.forceShutdown();
}

async function main(): Promise<void> {
  const address = process.env.ARENA_ADDRESS ?? "127.0.0.1:50051";
  await warmUp();
  try {
    await listen(address, strategy);
  } catch (error) {
    console.error(`Cannot listen on ${address}: ${error}`);
    process.exit(1);
  }
  if (!process.env.ARENA_TOKEN) console.error(`Listening on ${address}`);
}

void main();
