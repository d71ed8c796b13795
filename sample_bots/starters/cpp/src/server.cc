// The gRPC plumbing. You need not read or change it: your bot is in strategy.cc.
#include <grpcpp/grpcpp.h>

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <mutex>

#include "bot.grpc.pb.h"
#include "strategy.h"
#include "trace.h"

using namespace king::v1;

static std::string Environment(const char* name, const char* otherwise) {
  const char* value = std::getenv(name);
  return value ? value : otherwise;
}

class Service final : public BotService::Service {
  grpc::Status Handshake(grpc::ServerContext*, const HandshakeRequest* request,
                         HandshakeResponse* response) override {
    std::lock_guard lock(one_at_a_time_);
    rules_ = request->ruleset();
    response->set_protocol_version(1);
    response->set_name("cpp-starter");
    response->set_token(Environment("ARENA_TOKEN", ""));
    return grpc::Status::OK;
  }

  grpc::Status ChooseContract(grpc::ServerContext*, const ChooseContractRequest* request,
                              ChooseContractResponse* response) override {
    std::vector<Choice> legal(request->legal().begin(), request->legal().end());
    return Decide(request->view(),
                  [&](Turn& turn) { *response->mutable_choice() = ::ChooseContract(turn, legal); });
  }

  grpc::Status PlayCard(grpc::ServerContext*, const PlayCardRequest* request,
                        PlayCardResponse* response) override {
    std::vector<std::string> legal(request->legal().begin(), request->legal().end());
    return Decide(request->view(),
                  [&](Turn& turn) { response->set_card(::PlayCard(turn, legal)); });
  }

  // An exception costs one move and not the process.
  template <typename Ask>
  grpc::Status Decide(const View& view, Ask ask) {
    std::lock_guard lock(one_at_a_time_);
    std::string problem = "exception: ";
    try {
      Turn turn(view, rules_);
      ask(turn);
      return grpc::Status::OK;
    } catch (const std::exception& error) {
      problem += error.what();
    } catch (...) {
      problem += "something that is not a std::exception was thrown";
    }
    std::cerr << problem << '\n';
    PrintThrowTrace();
    return {grpc::StatusCode::INTERNAL, problem};
  }

  std::mutex one_at_a_time_;
  Ruleset rules_;
};

int main(int, char** argv) {
  TraceCrashes(argv[0]);
  // What was printed just before a crash must reach the log.
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);

  const std::string address = Environment("ARENA_ADDRESS", "127.0.0.1:50051");
  Service service;
  grpc::ServerBuilder builder;
  // Otherwise a second copy could share this port and take some of the calls.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  builder.AddListeningPort(address, grpc::InsecureServerCredentials());
  builder.RegisterService(&service);
  const auto server = builder.BuildAndStart();
  if (!server) {
    std::cerr << "Cannot listen on " << address << '\n';
    return EXIT_FAILURE;
  }
  if (!std::getenv("ARENA_TOKEN")) std::cerr << "Listening on " << address << '\n';
  server->Wait();
}
