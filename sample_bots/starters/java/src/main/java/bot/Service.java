package bot;

import io.grpc.Status;
import io.grpc.stub.StreamObserver;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import king.v1.BotServiceGrpc;
import king.v1.Choice;
import king.v1.ChooseContractRequest;
import king.v1.ChooseContractResponse;
import king.v1.HandshakeRequest;
import king.v1.HandshakeResponse;
import king.v1.PlayCardRequest;
import king.v1.PlayCardResponse;
import king.v1.Ruleset;
import king.v1.View;

/** Answers the referee's calls. You need not read or change it: your bot is in Strategy.java. */
final class Service extends BotServiceGrpc.BotServiceImplBase {
  private final BiFunction<Turn, List<Choice>, Choice> contracts;
  private final BiFunction<Turn, List<String>, String> cards;
  private Ruleset rules = Ruleset.getDefaultInstance();

  Service(
      BiFunction<Turn, List<Choice>, Choice> contracts,
      BiFunction<Turn, List<String>, String> cards) {
    this.contracts = contracts;
    this.cards = cards;
  }

  @Override
  public void handshake(HandshakeRequest request, StreamObserver<HandshakeResponse> reply) {
    rules = request.getRuleset();
    var response =
        HandshakeResponse.newBuilder()
            .setProtocolVersion(1)
            .setName("java-starter")
            .setToken(System.getenv().getOrDefault("ARENA_TOKEN", ""));
    answer(reply, response::build);
  }

  @Override
  public void chooseContract(
      ChooseContractRequest request, StreamObserver<ChooseContractResponse> reply) {
    var turn = turn(request.getView());
    var legal = new ArrayList<>(request.getLegalList());
    var response = ChooseContractResponse.newBuilder();
    answer(reply, () -> response.setChoice(contracts.apply(turn, legal)).build());
  }

  @Override
  public void playCard(PlayCardRequest request, StreamObserver<PlayCardResponse> reply) {
    var turn = turn(request.getView());
    var legal = new ArrayList<>(request.getLegalList());
    answer(reply, () -> PlayCardResponse.newBuilder().setCard(cards.apply(turn, legal)).build());
  }

  private Turn turn(View view) {
    return new Turn(view, rules, new Random(view.getSeed()));
  }

  /** An exception costs one move and not the process. */
  private static <T> void answer(StreamObserver<T> reply, Supplier<T> response) {
    try {
      reply.onNext(response.get());
      reply.onCompleted();
    } catch (Throwable error) {
      error.setStackTrace(
          Arrays.stream(error.getStackTrace())
              .takeWhile(frame -> !frame.getClassName().equals(Service.class.getName()))
              .toArray(StackTraceElement[]::new));
      error.printStackTrace();
      reply.onError(Status.INTERNAL.withDescription(error.toString()).asRuntimeException());
    }
  }
}
