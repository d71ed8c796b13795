package bot;

import io.grpc.Server;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.netty.shaded.io.netty.channel.ChannelOption;
import io.grpc.netty.shaded.io.netty.channel.EventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.nio.NioEventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.socket.nio.NioServerDomainSocketChannel;
import io.grpc.netty.shaded.io.netty.channel.socket.nio.NioServerSocketChannel;
import io.grpc.netty.shaded.io.netty.channel.socket.nio.NioSocketChannel;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;
import king.v1.BotServiceGrpc;
import king.v1.Choice;
import king.v1.ChoicesLeft;
import king.v1.ChooseContractRequest;
import king.v1.Clock;
import king.v1.HandResult;
import king.v1.Play;
import king.v1.PlayCardRequest;
import king.v1.Trick;
import king.v1.View;

/** Starts the gRPC server. You need not read or change it: your bot is in Strategy.java. */
public final class Main {
  private static final int WARM_UP_ROUNDS = 20;
  // One thread does everything, so a strategy needs no locks.
  private static final EventLoopGroup THREAD = new NioEventLoopGroup(1);

  public static void main(String[] arguments) throws IOException, InterruptedException {
    // Netty would look for a network card, and complain in a sandbox that has none.
    System.setProperty("io.grpc.netty.shaded.io.netty.machineId", "02:00:00:00:00:01");
    String address = System.getenv().getOrDefault("ARENA_ADDRESS", "127.0.0.1:50051");
    var strategy = new Strategy();
    warmUp();
    try {
      var service = new Service(strategy::chooseContract, strategy::playCard);
      var server = listen(parse(address), service);
      if (System.getenv("ARENA_TOKEN") == null) {
        System.err.println("Listening on " + address);
      }
      server.awaitTermination();
    } catch (IOException error) {
      System.err.println("Cannot listen on " + address + ": " + error.getCause());
      System.exit(1);
    }
  }

  private static SocketAddress parse(String address) {
    if (address.startsWith("unix:")) {
      return UnixDomainSocketAddress.of(address.substring("unix:".length()));
    }
    int colon = address.lastIndexOf(':');
    return new InetSocketAddress(
        address.substring(0, colon), Integer.parseInt(address.substring(colon + 1)));
  }

  private static Server listen(SocketAddress address, Service service) throws IOException {
    var builder = NettyServerBuilder.forAddress(address);
    if (address instanceof UnixDomainSocketAddress) {
      builder.channelType(NioServerDomainSocketChannel.class);
      builder.withChildOption(ChannelOption.SO_KEEPALIVE, null);
    } else {
      builder.channelType(NioServerSocketChannel.class);
    }
    builder.bossEventLoopGroup(THREAD).workerEventLoopGroup(THREAD).directExecutor();
    return builder.addService(service).build().start();
  }

  /** The first calls are slow. A stand-in takes them, so that your strategy sees no fakes. */
  private static void warmUp() throws IOException {
    var standIn = new Service((turn, legal) -> legal.get(0), (turn, legal) -> legal.get(0));
    var server = listen(parse("127.0.0.1:0"), standIn);
    var channel =
        NettyChannelBuilder.forAddress(server.getListenSockets().get(0))
            .channelType(NioSocketChannel.class)
            .eventLoopGroup(THREAD)
            .usePlaintext()
            .build();
    var choice = Choice.newBuilder().setContract("trump").setTrump("S").build();
    var view =
        View.newBuilder()
            .addHand("QS")
            .setChoice(choice)
            .addTricks(Trick.newBuilder().addPlays(Play.newBuilder().setCard("2C")))
            .addHistory(HandResult.newBuilder().setChoice(choice).addScores(0))
            .addChoicesLeft(ChoicesLeft.newBuilder().putKinds("trump", 1))
            .setClock(Clock.newBuilder().setMoveMs(1));
    var client = BotServiceGrpc.newBlockingStub(channel);
    for (int round = 0; round < WARM_UP_ROUNDS; round++) {
      client.chooseContract(
          ChooseContractRequest.newBuilder().setView(view).addLegal(choice).build());
      client.playCard(PlayCardRequest.newBuilder().setView(view).addLegal("QS").build());
    }
    channel.shutdown();
    server.shutdown();
  }
}
